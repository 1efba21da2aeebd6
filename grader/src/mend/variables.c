/* Variables that were never declared, or were declared in too small a block. */
#include "base/list.h"
#include "csource/shape.h"
#include "csource/standard.h"
#include "mend/error_site.h"

static bool is_type_word(const ErrorSite *site, const Token *token) {
    return is_specifier_keyword(token) ||
           (is_identifier(token) && (g_hash_table_contains(site->vocabulary->types, token->text) ||
                                     g_str_has_suffix(token->text, "_t")));
}

/* The last word of the type with which a token is declared, or -1 if it is only used there. */
static int type_before(const ErrorSite *site, int name) {
    int index = name - 1;
    while (token_is(token_at(site, index), "*")) {
        index--;
    }
    const bool follows_tag = token_among(token_at(site, index - 1), "struct enum union");
    if (is_type_word(site, token_at(site, index)) || follows_tag) {
        return index;
    }
    if (!token_is(token_at(site, index), ",")) {
        return -1;
    }
    /* In `int a = f(x), b;` the type is at the start of the statement. */
    const int opening = opening_around(site, index);
    int start = opening + 1;
    for (int end; opening >= 0 && (end = find_outside_brackets(site, start, "; {")) < index;) {
        start = 1 + (token_is(token_at(site, end), "{") ? closing_of(site, end) : end);
    }
    int type = -1;
    while (opening >= 0 && start < index && is_type_word(site, token_at(site, start))) {
        type = start++;
    }
    return type;
}

static bool is_use_of(const ErrorSite *site, int index, const char *name) {
    return token_is(token_at(site, index), name) && !token_among(token_at(site, index - 1), ". ->");
}

int find_local(const ErrorSite *site, const char *name, int before) {
    for (int index = before - 1; index > site->item->first; index--) {
        if (is_use_of(site, index, name) && type_before(site, index) >= 0) {
            return index;
        }
    }
    return -1;
}

static int start_of_type(const ErrorSite *site, int last) {
    while (last > site->item->first && is_specifier_keyword(token_at(site, last - 1))) {
        last--;
    }
    return last;
}

/* ---- Types ---- */

/* The type that a token is declared with, after so many of its pointers have been followed. */
static char *declared_type(const ErrorSite *site, int name, int followed) {
    const int last = type_before(site, name);
    if (last < 0) {
        return g_strdup("int");
    }
    int stars = -followed;
    for (int index = name - 1; token_is(token_at(site, index), "*"); index--) {
        stars++;
    }
    for (int index = name + 1; index < site->item->last && reads_as(site, index, "[");
         index = closing_of(site, index) + 1) {
        stars++;
    }
    GString *type = g_string_new(NULL);
    for (int index = start_of_type(site, last); index <= last; index++) {
        const Token *token = token_at(site, index);
        if (!token_among(token, stars > 0 ? "static extern" : "static extern const")) {
            g_string_append_printf(type, "%s%s", type->len > 0 ? " " : "", token->text);
        }
    }
    g_string_append_printf(type, "%s%.*s", stars > 0 ? " " : "", MAX(0, stars), "****");
    return g_string_free(type, FALSE);
}

static char *global_type(const ErrorSite *site, const GPtrArray *copies, const char *name,
                         int followed) {
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            const Name *declared = item_declares(item, name);
            if (declared != NULL && declared->kind <= NAME_VARIABLE) {
                const ErrorSite there = {
                    .copy = copy, .item = item, .vocabulary = site->vocabulary};
                return declared_type(&there, declared->token, followed);
            }
        }
    }
    return NULL;
}

static char *type_of_name(const ErrorSite *site, int use) {
    const char *name = token_at(site, use)->text;
    int followed = reads_as(site, use - 1, "*") && token_among(token_at(site, use - 2), "= ( +");
    for (int index = use + 1; index < site->item->last && reads_as(site, index, "[");
         index = closing_of(site, index) + 1) {
        followed++;
    }
    const int local = find_local(site, name, use);
    char *type = local >= 0 ? declared_type(site, local, followed)
                            : global_type(site, site->draft->copies, name, followed);
    type = type != NULL ? type : global_type(site, site->draft->given, name, followed);
    const bool is_real = g_strcmp0(standard_header_of(name), "math.h") == 0;
    return type != NULL ? type : g_strdup(is_real ? "double" : "int");
}

/* The type of one operand, or NULL if none starts at this token. */
static char *type_of_operand(const ErrorSite *site, int index, int last) {
    const Token *token = token_at(site, index);
    if (token_among(token, "malloc calloc")) {
        while (index < last && !reads_as(site, index, "sizeof (")) {
            index++;
        }
        const bool is_told = index < last && is_type_word(site, token_at(site, index + 2));
        return g_strconcat(is_told ? token_at(site, index + 2)->text : "int", " *", NULL);
    }
    if (token->kind == TOKEN_NUMBER) {
        return g_strdup(strchr(token->text, '.') || strstr(token->text, "e-") ? "double" : "int");
    }
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER) {
        return g_strdup(token->kind == TOKEN_STRING ? "const char *" : "char");
    }
    if (token_is(token, "(") && is_type_word(site, token_at(site, index + 1))) {
        return code_on_one_line(site->copy->source, index + 1, closing_of(site, index) - 1);
    }
    const bool is_whole = !token_among(token_at(site, index + 1), ". ->");
    return is_identifier(token) && is_whole ? type_of_name(site, index) : NULL;
}

/* That of the first operand, unless a real number takes part. */
char *type_of_value(const ErrorSite *site, int first, int last) {
    char *type = NULL;
    for (int index = first; index <= last; index++) {
        g_autofree char *own = type_of_operand(site, index, last);
        if (own == NULL) {
            continue;
        }
        if (type == NULL || g_str_equal(own, "double") || g_str_equal(own, "float")) {
            g_free(type);
            type = g_steal_pointer(&own);
        }
        index = reads_as(site, index, "(") ? closing_of(site, index) + 1 : index;
        index = reads_as(site, index, "(") ? closing_of(site, index) : index;
        while (index < last && token_among(token_at(site, index + 1), "( [")) {
            index = closing_of(site, index + 1);
        }
    }
    return type != NULL ? type : g_strdup("int");
}

/* ---- Declaring ---- */

static int next_use(const ErrorSite *site, const char *name, int after) {
    for (int index = after + 1; index <= site->item->last; index++) {
        if (is_use_of(site, index, name)) {
            return index;
        }
    }
    return -1;
}

static bool is_set_afresh(const ErrorSite *site, int use) {
    const int again = next_use(site, token_at(site, use)->text, use);
    return reads_as(site, use + 1, "=") && !reads_as(site, use - 1, "*") &&
           (again < 0 || again > find_outside_brackets(site, use, ", ;"));
}

bool is_new_variable(const ErrorSite *site, int use) {
    return is_set_afresh(site, use) && next_use(site, token_at(site, use)->text, use) >= 0;
}

/* What scanf is told to put in the variable at `use`, or NULL if it is no argument of that. */
static const char *type_scanned(const ErrorSite *site, int use) {
    static const char *const TYPES[][2] = {{"lf", "double"},     {"f", "float"}, {"c", "char"},
                                           {"lld", "long long"}, {"ld", "long"}, {"u", "unsigned"}};
    const int opening = opening_around(site, use);
    if (opening < 1 || !reads_as(site, opening - 1, "scanf")) {
        return NULL;
    }
    const char *format = token_at(site, opening + 1)->text;
    for (int comma = opening;
         format != NULL && (comma = find_outside_brackets(site, comma + 1, ",")) < use;) {
        format = strchr(format + 1, '%');
    }
    for (size_t i = 0; format != NULL && i < G_N_ELEMENTS(TYPES); i++) {
        if (g_str_has_prefix(format + 1, TYPES[i][0])) {
            return TYPES[i][1];
        }
    }
    return NULL;
}

/* A variable that is given a real number anywhere is real. NULL if it is never given a value. */
static char *type_from_uses(const ErrorSite *site, int use) {
    const char *name = token_at(site, use)->text;
    char *type = NULL;
    for (; use >= 0; use = next_use(site, name, use)) {
        g_autofree char *own = NULL;
        if (reads_as(site, use - 1, "&") && type_scanned(site, use) != NULL) {
            g_free(type);
            return g_strdup(type_scanned(site, use));
        }
        if (token_among(token_at(site, use + 1), "= += -= *= /=")) {
            own = type_of_value(site, use + 2, find_outside_brackets(site, use, ", ;") - 1);
        } else if (reads_as(site, use - 1, "&") || token_among(token_at(site, use + 1), "++ --")) {
            own = g_strdup("int");
        }
        if (own != NULL && (type == NULL || g_str_equal(own, "double"))) {
            g_free(type);
            type = g_steal_pointer(&own);
        }
    }
    return type;
}

/* Whether a declaration at this use would serve the later ones, or they start loops of their own.
 */
static bool can_declare_at(const ErrorSite *site, int use) {
    const bool is_counter = reads_as(site, use - 2, "for (");
    if (!is_set_afresh(site, use) || reads_as(site, find_outside_brackets(site, use, ", ;"), ",") ||
        !(is_counter || token_among(token_at(site, use - 1), "; { }"))) {
        return false;
    }
    int end = closing_of(site, opening_around(site, use));
    if (is_counter) {
        end = find_outside_brackets(site, end + 1, "; {");
        end = reads_as(site, end, "{") ? closing_of(site, end) : end;
    }
    const int later = next_use(site, token_at(site, use)->text, end);
    return later < 0 || reads_as(site, later - 2, "for (") || type_before(site, later) >= 0;
}

/* Whichever variable it is, it is the same mistake. */
static Guess *declare_at_top(ErrorSite *site, const char *declaration) {
    Guess *guess = add_guess(site, "", "int");
    g_autofree char *text = g_strconcat(" ", declaration, NULL);
    insert_after(guess->repair, site->copy, site->item->body, text);
    return guess;
}

static void declare(ErrorSite *site, int use) {
    g_autofree char *type = type_from_uses(site, use);
    if (type == NULL) {
        return;
    }
    g_autofree char *start = g_strconcat(type, g_str_has_suffix(type, "*") ? "" : " ", NULL);
    if (can_declare_at(site, use)) {
        insert_before(add_guess(site, "", "int")->repair, site->copy, use, start);
    } else {
        g_autofree char *declaration = g_strconcat(start, token_at(site, use)->text, ";", NULL);
        declare_at_top(site, declaration);
    }
}

/* Moves a declaration of `owner` to where the site can see it: the top of that function, or else
 * before the site's. Its initial values stay where they were. */
static void widen_scope(ErrorSite *site, const ErrorSite *owner, int name) {
    const Source *source = site->copy->source;
    const int type_end = type_before(owner, name);
    const int first = start_of_type(owner, type_end);
    g_autofree char *type = code_on_one_line(source, first, type_end);
    g_autoptr(GString) declaration =
        g_string_new(type + (g_str_has_prefix(type, "const ") ? 6 : 0));
    g_autoptr(GString) values = g_string_new(NULL);
    int end = type_end;
    do {
        const int sign = find_outside_brackets(owner, end + 1, "= , ;");
        g_autofree char *declarator = code_on_one_line(source, end + 1, sign - 1);
        g_string_append_printf(declaration, "%s %s", end > type_end ? "," : "", declarator);
        end = find_outside_brackets(owner, sign, ", ;");
        if (end > sign) {
            g_autofree char *value = code_on_one_line(source, sign - 1, end - 1);
            g_string_append_printf(values, "%s%s", values->len > 0 ? ", " : "", value);
        }
    } while (end < owner->item->last && reads_as(site, end, ","));
    g_string_append_printf(declaration, "; /* moved here from line %d */",
                           token_at(site, name)->line);
    const Guess *guess = owner == site ? declare_at_top(site, declaration->str)
                                       : guess_text(site, site->item->first, site->item->first - 1,
                                                    g_string_append_c(declaration, ' ')->str);
    replace_code(guess->repair, site->copy, first, end - 1, values->str);
}

/* A helper reads a variable of `main`, as if all functions shared it. */
static void share_variable(ErrorSite *site, const char *name) {
    ErrorSite owner = *site;
    owner.item = source_definition(site->copy->source, "main");
    const int local = owner.item != NULL && owner.item->first > site->item->first
                          ? find_local(&owner, name, owner.item->last)
                          : -1;
    if (local >= 0 && local > owner.item->body) {
        widen_scope(site, &owner, local);
    }
}

/* The `[` of an array that a name gives its size, in the site's item or a later one; or -1. */
static int sized_by(const ErrorSite *site, const char *name) {
    FOR_EACH (const Item, item, site->copy->source->items) {
        ErrorSite there = *site;
        there.item = item;
        for (int index = item->first; item->first >= site->item->first && index <= item->last;
             index++) {
            const int opening = is_use_of(site, index, name) ? opening_around(&there, index) : -1;
            if (opening > 0 && reads_as(site, opening, "[") &&
                type_before(&there, opening - 1) >= 0) {
                return opening;
            }
        }
    }
    return -1;
}

/* The size of an array, whose #define is missing. Any that is large enough will do. */
static bool define_size(ErrorSite *site, int use) {
    const char *name = token_at(site, use)->text;
    const int opening =
        strpbrk(name, G_CSET_a_2_z) == NULL && strlen(name) > 1 ? sized_by(site, name) : -1;
    const bool is_local = site->item->kind == ITEM_FUNCTION;
    if (opening < 0 || (!is_local && opening != opening_around(site, use))) {
        return false;
    }
    const bool is_table = reads_as(site, opening + 2, "] [") || reads_as(site, opening + 4, "] [");
    g_autofree char *constant = g_strdup_printf("enum { %s = %d }; ", name, is_table ? 100 : 1000);
    const int start =
        is_local ? site->item->first : start_of_type(site, type_before(site, opening - 1));
    insert_before(add_guess(site, "", "#define")->repair, site->copy, start, constant);
    return true;
}

void guess_declaration(ErrorSite *site, int use) {
    if (define_size(site, use)) {
        return;
    }
    if (site->item->kind != ITEM_FUNCTION || use <= site->item->body) {
        return;
    }
    const int local = find_local(site, token_at(site, use)->text, use);
    if (local > site->item->body && !is_set_afresh(site, use)) {
        widen_scope(site, site, local);
    } else {
        declare(site, use);
    }
    if (site->guesses->len == 0) {
        share_variable(site, token_at(site, use)->text);
    }
}
