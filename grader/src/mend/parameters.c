/* Typos that set a function's header at odds with the subject, with its prototype or with a call.
 */
#include "base/list.h"
#include "csource/shape.h"
#include "mend/error_site.h"

/* ---- Signatures ---- */

/* A parameter, or the result with the function's name. */
typedef struct {
    int first, name, end; /* `end` is the token after it. */
    int constant, star;   /* The token, or -1. */
    int pointers;
} Declarator;

static Declarator read_part(const ErrorSite *site, int first, const char *ends) {
    Declarator part = {first, first, find_outside_brackets(site, first, ends), -1, -1, 0};
    for (int index = first; index < part.end; index++) {
        const Token *token = token_at(site, index);
        part.constant = token_is(token, "const") && part.pointers == 0 ? index : part.constant;
        part.star = token_is(token, "*") ? index : part.star;
        part.name = is_identifier(token) ? index : part.name;
        part.pointers += token_among(token, "* [");
    }
    return part;
}

static void align_part(const ErrorSite *site, Repair *repair, const Declarator *own,
                       const Declarator *wanted) {
    if (wanted->pointers > 0 && own->constant < 0 && wanted->constant >= 0) {
        insert_before(repair, site->copy, own->first, "const ");
    } else if (wanted->pointers > 0 && own->constant >= 0 && wanted->constant < 0) {
        replace_code(repair, site->copy, own->constant, own->constant, "");
    }
    if (own->pointers + 1 == wanted->pointers) {
        insert_before(repair, site->copy, own->name, "*");
    } else if (own->pointers == wanted->pointers + 1 && own->star >= 0) {
        replace_code(repair, site->copy, own->star, own->star, "");
    }
}

/* A const or a * that the subject's signature has, or lacks. It was a typo only if the body suits
 * that signature as it stands. */
void guess_signature(ErrorSite *site) {
    const Answer *answer = answer_for(site->draft, NULL, item_name(site->item));
    const Diagnostic *error = error_between(site, site->item->line, site->item->last_line);
    if (answer == NULL || answer->required == NULL || error == NULL ||
        error->kind != DIAGNOSTIC_CONFLICTING_TYPES || !g_str_equal(error->subject, answer->name)) {
        return;
    }
    const ErrorSite template = {.copy = find_copy(site->draft->templates, answer->file),
                                .item = answer->required};
    const Guess *guess = add_guess(site, "", "const");
    Declarator own = read_part(site, site->item->first, "( = ;");
    Declarator wanted = read_part(&template, answer->required->first, "( = ;");
    align_part(site, guess->repair, &own, &wanted);
    while (token_among(token_at(site, own.end), "( ,") && own.end < site->item->last &&
           token_among(token_at(&template, wanted.end), "( ,")) {
        own = read_part(site, own.end + 1, ",");
        wanted = read_part(&template, wanted.end + 1, ",");
        align_part(site, guess->repair, &own, &wanted);
    }
    site->needs_proof = true;
    if (guess->repair->edits->len == 0) {
        g_ptr_array_set_size(site->guesses, 0);
    }
}

/* A prototype of the student's own that is not as the function turned out. */
void guess_prototype(ErrorSite *site) {
    const Source *source = site->copy->source;
    const char *name = item_name(site->item);
    const Diagnostic *error = error_between(site, site->item->line, site->item->last_line);
    if (site->item->kind != ITEM_FUNCTION || error == NULL ||
        error->kind != DIAGNOSTIC_CONFLICTING_TYPES || !g_str_equal(error->subject, name) ||
        answer_for(site->draft, NULL, name) != NULL) {
        return;
    }
    FOR_EACH (const Item, item, source->items) {
        if (item->kind == ITEM_DECLARATION && item->last < site->item->first &&
            item->damage == DAMAGE_NONE && item->names->len == 1 &&
            item_declares(item, name) != NULL && reads_as(site, item->last - 1, ") ;")) {
            g_autofree char *header =
                code_on_one_line(source, site->item->first, site->item->body - 1);
            replace_code(add_guess(site, "", "prototype")->repair, site->copy, item->first,
                         item->last - 1, header);
            site->needs_proof = true;
        }
    }
}

/* ---- Calls ---- */

/* The name in an argument that is written as a parameter, `int n` or `t[]`; or else -1. */
static int name_of_parameter(const ErrorSite *site, const Declarator *part) {
    int end = part->end;
    bool has_empty_size = false;
    while (end > part->first && reads_as(site, end - 1, "]")) {
        has_empty_size |= reads_as(site, end - 2, "[");
        end = opening_around(site, end - 1);
    }
    bool has_type = is_type_keyword(token_at(site, part->first));
    for (int index = part->first; index < end - 1; index++) {
        has_type &= token_at(site, index)->kind == TOKEN_NAME || reads_as(site, index, "*");
    }
    return end > part->first && is_identifier(token_at(site, end - 1)) &&
                   (has_type || (has_empty_size && end == part->first + 1))
               ? end - 1
               : -1;
}

/* Neither a declaration nor a definition. */
static bool starts_call(const ErrorSite *site, int name) {
    int before = name - 1;
    while (reads_as(site, before, "*")) {
        before--;
    }
    const bool follows_type = is_type_keyword(token_at(site, before)) ||
                              (is_identifier(token_at(site, before)) &&
                               token_among(token_at(site, before - 1), "; { } struct"));
    return is_identifier(token_at(site, name)) && reads_as(site, name + 1, "(") && !follows_type &&
           !reads_as(site, closing_of(site, name + 1) + 1, "{");
}

/* sort(int t[], int n); is a call, copied from the function's header. */
void guess_arguments(ErrorSite *site) {
    const int first = site->item->kind == ITEM_FUNCTION ? site->item->body : site->item->last;
    for (int call = first + 1; call < site->item->last && site->guesses->len == 0; call++) {
        const int line = token_at(site, call)->line;
        if (!starts_call(site, call) || error_between(site, line, line) == NULL) {
            continue;
        }
        const Guess *guess = NULL;
        Declarator part = {.end = call + 1};
        while (part.end < site->item->last && token_among(token_at(site, part.end), "( ,")) {
            part = read_part(site, part.end + 1, ",");
            const int name = name_of_parameter(site, &part);
            if (name >= 0) {
                guess = guess != NULL ? guess : add_guess(site, "(int", "(");
                replace_code(guess->repair, site->copy, part.first, part.end - 1,
                             token_at(site, name)->text);
                site->line = site->last_line = line;
            }
        }
    }
}

/* The function of the student's own that a token names, or NULL. */
static const Item *helper_at(const ErrorSite *site, int index) {
    const Item *item = reads_as(site, index + 1, "(")
                           ? source_definition(site->copy->source, token_at(site, index)->text)
                           : NULL;
    return item != NULL && item->kind == ITEM_FUNCTION ? item : NULL;
}

/* Those that a call lacks are the caller's variables of the same names. */
void guess_last_arguments(ErrorSite *site, int call) {
    const Item *helper = helper_at(site, call);
    if (helper == NULL) {
        return;
    }
    const int closing = closing_of(site, call + 1);
    guint given = 0;
    for (int end = call + 1; end + 1 < closing; given++) {
        end = find_outside_brackets(site, end + 1, ",");
    }
    g_autoptr(GPtrArray) names = parameter_names(site->copy->source, helper);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (guint i = given; i < names->len; i++) {
        if (find_local(site, names->pdata[i], call) < 0) {
            return;
        }
        g_string_append_printf(rest, "%s%s", i > 0 ? ", " : "", (const char *)names->pdata[i]);
    }
    if (rest->len > 0) {
        guess_text(site, closing, closing - 1, rest->str);
    }
}

/* Gives each call of a helper the address of its argument at a place, from 0. */
static void pass_addresses(const ErrorSite *site, Repair *repair, int place) {
    FOR_EACH (const Item, item, site->copy->source->items) {
        ErrorSite caller = *site;
        caller.item = item;
        for (int index = item->body; item->kind == ITEM_FUNCTION && index < item->last; index++) {
            int before = helper_at(site, index) == site->item ? index + 1 : -1;
            for (int i = 0; before >= 0 && i < place; i++) {
                before = find_outside_brackets(&caller, before + 1, ",");
            }
            if (before >= 0 && token_among(token_at(site, before), "( ,")) {
                insert_after(repair, site->copy, before, "&");
            }
        }
    }
}

/* void swap(int &a, int &b), as in C++. */
void guess_references(ErrorSite *site) {
    const Item *item = site->item;
    const Guess *guess = NULL;
    if (item->kind != ITEM_FUNCTION || answer_for(site->draft, NULL, item_name(item)) != NULL) {
        return;
    }
    for (int index = item->first, place = 0; index < item->body; index++) {
        place += reads_as(site, index, ",");
        if (reads_as(site, index, "&") && is_identifier(token_at(site, index + 1)) &&
            error_between(site, item->line, item->last_line) != NULL) {
            const char *name = token_at(site, index + 1)->text;
            g_autofree char *target = g_strdup_printf("(*%s)", name);
            guess = guess != NULL ? guess : add_guess(site, "&", "*");
            replace_code(guess->repair, site->copy, index, index, "*");
            rename_between(guess->repair, site->copy, item->body, item->last, name, target);
            pass_addresses(site, guess->repair, place);
        }
    }
}

/* A helper returns a value, and its caller uses it, but its header says void. */
void guess_result_type(ErrorSite *site, int token) {
    while (token < site->item->last && !reads_as(site, token, ";") &&
           helper_at(site, token) == NULL) {
        token++;
    }
    ErrorSite callee = *site;
    callee.item = helper_at(site, token);
    if (callee.item == NULL || answer_for(site->draft, NULL, item_name(callee.item)) != NULL) {
        return;
    }
    const int type = callee.item->first + callee.item->is_static;
    for (int index = callee.item->last; reads_as(site, type, "void") && index > callee.item->body;
         index--) {
        if (reads_as(site, index, "return") && !reads_as(site, index + 1, ";")) {
            g_autofree char *meant =
                type_of_value(&callee, index + 1, find_outside_brackets(&callee, index, ";") - 1);
            guess_text(site, type, type, meant);
            return;
        }
    }
}
