#include "csource/grammar.h"

#include "base/list.h"

enum { DEEPEST = 200, TAB_WIDTH = 4 };

/* Each token is reduced to one character, its symbol. Brackets and most other punctuators stand for
 * themselves. i is a name, T that of a type, m a macro, n a number, s a string, and x is no C. */
static const struct {
    char symbol;
    const char *words;
} symbols[] = {
    {'t', "int void char double float long short unsigned signed _Bool _Complex __int128"},
    {'q', "const static extern typedef inline volatile register restrict auto _Noreturn"},
    {'m', "asm __asm__ _Generic _Static_assert static_assert va_arg offsetof"},
    {'A', "__attribute__ _Alignas"},
    {'S', "struct union"},
    {'E', "enum"},
    {'I', "if"},
    {'L', "else"},
    {'F', "for"},
    {'W', "while switch"},
    {'D', "do"},
    {'R', "return goto"},
    {'B', "break continue"},
    {'C', "case default"},
    {'Z', "sizeof _Alignof"},
    {'a', "+= -= *= /= %= &= |= ^= <<= >>="},
    {'c', "< > <= >= == !="},
    {'l', "&& ||"},
    {'b', "/ % ^ | << >>"},
    {'+', "-"},
    {'!', "~"},
    {'p', "++ --"},
    {'.', "->"},
    {'v', "..."},
};

typedef struct {
    char symbol;
    int offset, line;
    int indent; /* Of its line. */
    bool starts_line;
} Symbol;

typedef struct {
    const Symbol *words; /* They end with three whose symbol is 0. */
    int next, depth;
    int focus, focus_line;
    Parse parse;
} Recogniser;

static char listed_symbol(const char *text) {
    static GHashTable *table;
    if (g_once_init_enter(&table)) {
        GHashTable *filled = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
            g_autofree char **words = g_strsplit(symbols[i].words, " ", -1);
            FOR_EACH_TEXT (word, words) {
                g_hash_table_insert(filled, (char *)word, (char *)&symbols[i].symbol);
            }
        }
        g_once_init_leave(&table, filled);
    }
    const char *symbol = g_hash_table_lookup(table, text);
    return symbol != NULL ? *symbol : '\0';
}

static char symbol_of(const Token *token, const Vocabulary *vocabulary) {
    if (token->unclosed || token->kind == TOKEN_STRAY) {
        return 'x';
    }
    if (token->kind != TOKEN_NAME && token->kind != TOKEN_PUNCTUATOR) {
        return token->kind == TOKEN_STRING ? 's' : 'n';
    }
    const char listed = listed_symbol(token->text);
    if (listed != '\0' || token->kind == TOKEN_PUNCTUATOR) {
        return listed != '\0' ? listed : *token->text;
    }
    if (g_hash_table_contains(vocabulary->types, token->text) ||
        g_str_has_suffix(token->text, "_t")) {
        return 'T';
    }
    return g_hash_table_contains(vocabulary->macros, token->text) ? 'm' : 'i';
}

static int indent_of(const char *text, const Token *token) {
    int width = 0;
    for (const char *blank = text + token->offset - token->column + 1;
         *blank == ' ' || *blank == '\t'; blank++) {
        width += *blank == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
    }
    return width;
}

static Symbol *read_words(const char *text, const Vocabulary *vocabulary) {
    g_autoptr(GPtrArray) tokens = lex(text);
    Symbol *words = g_new0(Symbol, tokens->len + 3);
    int count = 0;
    int indent = 0;
    FOR_EACH (const Token, token, tokens) {
        if (is_code(token)) {
            indent = token->starts_line ? indent_of(text, token) : indent;
            words[count++] = (Symbol){symbol_of(token, vocabulary), token->offset, token->line,
                                      indent, token->starts_line};
        }
    }
    words[count].offset = (int)strlen(text);
    return words;
}

/* ---- Moving on. Once it is stuck, the parser sees only the end. ---- */

static bool is_stuck(const Recogniser *parser) {
    return parser->parse.stuck != G_MAXINT;
}

static const Symbol *here(const Recogniser *parser) {
    return parser->words + parser->next;
}

static bool is_among(const Symbol *word, const char *wanted) {
    return word->symbol != '\0' && strchr(wanted, word->symbol) != NULL;
}

static bool sees(const Recogniser *parser, const char *wanted) {
    return !is_stuck(parser) && is_among(here(parser), wanted);
}

static bool is_over(const Recogniser *parser) {
    return is_stuck(parser) || here(parser)->symbol == '\0';
}

static bool take(Recogniser *parser, const char *wanted) {
    const bool is_there = sees(parser, wanted);
    parser->next += is_there;
    return is_there;
}

static void need(Recogniser *parser, const char *wanted) {
    if (!take(parser, wanted) && !is_stuck(parser)) {
        parser->parse.stuck = here(parser)->offset;
    }
}

/* Reads a part that may hold others of its kind. */
static void descend(Recogniser *parser, void (*read)(Recogniser *)) {
    if (parser->depth++ < DEEPEST) {
        read(parser);
    } else {
        need(parser, "");
    }
    parser->depth--;
}

static void skip_arguments(Recogniser *parser) {
    for (int open = take(parser, "("); open > 0 && !is_over(parser); parser->next++) {
        open += sees(parser, "(") - sees(parser, ")");
    }
}

static bool has_read(const Recogniser *parser, const Symbol *first, const char *wanted) {
    while (first < here(parser) && !is_among(first, wanted)) {
        first++;
    }
    return first < here(parser);
}

static void note_absurdity(Recogniser *parser, const Symbol *first) {
    parser->parse.oddness += 2;
    parser->parse.is_absurd |= !is_stuck(parser) && first->line <= parser->focus_line &&
                               parser->focus_line <= here(parser)[-1].line;
}

/* The parser descends as the grammar does, and `descend` bounds it. */
/* NOLINTBEGIN(misc-no-recursion) */

static void read_value(Recogniser *parser);
static void read_expression(Recogniser *parser);
static void read_statement(Recogniser *parser);
static void read_declaration(Recogniser *parser);

/* ---- Types ---- */

/* An unknown name is taken for a type where nothing else would make sense. */
static bool starts_type(const Symbol *word, bool is_cast) {
    if (word->symbol != 'i') {
        return is_among(word, "tqSEA") || (word->symbol == 'T' && !is_among(word + 1, "=a.["));
    }
    const Symbol *next = word + 1;
    while (next->symbol == '*') {
        next++;
    }
    return is_cast ? next > word + 1 && next->symbol == ')'
                   : is_among(next, "itqT") && next->line == word->line;
}

static void read_enumerators(Recogniser *parser) {
    while (take(parser, "im")) {
        if (take(parser, "=")) {
            descend(parser, read_value);
        }
        if (!take(parser, ",")) {
            break;
        }
    }
}

static void read_tagged_type(Recogniser *parser) {
    const bool is_enum = sees(parser, "E");
    need(parser, "SE");
    if (!sees(parser, "{")) {
        need(parser, "iT");
    }
    if (take(parser, "{")) {
        if (is_enum) {
            read_enumerators(parser);
        }
        while (!is_enum && !is_over(parser) && !sees(parser, "}")) {
            descend(parser, read_declaration);
        }
        need(parser, "}");
    }
}

static void read_specifiers(Recogniser *parser) {
    bool has_type = false;
    bool has_tag = false;
    while (sees(parser, has_tag    ? "qA"
                        : has_type ? "tqA"
                                   : "tqASET") ||
           (!has_type && sees(parser, "i") && is_among(here(parser) + 1, "itqT*"))) {
        has_type |= !sees(parser, "qA");
        has_tag |= sees(parser, "SE");
        parser->parse.oddness += sees(parser, "i");
        if (sees(parser, "SE")) {
            read_tagged_type(parser);
        } else if (parser->words[parser->next++].symbol == 'A') {
            skip_arguments(parser);
        }
    }
}

static void read_declarator(Recogniser *parser, bool needs_name);

static void read_parameters(Recogniser *parser) {
    do {
        if (!take(parser, "v")) {
            const int start = parser->next;
            read_specifiers(parser);
            parser->parse.oddness += parser->next == start;
            read_declarator(parser, parser->next == start);
        }
    } while (take(parser, ","));
}

static void read_inner_declarator(Recogniser *parser) {
    read_declarator(parser, false);
}

static void read_declarator(Recogniser *parser, bool needs_name) {
    while (take(parser, "*q")) {
    }
    if (sees(parser, "(") && here(parser)[1].symbol == '*') {
        need(parser, "(");
        descend(parser, read_inner_declarator);
        need(parser, ")");
    } else if (!take(parser, "iT") && needs_name) {
        need(parser, "");
    }
    while (sees(parser, "([A")) {
        const char opening = parser->words[parser->next++].symbol;
        if (opening == 'A') {
            skip_arguments(parser);
            continue;
        }
        if (!sees(parser, ")]")) {
            take(parser, opening == '[' ? "q" : "");
            descend(parser, opening == '(' ? read_parameters : read_value);
        }
        need(parser, opening == '(' ? ")" : "]");
    }
}

static void read_initialiser(Recogniser *parser) {
    if (!take(parser, "{")) {
        read_value(parser);
        return;
    }
    while (!is_over(parser) && !sees(parser, "}")) {
        const int start = parser->next;
        while (take(parser, ".[")) {
            need(parser, "inT");
            take(parser, "]");
        }
        if (parser->next > start) {
            need(parser, "=");
        }
        descend(parser, read_initialiser);
        if (!take(parser, ",")) {
            break;
        }
    }
    need(parser, "}");
}

/* ---- Expressions ---- */

/* An argument or an index is seldom a comparison: more likely, a bracket closes too late. */
static void read_argument(Recogniser *parser) {
    const Symbol *first = here(parser);
    descend(parser, read_value);
    parser->parse.oddness += has_read(parser, first, "cl=") && !has_read(parser, first, "?");
}

static void read_suffixes(Recogniser *parser) {
    while (sees(parser, "([.p")) {
        if (take(parser, ".")) {
            need(parser, "iT");
        } else if (take(parser, "[")) {
            read_argument(parser);
            need(parser, "]");
        } else if (take(parser, "(")) {
            parser->parse.oddness += 2 * !is_among(here(parser) - 2, "im");
            for (bool has_more = !sees(parser, ")"); has_more; has_more = take(parser, ",")) {
                read_argument(parser);
            }
            need(parser, ")");
        } else {
            need(parser, "p");
        }
    }
}

static void read_operand(Recogniser *parser);

static void read_cast(Recogniser *parser) {
    const bool is_measured = here(parser)[-2].symbol == 'Z';
    read_specifiers(parser);
    read_declarator(parser, false);
    need(parser, ")");
    if (sees(parser, "{")) {
        descend(parser, read_initialiser);
        read_suffixes(parser);
    } else if (!is_measured) {
        descend(parser, read_operand);
    }
}

/* Brackets around one word, an assignment or a whole value, are seldom written. */
static void read_group(Recogniser *parser) {
    const Symbol *first = here(parser);
    descend(parser, read_expression);
    need(parser, ")");
    const bool is_whole = is_among(first - 2, "=a(,[") && sees(parser, ";),]");
    parser->parse.oddness += has_read(parser, first, "=a");
    parser->parse.oddness += first[-2].symbol != 'Z' && (is_whole || here(parser) == first + 2);
}

static void read_operand(Recogniser *parser) {
    while (take(parser, "*&+!pZ")) {
    }
    if (take(parser, "(")) {
        if (starts_type(here(parser), true)) {
            read_cast(parser);
            return;
        }
        read_group(parser);
    } else if (take(parser, "m")) {
        skip_arguments(parser);
    } else if (take(parser, "s")) {
        while (take(parser, "sm")) {
        }
    } else {
        need(parser, "inT");
    }
    read_suffixes(parser);
}

/* Precedence does not matter here, except that only a lone operand can be assigned to. */
static void read_value(Recogniser *parser) {
    bool is_lone = true;
    read_operand(parser);
    while (sees(parser, is_lone ? "=a?*&+clb" : "?*&+clb")) {
        is_lone = sees(parser, "=a");
        if (parser->words[parser->next++].symbol == '?') {
            descend(parser, read_expression);
            need(parser, ":");
        }
        read_operand(parser);
    }
}

static void read_expression(Recogniser *parser) {
    const Symbol *first = here(parser);
    read_value(parser);
    while (take(parser, ",")) {
        const Symbol *second = here(parser);
        read_value(parser);
        parser->parse.oddness++;
        if (!has_read(parser, second, "=ap")) {
            note_absurdity(parser, first);
        }
    }
}

/* ---- Statements ---- */

static void read_block(Recogniser *parser) {
    const int outer = here(parser)->indent;
    need(parser, "{");
    for (int inner = -1; !is_over(parser) && !sees(parser, "}");) {
        const Symbol *first = here(parser);
        if (first->starts_line && first->symbol != 'C') {
            parser->parse.oddness += inner < 0 ? first->indent <= outer : first->indent != inner;
            inner = inner < 0 ? first->indent : inner;
        }
        parser->parse.oddness +=
            (!first->starts_line && first[-1].symbol != '{') + sees(parser, "{;");
        descend(parser, read_statement);
    }
    if (!is_stuck(parser) && is_over(parser)) {
        parser->parse.unclosed++;
    } else {
        parser->parse.oddness += here(parser)->starts_line && here(parser)->indent != outer;
        need(parser, "}");
    }
}

static void read_declaration(Recogniser *parser) {
    const Symbol *first = here(parser);
    read_specifiers(parser);
    for (bool has_more = !sees(parser, ";") || !has_read(parser, first, "SE"); has_more;
         has_more = take(parser, ",")) {
        parser->parse.oddness += here(parser) == first;
        read_declarator(parser, true);
        if (parser->depth == 0 && sees(parser, "{") && here(parser)[-1].symbol == ')') {
            read_block(parser);
            return;
        }
        if (take(parser, "=:")) {
            read_initialiser(parser);
        }
    }
    need(parser, ";");
}

static bool has_effect(const Recogniser *parser, const Symbol *first) {
    for (const Symbol *word = first; word < here(parser); word++) {
        if (is_among(word, "=apmt") || (word->symbol == 'i' && word[1].symbol == '(')) {
            return true;
        }
    }
    return false;
}

static void read_simple_statement(Recogniser *parser) {
    const Symbol *first = here(parser);
    if (starts_type(first, false)) {
        read_declaration(parser);
    } else if (take(parser, "B")) {
        need(parser, ";");
    } else if (!take(parser, ";")) {
        const bool returns = take(parser, "R");
        if (!sees(parser, ";")) {
            read_expression(parser);
        }
        if (!returns && !is_stuck(parser) && !has_effect(parser, first)) {
            note_absurdity(parser, first);
        }
        need(parser, ";");
    }
    for (const Symbol *word = first + 1; word < here(parser); word++) {
        parser->parse.oddness += word->starts_line && word->indent <= first->indent;
    }
}

static void read_condition(Recogniser *parser) {
    need(parser, "(");
    read_expression(parser);
    need(parser, ")");
}

static void read_loop_header(Recogniser *parser) {
    need(parser, "(");
    read_simple_statement(parser);
    for (const char *const *end = TEXTS(";", ")"); *end != NULL; end++) {
        if (sees(parser, *end)) {
            parser->parse.oddness++;
        } else {
            read_expression(parser);
        }
        need(parser, *end);
    }
}

/* What an if, an else or a loop governs. */
static void read_body(Recogniser *parser, const Symbol *head) {
    const Symbol *first = here(parser);
    parser->parse.oddness += 2 * sees(parser, ";") + (first->starts_line && first->symbol != '{' &&
                                                      first->indent <= head->indent);
    descend(parser, read_statement);
}

static void read_choice(Recogniser *parser, const Symbol *head) {
    read_condition(parser);
    read_body(parser, head);
    if (sees(parser, "L")) {
        parser->parse.oddness += here(parser)->indent != head->indent;
        need(parser, "L");
        read_body(parser, head);
    }
}

static void read_by_first_word(Recogniser *parser, const Symbol *first) {
    if (sees(parser, "{")) {
        read_block(parser);
    } else if (take(parser, "I")) {
        read_choice(parser, first);
    } else if (take(parser, "WF")) {
        (first->symbol == 'W' ? read_condition : read_loop_header)(parser);
        read_body(parser, first);
    } else if (take(parser, "D")) {
        read_body(parser, first);
        need(parser, "W");
        read_condition(parser);
        need(parser, ";");
    } else if (take(parser, "m")) {
        skip_arguments(parser);
    } else if (take(parser, "C") || (sees(parser, "i") && first[1].symbol == ':')) {
        if (!sees(parser, ":")) {
            read_value(parser);
        }
        need(parser, ":");
    } else {
        read_simple_statement(parser);
    }
}

static void read_statement(Recogniser *parser) {
    if (is_stuck(parser)) {
        return;
    }
    const Symbol *first = here(parser);
    const int before = parser->parse.statement;
    parser->parse.statement = -1;
    read_by_first_word(parser, first);
    const bool holds_focus = first->offset <= parser->focus && parser->focus < here(parser)->offset;
    if (parser->parse.statement < 0) {
        parser->parse.statement = is_stuck(parser) || holds_focus ? first->offset : before;
    }
}

/* NOLINTEND(misc-no-recursion) */

Parse parse_passage(const char *text, const Vocabulary *vocabulary, int focus) {
    /* The two semicolons give the first word something to look back at. */
    g_autofree char *padded = g_strconcat(";;\n", text, NULL);
    const int padding = strlen(";;\n");
    g_autofree Symbol *words = read_words(padded, vocabulary);
    Recogniser parser = {words, 2, 0, focus, 1, {.stuck = G_MAXINT, .statement = -1}};
    for (int i = 0; i == 0 || words[i - 1].symbol != '\0'; i++) {
        words[i].offset -= padding;
        parser.focus_line =
            words[i].symbol != '\0' && words[i].offset <= focus ? words[i].line : parser.focus_line;
    }
    while (!is_over(&parser)) {
        if (take(&parser, "m")) {
            skip_arguments(&parser);
        } else if (!take(&parser, ";")) {
            read_declaration(&parser);
        }
    }
    return parser.parse;
}
