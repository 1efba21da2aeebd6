#include "similar/constants.h"

#include "base/list.h"
#include "csource/standard.h"

#include <math.h>

enum { LONGEST_CONDITION = 60 };

struct Constants {
    GHashTable *values; /* From a name to a double, which is NAN if it varies. */
    GHashTable *macros;
};

const Token *nth_token(const GPtrArray *tokens, guint index) {
    return index < tokens->len ? tokens->pdata[index] : NULL;
}

guint step_over(const GPtrArray *tokens, guint index) {
    int depth = 0;
    do {
        const Token *token = nth_token(tokens, index++);
        depth += token_among(token, "( [ {") - token_among(token, ") ] }");
    } while (depth > 0 && index < tokens->len);
    return index;
}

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

static void note_name(const Constants *constants, const GPtrArray *tokens, guint index) {
    const Token *before = nth_token(tokens, index - 1);
    const Token *after = nth_token(tokens, index + 1);
    if (token_is(after, "=") && token_among(nth_token(tokens, index + 3), "; , }")) {
        note_value(constants, tokens->pdata[index], literal_value(tokens->pdata[index + 2]));
    } else if (token_among(after, CHANGING_SIGNS) || token_among(before, "& * ++ --") ||
               is_type_keyword(before) || is_identifier(before)) {
        note_value(constants, tokens->pdata[index], NAN);
    }
}

Constants *constants_of(const GPtrArray *sources) {
    Constants *constants = g_new(Constants, 1);
    constants->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    constants->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Source, source, sources) {
        FOR_EACH (const Token, token, source->tokens) {
            if (token->kind == TOKEN_DIRECTIVE) {
                note_macro(constants, token);
            } else if (is_identifier(token)) {
                note_name(constants, source->tokens, token_index);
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

/* The last of these signs that is outside brackets and has an operand before it, or `end`. */
static guint find_sign(const GPtrArray *tokens, guint first, guint end, const char *signs) {
    guint found = end;
    for (guint i = step_over(tokens, first); i < end; i = step_over(tokens, i)) {
        const Token *before = tokens->pdata[i - 1];
        if (token_among(tokens->pdata[i], signs) &&
            (before->kind != TOKEN_PUNCTUATOR || token_among(before, ") ] ++ --"))) {
            found = i;
        }
    }
    return found;
}

static double operand_value(const Constants *constants, const GPtrArray *tokens, guint first,
                            guint end) {
    const Token *token = tokens->pdata[first];
    if (token_among(token, "! -")) {
        const double value = constant_value(constants, tokens, first + 1, end);
        return token_is(token, "-") || isnan(value) ? -value : value == 0;
    }
    if (token_is(token, "(") && step_over(tokens, first) == end) {
        return constant_value(constants, tokens, first + 1, end - 1);
    }
    const double *known = g_hash_table_lookup(constants->values, token->text);
    return end > first + 1 ? NAN : known != NULL ? *known : literal_value(token);
}

double constant_value(const Constants *constants, const GPtrArray *tokens, guint first, guint end) {
    if (first >= end || end - first > LONGEST_CONDITION || end > tokens->len ||
        find_sign(tokens, first, end, "? , & | ^ " CHANGING_SIGNS) < end) {
        return NAN;
    }
    FOR_EACH_TEXT (signs, TEXTS("||", "&&", "== !=", "< <= > >=", "+ -", "*")) {
        const guint sign = find_sign(tokens, first, end, signs);
        if (sign < end) {
            return combine(tokens->pdata[sign], constant_value(constants, tokens, first, sign),
                           constant_value(constants, tokens, sign + 1, end));
        }
    }
    return operand_value(constants, tokens, first, end);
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
    return asks_for_nothing || (token_is(words->pdata[0], "if") &&
                                constant_value(constants, words, 1, words->len) == 0);
}
