/* Typos that leave the grammar whole: in a macro, or in the use of a pointer or an array. */
#include "base/list.h"
#include "base/names.h"
#include "csource/shape.h"
#include "csource/standard.h"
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

static bool is_blamed(const ErrorSite *site) {
    FOR_EACH (const Diagnostic, diagnostic, site->unit->object->diagnostics) {
        FOR_EACH (const Location, place, diagnostic->places) {
            if (diagnostic->is_error &&
                is_between(place, site->copy->name, site->item->line, site->item->last_line)) {
                return true;
            }
        }
    }
    return false;
}

static void drop_word(const ErrorSite *site, const Guess *guess, const Token *word) {
    const int start = token_at(site, site->item->first)->offset + 1;
    const Token place = {.offset = start + word->offset, .end = start + word->end};
    replace_token(guess->repair, site->copy, &place, token_is(word, "=") ? " " : "");
}

/* `#define n 8;` and `#define n = 8`, which are the same mistake. */
static void mend_macro(ErrorSite *site, bool compiles) {
    const Token *directive = token_at(site, site->item->first);
    if (site->item->names->len == 0 || strpbrk(directive->text, "=;") == NULL ||
        !directive_matches(directive, "^define \\w+ (= [^;]+(; )?|[^;={]+; )$")) {
        return;
    }
    g_autoptr(GPtrArray) words = lex_directive(directive);
    const Token *first = words->pdata[2];
    const Token *last = words->pdata[words->len - 1];
    if (compiles ? first->kind == TOKEN_NUMBER && is_used_midway(site->draft, item_name(site->item))
                 : is_blamed(site)) {
        const Guess *guess = add_guess(site, "#define", "");
        if (token_is(first, "=")) {
            drop_word(site, guess, first);
        }
        if (token_is(last, ";")) {
            drop_word(site, guess, last);
        }
    }
}

void guess_macro(ErrorSite *site) {
    mend_macro(site, false);
}

void guess_valid_macro(ErrorSite *site) {
    mend_macro(site, true);
    offer_guess(site);
}

/* ---- #include ---- */

/* The standard header that a line is meant to include, or NULL. */
static const char *header_meant(const char *line) {
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*#?\\s*([A-Za-z]{5,8})\\s*[<\"(']?\\s*([A-Za-z]"
                                               "+)(?:[.,]\\s*[hHc])?\\s*[>\")']*\\s*;?\\s*$",
                                               line, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 3 || edit_distance(parts[1], "include") > 2) {
        return NULL;
    }
    g_autofree char *stem = g_ascii_strdown(parts[2], -1);
    g_autofree char *name = g_strconcat(stem, ".h", NULL);
    const char *meant = NULL;
    FOR_EACH_TEXT (header, TEXTS("stdio.h", "stdlib.h", "string.h", "math.h", "stdbool.h",
                                 "ctype.h", "limits.h", "time.h", "assert.h")) {
        meant = edit_distance(name, header) < (meant != NULL ? edit_distance(name, meant) : 2)
                    ? header
                    : meant;
    }
    return meant;
}

void guess_include(ErrorSite *site) {
    const Token *first = token_at(site, site->item->first);
    const char *start = site->copy->source->text + first->offset;
    const char *comment = g_strstr_len(start, (gssize)strcspn(start, "\n"), "//");
    g_autofree char *line =
        g_strndup(start, comment != NULL ? (size_t)(comment - start) : strcspn(start, "\n"));
    const char *header = first_error(site->unit->object) != NULL ? header_meant(line) : NULL;
    if (header != NULL && error_between(site, first->line, first->line) != NULL) {
        g_autofree char *directive = g_strdup_printf("#include <%s>", header);
        const Token place = {.offset = first->offset, .end = first->offset + (int)strlen(line)};
        Guess *guess = add_guess(site, INCLUDE_TYPO, "");
        replace_token(guess->repair, site->copy, &place, directive);
    }
}

/* ---- Pointers, members and brackets ---- */

/* The variable that the operand before an operator starts with. */
static int operand_before(const ErrorSite *site, int index) {
    for (index--; index > site->item->first && reads_as(site, index, "]");) {
        index = opening_around(site, index) - 1;
    }
    return MAX(index, site->item->first);
}

static void guess_pointer(ErrorSite *site, int use) {
    const Token *token = token_at(site, use);
    const int name = is_identifier(token) ? find_local(site, token->text, use) : -1;
    if (name > site->item->body ||
        (name >= 0 && answer_for(site->draft, NULL, item_name(site->item)) == NULL)) {
        guess_text(site, name, name - 1, "*");
        site->line = token_at(site, name)->line;
    }
}

/* An array stands for one of its cells. The indexes are those that it has elsewhere, from the
 * nearest on. */
static void guess_index(ErrorSite *site, int array) {
    const char *name = token_at(site, array)->text;
    g_autoptr(GPtrArray) indexes = LIST_OF(g_free);
    for (int step = 2; step < 2 * (site->item->last - site->item->body); step++) {
        const int other = array + (step % 2 == 0 ? -step : step) / 2;
        if (other > site->item->body && other < site->item->last &&
            token_is(token_at(site, other), name) && reads_as(site, other + 1, "[") &&
            find_local(site, name, other + 1) != other) {
            g_autofree char *index =
                code_on_one_line(site->copy->source, other + 1, closing_of(site, other + 1));
            names_add(indexes, index);
        }
    }
    FOR_EACH (const char, index, indexes) {
        insert_after(add_guess(site, "", "[]")->repair, site->copy, array, index);
    }
}

static void guess_access(ErrorSite *site, int token) {
    const int operand = operand_before(site, token);
    if (reads_as(site, token, ".") && operand == token - 1 && !reads_as(site, token + 2, "[")) {
        guess_index(site, operand);
    }
    if (reads_as(site, token, ".") && reads_as(site, operand - 1, "*")) {
        replace_code(guess_text(site, token, token, "->")->repair, site->copy, operand - 1,
                     operand - 1, "");
    }
    if (token_among(token_at(site, token), ". ->")) {
        guess_text(site, token, token, reads_as(site, token, ".") ? "->" : ".");
    }
    if (reads_as(site, token, ".") && reads_as(site, token + 2, "[")) { /* list.age[i] */
        const int closing = closing_of(site, token + 2);
        g_autofree char *index = code_on_one_line(site->copy->source, token + 2, closing);
        g_autofree char *text = g_strconcat(index, ".", token_at(site, token + 1)->text, NULL);
        replace_code(add_guess(site, ".[]", "[].")->repair, site->copy, token, closing, text);
    }
}

/* double mean = mean(t, n); */
static void guess_other_name(ErrorSite *site, const char *name) {
    g_autofree char *other = g_strconcat(name, "_value", NULL);
    const Guess *guess = add_guess(site, "f = f()", "");
    for (int index = site->item->body; index < site->item->last; index++) {
        if (token_is(token_at(site, index), name) && !reads_as(site, index + 1, "(") &&
            !token_among(token_at(site, index - 1), ". ->")) {
            replace_code(guess->repair, site->copy, index, index, other);
        }
    }
}

/* t(i) for t[i], or 2(a + b) for a product; unless the variable hides a function. */
static void guess_call(ErrorSite *site, int token) {
    const char *name = token_at(site, token)->text;
    const Item *hidden = source_definition(site->copy->source, name);
    if (find_local(site, name, token) > site->item->body &&
        (hidden != NULL ? hidden->kind == ITEM_FUNCTION : is_in_c_library(name))) {
        guess_other_name(site, name);
        return;
    }
    const int opening = reads_as(site, token, "(") && !reads_as(site, token - 1, "]")
                            ? closing_of(site, token) + 1
                            : find_outside_brackets(site, token, "( ;");
    if (reads_as(site, opening, "(")) {
        const int closing = closing_of(site, opening);
        replace_code(guess_text(site, opening, opening, "[")->repair, site->copy, closing, closing,
                     "]");
        guess_text(site, opening, opening - 1, " * ");
    }
}

/* A variable that is declared again was only meant to be given a value. Whichever it is, it is the
 * same mistake. */
static void guess_assignment(ErrorSite *site, int name) {
    const int type = name - 1 - reads_as(site, name - 1, "*");
    if (name <= site->item->body || site->item->kind != ITEM_FUNCTION) {
        return;
    }
    if (token_among(token_at(site, type - 1), "; { }") &&
        token_among(token_at(site, name + 1), "= ;")) {
        replace_code(add_guess(site, "int", "")->repair, site->copy, type,
                     reads_as(site, name + 1, "=") ? name - 1 : name + 1, "");
    } else if (reads_as(site, name - 1, ",") && token_at(site, name)->starts_line) {
        guess_text(site, name - 1, name - 1, ";");
        site->line = token_at(site, name - 1)->line;
    } else if (reads_as(site, name - 1, ",") && token_among(token_at(site, name + 1), ", ;")) {
        replace_code(add_guess(site, "int", "")->repair, site->copy, name - 1, name, "");
    } else if (reads_as(site, name + 1, ",") && is_type_keyword(token_at(site, name - 1))) {
        replace_code(add_guess(site, "int", "")->repair, site->copy, name, name + 1, "");
    }
}

/* The number that a variable is declared with, or NULL. */
static const Token *first_value(const ErrorSite *site, int use) {
    const Source *source = site->copy->source;
    const char *name = token_at(site, use)->text;
    const Item *global = source_definition(source, name);
    int declared = find_local(site, name, use);
    declared = declared < 0 && global != NULL ? item_declares(global, name)->token : declared;
    const bool has_one = declared >= 0 && reads_as(site, declared + 1, "=") &&
                         token_among(token_at(site, declared + 3), ", ;");
    return has_one ? token_at(site, declared + 2) : NULL;
}

/* `const int n = 3; int t[n] = {1, 2, 3};` is C++, and `int t[k] = {0};` asks for zeros. */
static void guess_array_size(ErrorSite *site, int token) {
    int opening = site->item->first;
    for (; opening < site->item->last; opening++) {
        if (token_at(site, opening)->line == token_at(site, token)->line &&
            reads_as(site, opening, "[") && reads_as(site, closing_of(site, opening), "] = {")) {
            break;
        }
    }
    const int closing = closing_of(site, opening);
    if (reads_as(site, closing, "] = { 0 } ;")) {
        const char *name = token_at(site, opening - 1)->text;
        g_autofree char *text = g_strdup_printf("; memset(%s, 0, sizeof %s)", name, name);
        guess_needs(site, guess_text(site, closing + 1, closing + 4, text), "memset");
    } else if (closing == opening + 2 && first_value(site, opening + 1) != NULL) {
        guess_text(site, opening + 1, opening + 1, first_value(site, opening + 1)->text);
    }
}

static bool is_fixed_size(const ErrorSite *site, int opening) {
    const Token *size = token_at(site, opening + 1);
    return reads_as(site, opening, "[") && reads_as(site, opening + 2, "]") &&
           !token_among(size, "0 1") &&
           (size->kind == TOKEN_NUMBER || strpbrk(size->text, G_CSET_a_2_z) == NULL);
}

/* The rows of `int t[][]` are as long as those of some table in the file. */
static void guess_row_length(ErrorSite *site, int name) {
    g_autoptr(GPtrArray) sizes = LIST_OF(g_free);
    for (int index = 0; reads_as(site, name + 1, "[ ] [ ]") && token_at(site, index) != NULL;
         index++) {
        if (is_fixed_size(site, index) && is_fixed_size(site, index + 3)) {
            names_add(sizes, token_at(site, index + 4)->text);
        }
    }
    FOR_EACH (const char, size, sizes) {
        g_autofree char *row = g_strconcat(size, "]", NULL);
        replace_code(add_guess(site, "[][]", "")->repair, site->copy, name + 4, name + 4, row);
    }
}

/* An array is given another with `=`. One whose type is not known is taken for a string. */
static void guess_array_copy(ErrorSite *site, int sign) {
    int first = sign;
    while (first > site->item->body && !token_among(token_at(site, first - 1), "; { } ) : else")) {
        first--;
    }
    const int end = find_outside_brackets(site, sign, "; ,");
    if (reads_as(site, sign, "=") && first < sign && end > sign + 1 && reads_as(site, end, ";")) {
        g_autofree char *to = code_on_one_line(site->copy->source, first, sign - 1);
        g_autofree char *from = code_on_one_line(site->copy->source, sign + 1, end - 1);
        g_autofree char *type = type_of_value(site, first, sign - 1);
        const bool is_text = !g_str_has_suffix(type, "*") || strstr(type, "char") != NULL;
        g_autofree char *call = is_text
                                    ? g_strdup_printf("strcpy(%s, %s)", to, from)
                                    : g_strdup_printf("memcpy(%s, %s, sizeof %s)", to, from, to);
        const Guess *guess = add_guess(site, "=", "copy");
        replace_code(guess->repair, site->copy, first, end - 1, call);
        guess_needs(site, guess, "strcpy");
    }
}

static void guess_argument(ErrorSite *site, int token) {
    if (token_among(token_at(site, token), "* &")) {
        guess_text(site, token, token, "");
    } else if (is_identifier(token_at(site, token))) {
        guess_text(site, token, token - 1, "&");
        guess_text(site, token, token - 1, "*");
    }
}

void guess_misuse(ErrorSite *site, const Diagnostic *error, int token) {
    site->needs_proof = true;
    if (error->kind == DIAGNOSTIC_WRONG_ACCESS) {
        guess_access(site, token);
    } else if (error->kind == DIAGNOSTIC_NO_MEMBER && token < site->item->last) {
        guess_member(site, token + token_among(token_at(site, token), ". ->"));
    } else if (error->kind == DIAGNOSTIC_NOT_A_POINTER && reads_as(site, token, "*")) {
        guess_pointer(site, token + 1);
        if (!reads_as(site, token - 1, "*")) {
            guess_text(site, token, token, "");
        }
    } else if (error->kind == DIAGNOSTIC_NOT_A_POINTER) {
        guess_pointer(site, operand_before(site, token));
    } else if (error->kind == DIAGNOSTIC_NOT_A_FUNCTION) {
        guess_call(site, token);
    } else if (error->kind == DIAGNOSTIC_VARIABLE_SIZE) {
        guess_array_size(site, token);
    } else if (error->kind == DIAGNOSTIC_TOO_FEW_ARGUMENTS) {
        guess_last_arguments(site, token);
    } else if (error->kind == DIAGNOSTIC_VOID_VALUE) {
        guess_result_type(site, token);
    } else if (error->kind == DIAGNOSTIC_UNSIZED_ROWS) {
        guess_row_length(site, token);
    } else if (error->kind == DIAGNOSTIC_ARRAY_ASSIGNED) {
        guess_array_copy(site, token);
    } else if (error->kind == DIAGNOSTIC_WRONG_VALUE) {
        guess_argument(site, token);
    } else if (error->kind == DIAGNOSTIC_REDEFINITION || error->kind == DIAGNOSTIC_REDECLARATION) {
        guess_assignment(site, token);
    }
}
