#include "mend/mutant.h"

#include "base/list.h"
#include "csource/tree.h"

#include <stdio.h>

static void mutant_free(void *data) {
    Mutant *mutant = data;
    g_free(mutant->key);
    edit_free(mutant->edit);
    g_free(mutant);
}

GPtrArray *mutants_new(void) {
    return g_ptr_array_new_with_free_func(mutant_free);
}

static void squeeze_spaces(char *text) {
    char *kept = text;
    for (const char *at = text; *at != '\0'; at++) {
        if (!g_ascii_isspace(at[0]) || !g_ascii_isspace(at[1])) {
            *kept++ = g_ascii_isspace(*at) ? ' ' : *at;
        }
    }
    *kept = '\0';
}

static bool has_key(const GPtrArray *mutants, const char *key) {
    FOR_EACH (const Mutant, mutant, mutants) {
        if (g_str_equal(mutant->key, key)) {
            return true;
        }
    }
    return false;
}

void add_mutant(GPtrArray *mutants, Edit *edit, const char *text, const char *scope, int from,
                int to) {
    const int end = edit->offset + (int)strlen(edit->old_text);
    g_autofree char *plain =
        g_strdup_printf("%s%s%s: %.*s{%s => %s}%.*s", edit->file, scope != NULL ? ", " : "",
                        scope != NULL ? scope : "", edit->offset - from, text + from,
                        edit->old_text, edit->new_text, to - end, text + end);
    squeeze_spaces(plain);
    char *key = g_strdup(plain);
    for (int count = 2; has_key(mutants, key); count++) {
        g_free(key);
        key = g_strdup_printf("%s #%d", plain, count);
    }
    LIST_ADD(mutants, Mutant, key, edit);
}

/* How much of a line's start is also the start of `given`, spacing aside. */
static int shared_start(const char *line, const char *given) {
    const char *at = line;
    for (;; at++, given++) {
        at += strspn(at, " \t");
        given += strspn(given, " \t");
        if (*at != *given || *at == '\0') {
            return at - line;
        }
    }
}

/* Where the answer starts, after the label or comment that the template supplies. */
static int answer_start(const char *line, char **given_lines) {
    int start = line[strspn(line, " \t")] == '#' ? strlen(line) : 0;
    FOR_EACH_TEXT (given, given_lines) {
        start = MAX(start, shared_start(line, given));
    }
    return start;
}

static void mutate_line(GPtrArray *mutants, const SourceFile *file, int from, const char *line,
                        int start) {
    g_autoptr(GRegex) number = g_regex_new("(?:(?<![\\w)])-)?\\d{1,9}", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(number, line, -1, start, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int first, end;
        g_match_info_fetch_pos(match, 0, &first, &end);
        g_autofree char *digits = g_match_info_fetch(match, 0);
        char changed[24];
        snprintf(changed, sizeof changed, "%ld", strtol(digits, NULL, 10) + 1);
        Edit *edit =
            edit_new(EDIT_MUTATION, file->name, file->text, from + first, from + end, changed);
        add_mutant(mutants, edit, file->text, NULL, from, from + strlen(line));
    }
}

void mutate_answers(GPtrArray *mutants, const SourceFile *file, const char *template) {
    g_auto(GStrv) given_lines = g_strsplit(template, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    int offset = 0;
    FOR_EACH_TEXT (line, lines) {
        mutate_line(mutants, file, offset, line, answer_start(line, given_lines));
        offset += strlen(line) + 1;
    }
}

/* The faults that are put into C code. */

/* The tokens between two of ; { and }, or those of a macro. A key quotes them all. */
typedef struct {
    GPtrArray *mutants;
    const SourceFile *file;
    const char *scope;
    const GPtrArray *tokens;
    int first, count;
} Phrase;

typedef struct {
    const char *from, *to;
} Swap;

static const Swap BINARY_CHANGES[] = {
    {"<", "<="},  {"<", ">="},  {"<=", "<"},  {"<=", ">"},  {">", ">="},  {">", "<="},
    {">=", ">"},  {">=", "<"},  {"==", "!="}, {"!=", "=="}, {"&&", "||"}, {"||", "&&"},
    {"+", "-"},   {"-", "+"},   {"*", "/"},   {"/", "*"},   {"%", "/"},   {"^", "|"},
    {"&", "|"},   {"|", "&"},   {"<<", ">>"}, {">>", "<<"}, {"+=", "-="}, {"-=", "+="},
    {"*=", "/="}, {"/=", "*="}, {"%=", "/="}, {"^=", "|="}, {"&=", "|="}, {"|=", "&="},
    {"++", "--"}, {"--", "++"}, {NULL, NULL}};

/* For a token that no operand comes before. */
static const Swap UNARY_CHANGES[] = {{"!", ""},
                                     {"-", ""},
                                     {"++", "--"},
                                     {"--", "++"},
                                     {"true", "false"},
                                     {"false", "true"},
                                     {"EXIT_SUCCESS", "EXIT_FAILURE"},
                                     {"EXIT_FAILURE", "EXIT_SUCCESS"},
                                     {NULL, NULL}};

static const Token *at(const Phrase *phrase, int index) {
    return index >= 0 && index < phrase->count ? nth_token(phrase->tokens, phrase->first + index)
                                               : NULL;
}

static void replace(const Phrase *phrase, int first, int last, const char *replacement) {
    const SourceFile *file = phrase->file;
    Edit *edit = edit_new(EDIT_MUTATION, file->name, file->text, at(phrase, first)->offset,
                          at(phrase, last)->end, replacement);
    add_mutant(phrase->mutants, edit, file->text, phrase->scope, at(phrase, 0)->offset,
               at(phrase, phrase->count - 1)->end);
}

static bool ends_operand(const Token *token) {
    return token != NULL && !is_keyword(token) &&
           (token->kind != TOKEN_PUNCTUATOR || token_among(token, ") ] ++ --"));
}

static void change_operator(const Phrase *phrase, int index) {
    const Swap *changes = ends_operand(at(phrase, index - 1)) ? BINARY_CHANGES : UNARY_CHANGES;
    for (const Swap *change = changes; change->from != NULL; change++) {
        if (token_is(at(phrase, index), change->from)) {
            replace(phrase, index, index, change->to);
        }
    }
}

/* The constant moved by `step`, in the same notation. The caller frees it. */
static char *shifted(const char *number, int step) {
    char *suffix;
    const gint64 whole = g_ascii_strtoull(number, &suffix, 0) + step;
    if (*suffix == '\0' || strchr("uUlL", *suffix) != NULL) {
        const bool is_hexadecimal = g_ascii_tolower(number[1]) == 'x' && whole >= 0;
        return g_strdup_printf(is_hexadecimal ? "0x%" G_GINT64_MODIFIER "X%s"
                               : whole < 0    ? "(%" G_GINT64_FORMAT "%s)"
                                              : "%" G_GINT64_FORMAT "%s",
                               whole, suffix);
    }
    return g_strdup_printf("(%s %c 1)", number, step > 0 ? '+' : '-');
}

static void change_constant(const Phrase *phrase, int index) {
    for (int step = -1; step <= 1 && at(phrase, index)->kind == TOKEN_NUMBER; step += 2) {
        g_autofree char *changed = shifted(at(phrase, index)->text, step);
        replace(phrase, index, index, changed);
    }
}

/* The index of the comma or bracket that ends what starts here. */
static int argument_end(const Phrase *phrase, int index) {
    return find_outside(phrase->tokens, phrase->first + index, phrase->first + phrase->count, ",") -
           phrase->first;
}

static char *slice(const Phrase *phrase, int first, int last) {
    const int offset = at(phrase, first)->offset;
    return g_strndup(phrase->file->text + offset, at(phrase, last)->end - offset);
}

static void swap_arguments(const Phrase *phrase, int name) {
    if (!is_identifier(at(phrase, name)) || !token_is(at(phrase, name + 1), "(")) {
        return;
    }
    int first = name + 2;
    for (int comma = argument_end(phrase, first); token_is(at(phrase, comma), ",");) {
        const int end = argument_end(phrase, comma + 1);
        if (comma == first || end == comma + 1 || end == phrase->count) {
            return;
        }
        g_autofree char *left = slice(phrase, first, comma - 1);
        g_autofree char *right = slice(phrase, comma + 1, end - 1);
        g_autofree char *swapped = g_strconcat(right, ", ", left, NULL);
        if (!g_str_equal(left, right)) {
            replace(phrase, first, end - 1, swapped);
        }
        first = comma + 1;
        comma = end;
    }
}

static void mutate_phrase(const Phrase *phrase) {
    for (int index = 0; index < phrase->count; index++) {
        change_operator(phrase, index);
        change_constant(phrase, index);
        swap_arguments(phrase, index);
    }
}

/* Drops the statement that ends where the phrase does, if it declares nothing. */
static void drop_statement(const Phrase *phrase, const Tree *tree, const Token *semicolon) {
    FOR_EACH (const Node, node, tree->nodes) {
        if ((node->kind != NODE_SIMPLE && node->kind != NODE_JUMP) ||
            tree_token(tree, node->last) != semicolon) {
            continue;
        }
        const int length = node->last - node->first;
        const bool is_in_header = node->parent->kind == NODE_FOR && node != loop_body(node->parent);
        if (length > 0 && length <= phrase->count && !is_in_header) {
            replace(phrase, phrase->count - length, phrase->count - 1, "");
        }
    }
}

static void mutate_item(Phrase phrase, const Source *source, const Item *item) {
    g_autoptr(Tree) tree = tree_parse(source, item);
    phrase.tokens = source->tokens;
    phrase.first = tree != NULL ? item->body : item->first;
    for (int index = phrase.first, brackets_end = 0; index <= item->last; index++) {
        const Token *token = source_token(source, index);
        if (token_is(token, "(") && index >= brackets_end) {
            brackets_end = skip_group(source->tokens, index);
        }
        const bool ends_entry = tree == NULL && index >= brackets_end && token_is(token, ",");
        if (token_among(token, "; { }") || ends_entry || !is_code(token)) {
            phrase.count = index - phrase.first;
            mutate_phrase(&phrase);
            if (tree != NULL && token_is(token, ";")) {
                drop_statement(&phrase, tree, token);
            }
            phrase.first = index + 1;
        }
    }
}

static void mutate_macro(Phrase phrase, const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    FOR_EACH (Token, word, words) {
        word->offset += directive->offset + 1;
        word->end += directive->offset + 1;
        word->line = directive->line;
    }
    if (words->len > 2 && token_is(words->pdata[0], "define")) {
        phrase.tokens = words;
        phrase.first = 2;
        phrase.count = (int)words->len - 2;
        mutate_phrase(&phrase);
    }
}

static bool is_prototype(const Item *item) {
    const Name *name = item->names->len > 0 ? item->names->pdata[0] : NULL;
    return name == NULL || (name->kind == NAME_FUNCTION && !name->is_defined);
}

void mutate_code(GPtrArray *mutants, const SourceFile *file) {
    g_autoptr(Source) source = source_parse(file->text);
    FOR_EACH (const Item, item, source->items) {
        const Phrase phrase = {mutants, file, .scope = item_name(item)};
        if (item->kind == ITEM_DIRECTIVE) {
            mutate_macro(phrase, source_token(source, item->first));
        } else if (!is_prototype(item)) {
            mutate_item(phrase, source, item);
        }
    }
}
