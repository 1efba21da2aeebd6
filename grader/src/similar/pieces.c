#include "similar/pieces.h"

#include "base/list.h"

#include <math.h>

enum { DEEPEST = 100 };

typedef struct {
    const GPtrArray *tokens;
    const Constants *constants;
    GPtrArray *pieces;
    guint next;
    int depth;
} Cutter;

static const Token *ahead(const Cutter *cutter, guint distance) {
    return nth_token(cutter->tokens, cutter->next + distance);
}

/* The first of these signs from a token on, outside brackets; or `end`. */
static guint find_stop(const Cutter *cutter, guint index, guint end, const char *signs) {
    while (index < end && !token_among(cutter->tokens->pdata[index], signs)) {
        index = step_over(cutter->tokens, index);
    }
    return MIN(index, end);
}

/* ---- Simple statements ---- */

/* Where the first declarator starts, or `first` if the statement declares nothing. */
static guint end_of_type(const Cutter *cutter, guint first, guint end) {
    guint type_end = first;
    for (guint i = first, after_name = first; i < end; i++) {
        const Token *token = cutter->tokens->pdata[i];
        if (is_identifier(token) || is_specifier_keyword(token)) {
            type_end = after_name;
            after_name = i + 1;
        } else if (!token_is(token, "*") || i == first) {
            break;
        }
    }
    return type_end;
}

/* The variable that an expression such as `x++` or `x[i].y += 2` sets, or NULL. */
static const char *variable_set(const GPtrArray *tokens, guint first) {
    const bool is_stepped = token_among(nth_token(tokens, first), "++ --");
    const Token *name = nth_token(tokens, first + is_stepped);
    guint next = first + is_stepped + 1;
    while (token_among(nth_token(tokens, next), "[ .")) {
        next = token_is(tokens->pdata[next], ".") ? next + 2 : step_over(tokens, next);
    }
    const bool sets = token_among(nth_token(tokens, next), is_stepped ? "; ," : CHANGING_SIGNS);
    return sets && is_identifier(name) ? name->text : NULL;
}

static const char *variable_declared(const GPtrArray *tokens, guint first) {
    while (token_among(nth_token(tokens, first), "* const")) {
        first++;
    }
    return is_identifier(nth_token(tokens, first)) ? nth_token(tokens, first)->text : NULL;
}

static bool has_effect(const GPtrArray *tokens, guint first, guint end) {
    bool acts = false;
    for (guint i = first; i < end; i++) {
        acts |= token_among(tokens->pdata[i], "return break continue goto " CHANGING_SIGNS) ||
                (is_identifier(tokens->pdata[i]) && token_is(nth_token(tokens, i + 1), "("));
    }
    return acts;
}

/* `int a, b;` gives the same pieces as `int a; int b;`. */
static void cut_simple(Cutter *cutter, Piece *head) {
    const guint start = cutter->next;
    const guint stop = find_stop(cutter, start, cutter->tokens->len, "; }");
    const guint type_end = end_of_type(cutter, start, stop);
    for (guint first = type_end, end = 0; first < stop; first = end + 1) {
        end = find_stop(cutter, first, stop, ",");
        const char *target =
            (type_end > start ? variable_declared : variable_set)(cutter->tokens, first);
        if (target != NULL || has_effect(cutter->tokens, first, end)) {
            LIST_ADD(cutter->pieces, Piece, first, end, start, type_end, head, .target = target);
        }
    }
    cutter->next = stop + token_is(nth_token(cutter->tokens, stop), ";");
}

/* ---- Statements that hold others ---- */

static void cut_statement(Cutter *cutter, Piece *head);

static void cut_if_it_runs(Cutter *cutter, Piece *head, bool runs) {
    const guint before = cutter->pieces->len;
    cut_statement(cutter, head);
    if (!runs) {
        g_ptr_array_set_size(cutter->pieces, (int)before);
    }
}

/* Takes the tokens up to `end`. The head of what always or never runs says nothing, and is empty.
 */
static Piece *cut_head(Cutter *cutter, Piece *outer, guint end, bool is_empty) {
    const guint first = cutter->next;
    cutter->next = MIN(end, cutter->tokens->len);
    return LIST_ADD(cutter->pieces, Piece, first, is_empty ? first : cutter->next, .head = outer,
                    .is_head = true);
}

static guint end_of_head(const Cutter *cutter) {
    return step_over(cutter->tokens, cutter->next + 1);
}

static double value_of_condition(const Cutter *cutter) {
    guint first = cutter->next + 2;
    guint end = end_of_head(cutter) - 1;
    if (token_is(ahead(cutter, 0), "for")) {
        first = find_stop(cutter, first, end, ";") + 1;
        end = find_stop(cutter, first, end, ";");
    }
    return token_among(ahead(cutter, 0), "if while for")
               ? constant_value(cutter->constants, cutter->tokens, first, end)
               : NAN;
}

static void cut_if(Cutter *cutter, Piece *outer) {
    const double value = value_of_condition(cutter);
    Piece *head = cut_head(cutter, outer, end_of_head(cutter), !isnan(value));
    cut_if_it_runs(cutter, head, value != 0);
    if (token_is(ahead(cutter, 0), "else")) {
        cut_if_it_runs(cutter, cut_head(cutter, head, cutter->next + 1, !isnan(value)),
                       isnan(value) || value == 0);
    }
}

static void cut_do(Cutter *cutter, Piece *outer) {
    Piece *head = cut_head(cutter, outer, cutter->next + 1, true);
    cut_statement(cutter, head);
    if (token_is(ahead(cutter, 0), "while")) {
        head->head = cut_head(cutter, outer, end_of_head(cutter), value_of_condition(cutter) == 0);
    }
}

static bool is_at_label(const Cutter *cutter) {
    return token_is(ahead(cutter, 0), "case") || token_is(ahead(cutter, 1), ":");
}

/* Nothing runs between a jump and the next label. */
static void cut_block(Cutter *cutter, Piece *head) {
    bool runs = true;
    while (ahead(cutter, 0) != NULL && !token_is(ahead(cutter, 0), "}")) {
        const bool jumps = token_among(ahead(cutter, 0), "return break continue goto");
        runs |= is_at_label(cutter);
        cut_if_it_runs(cutter, head, runs);
        runs &= !jumps;
    }
    cutter->next++;
}

/* A macro may be a loop too. */
static bool is_at_loop(const Cutter *cutter) {
    return token_among(ahead(cutter, 0), "while for switch") ||
           (is_identifier(ahead(cutter, 0)) && token_is(ahead(cutter, 1), "(") &&
            token_is(nth_token(cutter->tokens, end_of_head(cutter)), "{"));
}

static void cut_statement(Cutter *cutter, Piece *head) {
    const Token *token = ++cutter->depth < DEEPEST ? ahead(cutter, 0) : NULL;
    if (token_is(token, "{")) {
        cutter->next++;
        cut_block(cutter, head);
    } else if (token_among(token, "if do")) {
        (token_is(token, "if") ? cut_if : cut_do)(cutter, head);
    } else if (token != NULL && is_at_loop(cutter)) {
        const bool runs = value_of_condition(cutter) != 0;
        cut_if_it_runs(cutter, cut_head(cutter, head, end_of_head(cutter), false), runs);
    } else if (token != NULL && is_at_label(cutter)) {
        const guint colon = find_stop(cutter, cutter->next, cutter->tokens->len, ": ;");
        cut_head(cutter, head, colon + 1, false)->is_head = false;
    } else {
        cut_simple(cutter, head);
    }
    cutter->depth--;
}

GPtrArray *cut_into_pieces(const GPtrArray *tokens, guint body, const Constants *constants) {
    Cutter cutter = {tokens, constants, LIST_OF(g_free), body, 0};
    LIST_ADD(cutter.pieces, Piece, .end = body);
    while (cutter.next < tokens->len) {
        cut_block(&cutter, NULL);
    }
    return cutter.pieces;
}
