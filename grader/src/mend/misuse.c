/* Typos that leave the grammar whole: in a macro, in a signature, or in the use of a pointer. */
#include "base/list.h"
#include "mend/error_site.h"

/* ---- Macros ---- */

/* A macro that ends in a semicolon does no harm where one follows it anyway. */
static bool is_used_midway(const Draft *draft, const char *name) {
    FOR_EACH (const Copy, copy, draft->copies) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            if (token_is(token, name) &&
                token_among(source_token(copy->source, (int)token_index + 1), "+ - * & ) ] ,")) {
                return true;
            }
        }
    }
    return false;
}

static bool is_blamed(const Doubt *doubt) {
    FOR_EACH (const Diagnostic, diagnostic, doubt->unit->object->diagnostics) {
        FOR_EACH (const Place, place, diagnostic->places) {
            if (diagnostic->is_error &&
                is_between(place, doubt->copy->name, doubt->item->line, doubt->item->last_line)) {
                return true;
            }
        }
    }
    return false;
}

static void drop_word(const Doubt *doubt, const Guess *guess, const Token *word) {
    const int start = token_at(doubt, doubt->item->first)->offset + 1;
    const Token place = {.offset = start + word->offset, .end = start + word->end};
    replace_token(guess->repair, doubt->copy, &place, token_is(word, "=") ? " " : "");
}

/* `#define n 8;` and `#define n = 8`, which are the same mistake. */
static void mend_macro(Doubt *doubt, bool compiles) {
    const Token *directive = token_at(doubt, doubt->item->first);
    if (doubt->item->names->len == 0 || strpbrk(directive->text, "=;") == NULL ||
        !directive_matches(directive, "^define \\w+ (= [^;]+(; )?|[^;={]+; )$")) {
        return;
    }
    g_autoptr(GPtrArray) words = lex_directive(directive);
    const Token *first = words->pdata[2];
    const Token *last = words->pdata[words->len - 1];
    if (compiles
            ? first->kind == TOKEN_NUMBER && is_used_midway(doubt->draft, item_name(doubt->item))
            : is_blamed(doubt)) {
        const Guess *guess = add_guess(doubt, "#define", "");
        if (token_is(first, "=")) {
            drop_word(doubt, guess, first);
        }
        if (token_is(last, ";")) {
            drop_word(doubt, guess, last);
        }
    }
}

void guess_macro(Doubt *doubt) {
    mend_macro(doubt, false);
}

void guess_valid_macro(Doubt *doubt) {
    mend_macro(doubt, true);
    offer_guess(doubt);
}

/* ---- Signatures ---- */

/* A parameter, or the result with the function's name. */
typedef struct {
    int first, name, end; /* `end` is the token after it. */
    int constant, star;   /* The token, or -1. */
    int pointers;
} Part;

static Part read_part(const Doubt *doubt, int first, const char *ends) {
    Part part = {first, first, find_outside_brackets(doubt, first, ends), -1, -1, 0};
    for (int index = first; index < part.end; index++) {
        const Token *token = token_at(doubt, index);
        part.constant = token_is(token, "const") && part.pointers == 0 ? index : part.constant;
        part.star = token_is(token, "*") ? index : part.star;
        part.name = is_identifier(token) ? index : part.name;
        part.pointers += token_among(token, "* [");
    }
    return part;
}

static void align_part(const Doubt *doubt, Repair *repair, const Part *own, const Part *wanted) {
    if (wanted->pointers > 0 && own->constant < 0 && wanted->constant >= 0) {
        insert_before(repair, doubt->copy, own->first, "const ");
    } else if (wanted->pointers > 0 && own->constant >= 0 && wanted->constant < 0) {
        replace_code(repair, doubt->copy, own->constant, own->constant, "");
    }
    if (own->pointers + 1 == wanted->pointers) {
        insert_before(repair, doubt->copy, own->name, "*");
    } else if (own->pointers == wanted->pointers + 1 && own->star >= 0) {
        replace_code(repair, doubt->copy, own->star, own->star, "");
    }
}

/* A const or a * that the subject's signature has, or lacks. It was a typo only if the body suits
 * that signature as it stands. */
void guess_signature(Doubt *doubt) {
    const Answer *answer = answer_for(doubt->draft, NULL, item_name(doubt->item));
    const Diagnostic *error = error_between(doubt, doubt->item->line, doubt->item->last_line);
    if (answer == NULL || answer->required == NULL || error == NULL ||
        error->kind != DIAGNOSTIC_CONFLICTING_TYPES || !g_str_equal(error->subject, answer->name)) {
        return;
    }
    const Doubt template = {.copy = find_copy(doubt->draft->templates, answer->file),
                            .item = answer->required};
    const Guess *guess = add_guess(doubt, "", "const");
    Part own = read_part(doubt, doubt->item->first, "( = ;");
    Part wanted = read_part(&template, answer->required->first, "( = ;");
    align_part(doubt, guess->repair, &own, &wanted);
    while (token_among(token_at(doubt, own.end), "( ,") && own.end < doubt->item->last &&
           token_among(token_at(&template, wanted.end), "( ,")) {
        own = read_part(doubt, own.end + 1, ",");
        wanted = read_part(&template, wanted.end + 1, ",");
        align_part(doubt, guess->repair, &own, &wanted);
    }
    doubt->needs_proof = true;
    if (guess->repair->edits->len == 0) {
        g_ptr_array_set_size(doubt->guesses, 0);
    }
}

/* ---- Pointers, members and brackets ---- */

/* The variable that the operand before an operator starts with. */
static int operand_before(const Doubt *doubt, int index) {
    for (index--; index > doubt->item->first && reads_as(doubt, index, "]");) {
        index = opening_around(doubt, index) - 1;
    }
    return MAX(index, doubt->item->first);
}

static void guess_pointer(Doubt *doubt, int use) {
    const Token *token = token_at(doubt, use);
    const int name = is_identifier(token) ? find_local(doubt, token->text, use) : -1;
    if (name > doubt->item->body ||
        (name >= 0 && answer_for(doubt->draft, NULL, item_name(doubt->item)) == NULL)) {
        guess_text(doubt, name, name - 1, "*");
        doubt->line = token_at(doubt, name)->line;
    }
}

static void guess_access(Doubt *doubt, int token) {
    const int operand = operand_before(doubt, token);
    if (reads_as(doubt, token, ".") && reads_as(doubt, operand - 1, "*")) {
        replace_code(guess_text(doubt, token, token, "->")->repair, doubt->copy, operand - 1,
                     operand - 1, "");
    }
    if (token_among(token_at(doubt, token), ". ->")) {
        guess_text(doubt, token, token, reads_as(doubt, token, ".") ? "->" : ".");
    }
}

/* t(i) for t[i], or 2(a + b) for a product. */
static void guess_call(Doubt *doubt, int token) {
    const int opening = reads_as(doubt, token, "(") && !reads_as(doubt, token - 1, "]")
                            ? closing_of(doubt, token) + 1
                            : find_outside_brackets(doubt, token, "( ;");
    if (reads_as(doubt, opening, "(")) {
        const int closing = closing_of(doubt, opening);
        replace_code(guess_text(doubt, opening, opening, "[")->repair, doubt->copy, closing,
                     closing, "]");
        guess_text(doubt, opening, opening - 1, " * ");
    }
}

/* A variable that is declared again was only meant to be given a value. */
static void guess_assignment(Doubt *doubt, int name) {
    const int type = name - 1 - reads_as(doubt, name - 1, "*");
    if (name > doubt->item->body && token_among(token_at(doubt, type - 1), "; { }") &&
        token_among(token_at(doubt, name + 1), "= ;") && doubt->item->kind == ITEM_FUNCTION) {
        guess_text(doubt, type, reads_as(doubt, name + 1, "=") ? name - 1 : name + 1, "");
    }
}

/* The number that a variable is declared with, or NULL. */
static const Token *first_value(const Doubt *doubt, int use) {
    const Source *source = doubt->copy->source;
    const char *name = token_at(doubt, use)->text;
    const Item *global = source_definition(source, name);
    int declared = find_local(doubt, name, use);
    declared = declared < 0 && global != NULL ? item_declares(global, name)->token : declared;
    const bool has_one = declared >= 0 && reads_as(doubt, declared + 1, "=") &&
                         token_among(token_at(doubt, declared + 3), ", ;");
    return has_one ? token_at(doubt, declared + 2) : NULL;
}

/* `const int n = 3; int t[n] = {1, 2, 3};` is C++, and `int t[k] = {0};` asks for zeros. */
static void guess_array_size(Doubt *doubt, int token) {
    int opening = doubt->item->first;
    for (; opening < doubt->item->last; opening++) {
        if (token_at(doubt, opening)->line == token_at(doubt, token)->line &&
            reads_as(doubt, opening, "[") && reads_as(doubt, closing_of(doubt, opening), "] = {")) {
            break;
        }
    }
    const int closing = closing_of(doubt, opening);
    if (reads_as(doubt, closing, "] = { 0 } ;")) {
        const char *name = token_at(doubt, opening - 1)->text;
        g_autofree char *text = g_strdup_printf("; memset(%s, 0, sizeof %s)", name, name);
        guess_needs(doubt, guess_text(doubt, closing + 1, closing + 4, text), "memset");
    } else if (closing == opening + 2 && first_value(doubt, opening + 1) != NULL) {
        guess_text(doubt, opening + 1, opening + 1, first_value(doubt, opening + 1)->text);
    }
}

static void guess_argument(Doubt *doubt, int token) {
    if (token_among(token_at(doubt, token), "* &")) {
        guess_text(doubt, token, token, "");
    } else if (is_identifier(token_at(doubt, token))) {
        guess_text(doubt, token, token - 1, "&");
        guess_text(doubt, token, token - 1, "*");
    }
}

void guess_misuse(Doubt *doubt, const Diagnostic *error, int token) {
    doubt->needs_proof = true;
    if (error->kind == DIAGNOSTIC_WRONG_ACCESS) {
        guess_access(doubt, token);
    } else if (error->kind == DIAGNOSTIC_NO_MEMBER && token < doubt->item->last) {
        guess_member(doubt, token + token_among(token_at(doubt, token), ". ->"));
    } else if (error->kind == DIAGNOSTIC_NOT_A_POINTER && reads_as(doubt, token, "*")) {
        guess_pointer(doubt, token + 1);
        if (!reads_as(doubt, token - 1, "*")) {
            guess_text(doubt, token, token, "");
        }
    } else if (error->kind == DIAGNOSTIC_NOT_A_POINTER) {
        guess_pointer(doubt, operand_before(doubt, token));
    } else if (error->kind == DIAGNOSTIC_NOT_A_FUNCTION) {
        guess_call(doubt, token);
    } else if (error->kind == DIAGNOSTIC_VARIABLE_SIZE) {
        guess_array_size(doubt, token);
    } else if (error->kind == DIAGNOSTIC_WRONG_VALUE) {
        guess_argument(doubt, token);
    } else if (error->kind == DIAGNOSTIC_REDEFINITION || error->kind == DIAGNOSTIC_REDECLARATION) {
        guess_assignment(doubt, token);
    }
}
