/* What a student brings along from Java or Python, put into C. */
#include "base/list.h"
#include "csource/shape.h"
#include "csource/standard.h"
#include "mend/error_site.h"

static char *code_of(const ErrorSite *site, int first, int last) {
    return code_on_one_line(site->copy->source, first, last);
}

/* Adds a guess for a habit, which is one mistake wherever it shows. */
static Guess *translate(ErrorSite *site, const char *habit, int first, int last, const char *text) {
    Guess *guess = add_guess(site, habit, "");
    replace_code(guess->repair, site->copy, first, last, text);
    return guess;
}

/* ---- Words ---- */

static const struct {
    const char *words, *meant, *habit;
} dictionary[] = {
    {"boolean Boolean", "bool", "boolean"},
    {"True TRUE", "true", "True"},
    {"False FALSE", "false", "True"},
    {"null None nullptr", "NULL", "null"},
    {"String string", "char *", "String"},
    {"Integer integer", "int", "Integer"},
    {"public private protected", "", "public"},
    {"final", "const", "final"},
    {"and AND", "&&", "and"},
    {"or OR", "||", "and"},
    {"not NOT", "!", "and"},
    {"mod", "%", "mod"},
    {"elif elsif elseif", "else if", "elif"},
    {"then", "", "then"},
};

/* A word that is being given a value is the student's own variable. */
static void translate_word(ErrorSite *site, int index) {
    const Token *token = token_at(site, index);
    for (size_t i = 0; i < G_N_ELEMENTS(dictionary); i++) {
        if (token_among(token, dictionary[i].words) && !reads_as(site, index + 1, "=") &&
            !token_among(token_at(site, index - 1), ". ->") &&
            find_declaration(site->draft->copies, token->text) == NULL &&
            find_declaration(site->draft->given, token->text) == NULL &&
            find_local(site, token->text, index + 1) < 0) {
            const char *meant = dictionary[i].meant;
            const Guess *guess = translate(site, dictionary[i].habit, index, index, meant);
            rename_between(guess->repair, site->copy, index + 1, site->item->last, token->text,
                           meant);
            guess_needs(site, guess, meant);
        }
    }
}

static bool is_glued(const ErrorSite *site, int index, const char *words) {
    return reads_as(site, index, words) &&
           token_at(site, index)->end == token_at(site, index + 1)->offset;
}

static void translate_operator(ErrorSite *site, int index) {
    static const char *const operators[][2] = {
        {"= <", "<="}, {"= >", ">="}, {"< >", "!="}, {"== =", "=="}, {"!= =", "!="},
        {"< =", "<="}, {"> =", ">="}, {"! =", "!="}, {"= =", "=="},  {"+ =", "+="},
        {"- =", "-="}, {"* =", "*="}, {"/ =", "/="}};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (reads_as(site, index, operators[i][0])) {
            guess_text(site, index, index + 1, operators[i][1]);
        }
    }
}

/* `if (a =! b)` compiles, as an assignment that few mean. */
static void translate_inequality(ErrorSite *site, int index) {
    int opening = is_glued(site, index, "= !") ? opening_around(site, index) : -1;
    while (opening > 0 && token_among(token_at(site, opening - 1), "( && ||")) {
        opening = opening_around(site, opening);
    }
    if (opening > 0 && token_among(token_at(site, opening - 1), "if while") &&
        !token_is(token_at(site, index + 2), token_at(site, index - 1)->text) &&
        !reads_as(site, index + 3, "(")) {
        guess_text(site, index, index + 1, "!=");
    }
}

static bool is_lone_operand(const ErrorSite *site, int index) {
    const Token *token = token_at(site, index);
    return token != NULL &&
           (token->kind == TOKEN_NUMBER ||
            (is_identifier(token) && find_local(site, token->text, index) >= 0)) &&
           !token_among(token_at(site, index - 1), ". ->") &&
           !token_among(token_at(site, index + 1), ". -> [ (");
}

static void translate_power(ErrorSite *site, int index) {
    if (is_glued(site, index + 1, "* *") && is_lone_operand(site, index) &&
        is_lone_operand(site, index + 3)) {
        g_autofree char *call = g_strdup_printf("pow(%s, %s)", token_at(site, index)->text,
                                                token_at(site, index + 3)->text);
        guess_needs(site, guess_text(site, index, index + 3, call), "pow");
    }
}

/* The remainder of a real number. */
static void translate_remainder(ErrorSite *site, int index) {
    if (reads_as(site, index + 1, "%") && is_lone_operand(site, index) &&
        !token_among(token_at(site, index - 1), "* / % )")) {
        g_autofree char *type = type_of_value(site, index, index);
        if (g_str_equal(type, "float") || g_str_equal(type, "double")) {
            g_autofree char *whole = g_strconcat("(int)", token_at(site, index)->text, NULL);
            translate(site, "%", index, index, whole);
        }
    }
}

/* 2n, as in mathematics. */
static void translate_product(ErrorSite *site, int index) {
    const Token *token = token_at(site, index);
    const int digits = (int)strspn(token->text, G_CSET_DIGITS ".");
    const char *name = token->text + digits;
    if (token->kind == TOKEN_NUMBER && strspn(name, "uUlLfF") < strlen(name) &&
        (find_local(site, name, index) >= 0 || find_declaration(site->draft->copies, name))) {
        g_autofree char *product = g_strdup_printf("%.*s * %s", digits, token->text, name);
        replace_token(add_guess(site, "", "*")->repair, site->copy, token, product);
    }
}

static void translate_sizeof(ErrorSite *site, int index) {
    if (reads_as(site, index, "sizeof") &&
        token_among(token_at(site, index + 1), "int char double float bool") &&
        !reads_as(site, index + 2, ") )")) {
        g_autofree char *type = g_strdup_printf("(%s)", token_at(site, index + 1)->text);
        guess_text(site, index + 1, index + 1, type);
    }
}

/* double(sum), as in C++ and Python. */
static void translate_cast(ErrorSite *site, int index) {
    if (token_among(token_at(site, index), "int long float double char") &&
        index > site->item->body && reads_as(site, index + 1, "(") &&
        !reads_as(site, index + 2, "*") &&
        token_among(token_at(site, index - 1), "return = + - * / , < > ==")) {
        g_autofree char *cast = g_strdup_printf("(%s)", token_at(site, index)->text);
        translate(site, "int()", index, index, cast);
    }
}

/* ---- Statements ---- */

static void translate_directive(ErrorSite *site, int index) {
    const Token *token = token_at(site, index);
    if (token_is(token, "define") && token->starts_line &&
        is_identifier(token_at(site, index + 1))) {
        guess_text(site, index, index - 1, "#");
    }
}

static void translate_loop(ErrorSite *site, int index) {
    if (!reads_as(site, index, "for (")) {
        return;
    }
    const int first = find_outside_brackets(site, index + 2, ", ;");
    const int second = find_outside_brackets(site, first + 1, ", ;");
    if (reads_as(site, first, ",") && reads_as(site, second, ",") &&
        find_outside_brackets(site, second + 1, ", ;") == closing_of(site, index + 1)) {
        replace_code(guess_text(site, first, first, ";")->repair, site->copy, second, second, ";");
    }
}

/* case 4, 6, 9: */
static void translate_cases(ErrorSite *site, int index) {
    if (reads_as(site, index, "case") && reads_as(site, index + 2, ",")) {
        const Guess *guess = translate(site, "case", index + 2, index + 2, ": case");
        for (int comma = index + 4; reads_as(site, comma, ","); comma += 2) {
            replace_code(guess->repair, site->copy, comma, comma, ": case");
        }
    }
}

/* A condition without brackets around the whole of it. */
static void translate_condition(ErrorSite *site, int index) {
    if (!token_among(token_at(site, index), "if while")) {
        return;
    }
    int last = index;
    while (last < site->item->last && !token_at(site, last + 1)->starts_line &&
           !token_among(token_at(site, last + 1), "{ ; : return")) {
        last++;
    }
    const int first_end = reads_as(site, index + 1, "(") ? closing_of(site, index + 1) : index;
    const GPtrArray *tokens = site->copy->source->tokens;
    const bool is_balanced = find_opening(tokens, last + 1, index + 1) < 0 &&
                             find_outside(tokens, index + 1, last + 1, "") > last;
    if (is_balanced && first_end < last &&
        (first_end == index ||
         token_among(token_at(site, first_end + 1), "&& || == != < > <= >="))) {
        const Guess *guess = add_guess(site, "", "()");
        insert_before(guess->repair, site->copy, index + 1, "(");
        if (reads_as(site, last + 1, ":")) {
            replace_code(guess->repair, site->copy, last + 1, last + 1, ")");
        } else {
            insert_after(guess->repair, site->copy, last, ")");
        }
    }
}

/* ---- Arrays ---- */

/* `int[] t`, and the arguments of Java's main. */
static void translate_array_type(ErrorSite *site, int index) {
    const Token *name = token_at(site, index + 3);
    if (token_at(site, index)->kind != TOKEN_NAME || !reads_as(site, index + 1, "[ ]") ||
        !is_identifier(name)) {
        return;
    }
    if (reads_as(site, index - 2, "main ( String")) {
        translate(site, "public", index, index + 3, "void");
        return;
    }
    const bool is_listed = reads_as(site, index + 4, "= {");
    g_autofree char *text = g_strdup_printf(is_listed ? " %s[]" : " *%s", name->text);
    translate(site, "new", index + 1, index + 3, text);
}

/* A string that is declared with no value needs room for one. */
static void translate_empty_string(ErrorSite *site, int index) {
    if (token_among(token_at(site, index), "string String") &&
        is_identifier(token_at(site, index + 1)) && reads_as(site, index + 2, ";") &&
        find_declaration(site->draft->copies, token_at(site, index)->text) == NULL &&
        find_declaration(site->draft->given, token_at(site, index)->text) == NULL) {
        g_autofree char *array = g_strdup_printf("char %s[1000]", token_at(site, index + 1)->text);
        translate(site, "String", index, index + 1, array);
    }
}

/* `int[4] t` */
static void translate_sized_type(ErrorSite *site, int index) {
    if (is_type_keyword(token_at(site, index)) && reads_as(site, index + 1, "[") &&
        reads_as(site, index + 3, "]") && is_identifier(token_at(site, index + 4))) {
        g_autofree char *text = g_strdup_printf(" %s[%s]", token_at(site, index + 4)->text,
                                                token_at(site, index + 2)->text);
        translate(site, "new", index + 1, index + 4, text);
    }
}

/* Java fills a new array with zeros. */
static void translate_new(ErrorSite *site, int index) {
    if (!reads_as(site, index, "new") || !reads_as(site, index + 2, "[") ||
        token_at(site, index + 1)->kind != TOKEN_NAME) {
        return;
    }
    const int end = closing_of(site, index + 2);
    g_autofree char *count = code_of(site, index + 3, end - 1);
    const char *type = token_at(site, index + 1)->text;
    g_autofree char *call = *count == '\0' ? g_strdup_printf("(%s[])", type)
                                           : g_strdup_printf("calloc(%s, sizeof(%s))", count, type);
    const Guess *guess = translate(site, "new", index, end, call);
    if (index - 4 > site->item->first && reads_as(site, index - 3, "[ ] =")) {
        insert_before(guess->repair, site->copy, index - 4, "*");
        replace_code(guess->repair, site->copy, index - 3, index - 2, "");
    }
    guess_needs(site, guess, "calloc");
}

/* r = {1, 2}; as in C++. */
static void translate_braces(ErrorSite *site, int index) {
    if (index > site->item->body && reads_as(site, index + 1, "= {") &&
        token_among(token_at(site, index - 1), "; { }") && site->item->kind == ITEM_FUNCTION) {
        g_autofree char *type = type_of_value(site, index, index);
        g_autofree char *text = g_strdup_printf("(%s){", type);
        if (!g_str_has_suffix(type, "*")) {
            translate(site, "= {", index + 2, index + 2, text);
        }
    }
}

/* The only constant of the given header that declares the function, or NULL. */
static char *only_constant(const ErrorSite *site) {
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    FOR_EACH (const Copy, copy, site->draft->given) {
        const guint before = constants->len;
        bool declares = false;
        FOR_EACH (const Item, item, copy->source->items) {
            const Token *first = source_token(copy->source, item->first);
            declares |= item_declares(item, item_name(site->item)) != NULL;
            FOR_EACH (const Name, name, item->names) {
                if (name->kind == NAME_ENUMERATOR ||
                    (name->kind == NAME_MACRO && directive_matches(first, "^define \\w+ \\d"))) {
                    g_ptr_array_add(constants, name->text);
                }
            }
        }
        g_ptr_array_set_size(constants, declares ? constants->len : before);
    }
    return constants->len == 1 ? g_strdup(constants->pdata[0]) : NULL;
}

static char *length_of_parameter(const ErrorSite *site, int name) {
    for (int index = name; index + 3 < site->item->body; index++) {
        if (reads_as(site, index, ",") &&
            token_among(token_at(site, index + 1), "int size_t unsigned") &&
            token_among(token_at(site, index + 3), ", )")) {
            return g_strdup(token_at(site, index + 2)->text);
        }
    }
    return only_constant(site);
}

/* The size that an array was made with, or NULL. */
static char *length_of(const ErrorSite *site, int name) {
    const char *text = token_at(site, name)->text;
    if (name < site->item->body) {
        return length_of_parameter(site, name);
    }
    if (reads_as(site, name + 1, "[")) {
        return g_strdup_printf("(int)(sizeof %s / sizeof %s[0])", text, text);
    }
    const int end = find_outside_brackets(site, name, ";");
    for (int index = name; index < end; index++) {
        if (token_among(token_at(site, index), "malloc calloc")) {
            const bool is_second = reads_as(site, index + 2, "sizeof (");
            const int count = is_second ? closing_of(site, index + 3) + 2 : index + 2;
            const bool is_word = token_among(token_at(site, count + 1), is_second ? ")" : "* ,");
            return is_word ? g_strdup(token_at(site, count)->text) : NULL;
        }
    }
    return NULL;
}

static void translate_length(ErrorSite *site, int index) {
    if (!is_identifier(token_at(site, index)) || !reads_as(site, index + 1, ". length")) {
        return;
    }
    g_autoptr(GPtrArray) members = member_names(site->draft);
    const int name = find_local(site, token_at(site, index)->text, index);
    if (name < 0 || names_have(members, "length")) {
        return;
    }
    g_autofree char *declared = code_of(site, MAX(site->item->first, name - 2), name);
    const bool is_text = strstr(declared, "char") != NULL;
    g_autofree char *length = is_text
                                  ? g_strdup_printf("(int)strlen(%s)", token_at(site, index)->text)
                                  : length_of(site, name);
    if (length != NULL) {
        const int last = index + (reads_as(site, index + 3, "( )") ? 4 : 2);
        guess_needs(site, translate(site, ".length", index, last, length), is_text ? "strlen" : "");
    }
}

/* ---- Java's library ---- */

static void translate_math(ErrorSite *site, int index) {
    const Token *name = token_at(site, index + 2);
    if (!reads_as(site, index, "Math .") || !is_identifier(name)) {
        return;
    }
    if (reads_as(site, index + 2, "random ( )")) {
        const Guess *guess =
            translate(site, "Math", index, index + 4, "(rand() / (RAND_MAX + 1.0))");
        guess_needs(site, guess, "rand");
        return;
    }
    g_autofree char *type = type_of_value(site, index + 4, closing_of(site, index + 3) - 1);
    const bool is_real = g_str_equal(type, "double") || g_str_equal(type, "float");
    const bool has_twin = token_among(name, "min max") || (token_is(name, "abs") && is_real);
    g_autofree char *meant = g_strconcat(has_twin               ? "f"
                                         : token_is(name, "PI") ? "M_"
                                                                : "",
                                         name->text, NULL);
    g_autofree char *text = g_strconcat(has_twin && !is_real ? "(int)" : "", meant, NULL);
    if (standard_header_of(meant) != NULL) {
        guess_needs(site, translate(site, "Math", index, index + 2, text), meant);
    }
}

static const char *conversion_for(const ErrorSite *site, int first, int last) {
    g_autofree char *type = type_of_value(site, first, last);
    return g_str_has_suffix(type, "char *")                            ? "%s"
           : g_str_equal(type, "char")                                 ? "%c"
           : g_str_equal(type, "double") || g_str_equal(type, "float") ? "%f"
           : strstr(type, "long") || g_str_equal(type, "size_t")       ? "%ld"
                                                                       : "%d";
}

/* The arguments for printf that show what is joined with + between two brackets. As in Java, what
 * comes before the first string is a sum. */
static char *printf_arguments(const ErrorSite *site, int opening, const char *ending) {
    const int closing = closing_of(site, opening);
    g_autoptr(GString) format = g_string_new(NULL);
    g_autoptr(GString) values = g_string_new(NULL);
    for (int first = opening + 1, end = opening; end + 1 < closing;) {
        end = find_outside_brackets(site, end + 1, "+");
        const Token *token = token_at(site, first);
        if (token->kind == TOKEN_STRING && end == first + 1 && !token->unclosed) {
            g_autoptr(GString) text =
                g_string_new_len(token->text + 1, token->end - token->offset - 2);
            g_string_replace(text, "%", "%%", 0);
            g_string_append(format, text->str);
        } else if (first == opening + 1 && end < closing &&
                   token_at(site, end + 1)->kind != TOKEN_STRING) {
            continue;
        } else {
            g_autofree char *value = code_of(site, first, end - 1);
            g_string_append(format, conversion_for(site, first, end - 1));
            g_string_append_printf(values, ", %s", value);
        }
        first = end + 1;
    }
    /* "%d" + n was meant as "%d", n. */
    if (g_str_has_suffix(format->str, "%d") && strstr(format->str, "%%d") != NULL) {
        g_string_truncate(format, format->len - 2);
        g_string_replace(format, "%%d", "%d", 1);
    }
    return g_strdup_printf("\"%s%s\"%s", format->str, ending, values->str);
}

static void translate_print(ErrorSite *site, int index, int opening, const char *habit) {
    const Token *name = token_at(site, opening - 1);
    const int closing = closing_of(site, opening);
    if (!reads_as(site, closing, ")")) {
        return;
    }
    g_autofree char *arguments =
        find_outside_brackets(site, opening + 1, ",") < closing
            ? code_of(site, opening + 1, closing - 1)
            : printf_arguments(site, opening, token_among(name, "println puts") ? "\\n" : "");
    g_autofree char *call = g_strdup_printf("printf(%s)", arguments);
    guess_needs(site, translate(site, habit, index, closing, call), "printf");
}

static void translate_system(ErrorSite *site, int index) {
    if (reads_as(site, index, "System . out .") && reads_as(site, index + 5, "(")) {
        translate_print(site, index, index + 5, "System.out");
    }
}

/* "a" + n compiles, as a place in the string. Only C's trick of padding with "    " + n means it.
 */
static bool joins_strings(const ErrorSite *site, int opening) {
    const int closing = closing_of(site, opening);
    int parts = 0;
    int strings = 0;
    for (int end = opening; end < closing; parts++) {
        const Token *token = token_at(site, end + 1);
        const bool pads =
            end == opening && token->kind == TOKEN_STRING && strlen(token->text) > 4 &&
            strspn(token->text + 1, (char[]){token->text[1], 0}) + 2 == strlen(token->text);
        strings += token->kind == TOKEN_STRING && !pads;
        end = find_outside_brackets(site, end + 1, "+");
    }
    return parts > 1 && strings > 0 && find_outside_brackets(site, opening + 1, ", ?") == closing;
}

static void translate_printf(ErrorSite *site, int index) {
    if (!token_among(token_at(site, index), "printf puts println") ||
        !reads_as(site, index + 1, "(") || reads_as(site, index - 1, ".") ||
        index + 2 > site->item->last ||
        find_declaration(site->draft->copies, token_at(site, index)->text) != NULL) {
        return;
    }
    const Token *first = token_at(site, index + 2);
    if (first->kind == TOKEN_CHARACTER && !first->unclosed && strchr(first->text, '"') == NULL &&
        token_among(token_at(site, index + 3), ", )")) {
        g_autofree char *text =
            g_strdup_printf("\"%.*s\"", (int)strlen(first->text) - 2, first->text + 1);
        translate(site, "'", index + 2, index + 2, text);
    } else if (joins_strings(site, index + 1) || reads_as(site, index, "println")) {
        translate_print(site, index, index + 1, "printf +");
    }
}

void guess_translation(ErrorSite *site) {
    static void (*const refused[])(ErrorSite *, int) = {
        translate_array_type, translate_sized_type, translate_empty_string, translate_word,
        translate_operator,   translate_loop,       translate_condition,    translate_new,
        translate_length,     translate_math,       translate_system,       translate_power,
        translate_product,    translate_sizeof,     translate_directive,    translate_cast,
        translate_cases,      translate_remainder,  translate_braces};
    bool has_error = false;
    for (int index = site->item->first, line = 0;
         index <= site->item->last && site->guesses->len == 0; index++) {
        if (token_at(site, index)->line != line) {
            line = site->line = site->last_line = token_at(site, index)->line;
            has_error = error_between(site, line, line) != NULL;
        }
        for (size_t i = 0; has_error && i < G_N_ELEMENTS(refused) && site->guesses->len == 0; i++) {
            refused[i](site, index);
        }
        if (site->guesses->len == 0 && (has_error || reads_as(site, index, "println"))) {
            translate_printf(site, index);
            translate_inequality(site, index);
            /* The line's error may be about something else. */
            site->needs_proof = site->guesses->len > 0 && !reads_as(site, index, "println");
        }
    }
}

void guess_valid_translation(ErrorSite *site) {
    const int last = site->item->kind == ITEM_FUNCTION ? site->item->last : -1;
    for (int index = site->item->first; index <= last && site->guesses->len == 0; index++) {
        site->line = site->last_line = token_at(site, index)->line;
        translate_printf(site, index);
        translate_inequality(site, index);
        offer_guess(site);
    }
}
