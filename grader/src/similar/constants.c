#include "similar/live.h"

#include "base/list.h"
#include "compile/draft.h"
#include "csource/standard.h"

#include <math.h>

enum { LONGEST_CONDITION = 60 };

struct Constants {
    GHashTable *values; /* From a name to a double, which is NAN if it varies. */
    GHashTable *macros;
};

/* ---- Names ---- */

static double literal_value(const Token *token) {
    if (token != NULL && token->kind == TOKEN_NUMBER) {
        return g_ascii_strtod(token->text, NULL);
    }
    return token_is(token, "true") ? 1 : token_among(token, "false NULL") ? 0 : NAN;
}

static void note_value(const Constants *constants, const Token *name, double value) {
    const double *known = g_hash_table_lookup(constants->values, name->text);
    value = known == NULL || *known == value ? value : NAN;
    g_hash_table_insert(constants->values, g_strdup(name->text), g_memdup2(&value, sizeof value));
}

static void note_macro(const Constants *constants, const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    const Token *name = nth_token(words, 1);
    if (name != NULL && token_is(words->pdata[0], "define")) {
        g_hash_table_add(constants->macros, g_strdup(name->text));
        note_value(constants, name, words->len == 3 ? literal_value(words->pdata[2]) : NAN);
    }
}

static void note_name(const Constants *constants, const GPtrArray *tokens, int index) {
    const Token *before = nth_token(tokens, index - 1);
    const Token *after = nth_token(tokens, index + 1);
    if (token_is(after, "=") && token_among(nth_token(tokens, index + 3), "; , }")) {
        note_value(constants, tokens->pdata[index], literal_value(tokens->pdata[index + 2]));
    } else if (token_among(after, CHANGING_SIGNS) || token_among(before, "& * ++ --") ||
               is_type_keyword(before) || is_identifier(before)) {
        note_value(constants, tokens->pdata[index], NAN);
    }
}

Constants *constants_of(const GPtrArray *copies) {
    Constants *constants = g_new(Constants, 1);
    constants->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    constants->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Copy, copy, copies) {
        const Source *source = copy->source;
        FOR_EACH (const Token, token, source->tokens) {
            if (token->kind == TOKEN_DIRECTIVE) {
                note_macro(constants, token);
            } else if (is_identifier(token)) {
                note_name(constants, source->tokens, (int)token_index);
            }
        }
    }
    return constants;
}

void constants_free(Constants *constants) {
    g_hash_table_unref(constants->values);
    g_hash_table_unref(constants->macros);
    g_free(constants);
}

/* ---- Expressions ---- */

static double combine(const Token *sign, double a, double b) {
    if (token_among(sign, "&& ||")) {
        const bool decider = token_is(sign, "||");
        if ((!isnan(a) && (a != 0) == decider) || (!isnan(b) && (b != 0) == decider)) {
            return decider;
        }
        return isnan(a + b) ? NAN : (double)!decider;
    }
    if (isnan(a + b) || token_among(sign, "+ - *")) {
        return token_is(sign, "+") ? a + b : token_is(sign, "-") ? a - b : a * b;
    }
    return token_among(sign, a < b ? "< <= !=" : a > b ? "> >= !=" : "== <= >=");
}

double constant_value(const Constants *constants, const Tree *tree, const Node *node) {
    const Token *sign = tree_token(tree, node->sign);
    if (node->last - node->first >= LONGEST_CONDITION) {
        return NAN;
    }
    if (node->kind == NODE_NAME || node->kind == NODE_LITERAL) {
        const double *known = g_hash_table_lookup(constants->values, sign->text);
        return known != NULL ? *known : literal_value(sign);
    }
    if (node_is(tree, node, NODE_BINARY, "|| && == != < <= > >= + - *")) {
        return combine(sign, constant_value(constants, tree, node_part(node, 0)),
                       constant_value(constants, tree, node_part(node, 1)));
    }
    if (node->kind != NODE_BRACKETS && !node_is(tree, node, NODE_PREFIX, "! -")) {
        return NAN;
    }
    const double value = constant_value(constants, tree, node_part(node, 0));
    return token_is(sign, "-") ? -value : token_is(sign, "!") && !isnan(value) ? value == 0 : value;
}

/* The compiler's own names start with an underscore. */
static bool is_undefined(const Constants *constants, const Token *name) {
    return is_identifier(name) && *name->text != '_' && standard_header_of(name->text) == NULL &&
           !g_hash_table_contains(constants->macros, name->text);
}

bool switches_off(const Constants *constants, const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    if (!token_among(nth_token(words, 0), "if ifdef")) {
        return false;
    }
    bool asks_for_nothing = true;
    for (guint i = 1; i < words->len; i++) {
        asks_for_nothing &=
            token_among(words->pdata[i], "defined ( )") || is_undefined(constants, words->pdata[i]);
    }
    if (asks_for_nothing || !token_is(words->pdata[0], "if")) {
        return asks_for_nothing;
    }
    g_autoptr(Tree) tree = tree_of_tokens(g_ptr_array_ref(words), 1, 1);
    const Node *line = tree->body->parts->len == 1 ? node_part(tree->body, 0) : NULL;
    return line != NULL && line->kind == NODE_SIMPLE &&
           constant_value(constants, tree, node_part(line, 0)) == 0;
}
