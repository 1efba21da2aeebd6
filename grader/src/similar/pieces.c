#include "similar/live.h"

#include "base/list.h"

#include <math.h>

typedef struct {
    const Tree *tree;
    const Constants *constants;
    GPtrArray *pieces;
} Cutter;

/* ---- Simple statements ---- */

/* The variable that an expression such as `x++` or `x[i].y += 2` sets, or NULL. */
static const char *variable_set(const Tree *tree, const Node *node) {
    const bool is_operator =
        node->kind == NODE_BINARY || node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX;
    if (!is_operator || !token_among(tree_token(tree, node->sign), CHANGING_SIGNS)) {
        return NULL;
    }
    do {
        node = node_part(node, 0);
    } while (node->kind == NODE_INDEX || node_is(tree, node, NODE_MEMBER, "."));
    return node->kind == NODE_NAME ? tree_token(tree, node->sign)->text : NULL;
}

static bool has_effect(const Tree *tree, const Node *node) {
    bool acts = false;
    for (int i = node->first; i <= node->last; i++) {
        acts |= token_among(tree_token(tree, i), CHANGING_SIGNS) ||
                (is_identifier(tree_token(tree, i)) && token_is(tree_token(tree, i + 1), "("));
    }
    return acts;
}

/* `a++, b++;` gives the same pieces as `a++; b++;`. Commas group from the left. */
static void cut_expression(const Cutter *cutter, const Node *whole, Piece *head) {
    const Node *node = whole;
    while (node_is(cutter->tree, node, NODE_BINARY, ",")) {
        node = node_part(node, 0);
    }
    for (const Node *part = node; part != NULL; node = node->parent) {
        const char *target = variable_set(cutter->tree, part);
        if (target != NULL || has_effect(cutter->tree, part)) {
            LIST_ADD(cutter->pieces, Piece, part->first, part->last + 1, .head = head, target);
        }
        part = node != whole ? node_part(node->parent, 1) : NULL;
    }
}

/* Likewise `int a, b;` and `int a; int b;`. */
static void cut_declaration(const Cutter *cutter, const Node *node, Piece *head) {
    FOR_EACH (const Node, declarator, node->parts) {
        const Token *name = tree_token(cutter->tree, declarator->sign);
        if (is_identifier(name)) {
            LIST_ADD(cutter->pieces, Piece, declarator->first, declarator->last + 1, node->first,
                     node_part(node, 0)->first, head, .target = name->text);
        }
    }
}

/* ---- Statements that hold others ---- */

static void cut_statement(const Cutter *cutter, const Node *node, Piece *head);

/* The head of what always or never runs says nothing, and is empty. */
static Piece *add_head(const Cutter *cutter, Piece *outer, int first, int end, bool is_empty) {
    return LIST_ADD(cutter->pieces, Piece, first, is_empty ? first : end, .head = outer,
                    .is_head = true);
}

static double value_of_condition(const Cutter *cutter, const Node *node) {
    const Node *condition = node_condition(node);
    return condition != NULL ? constant_value(cutter->constants, cutter->tree, condition) : NAN;
}

static void cut_if(const Cutter *cutter, const Node *node, Piece *outer) {
    const double value = value_of_condition(cutter, node);
    const Node *then = node_part(node, 1);
    const Node *otherwise = node_part(node, 2);
    Piece *head = add_head(cutter, outer, node->first, then->first, !isnan(value));
    if (value != 0) {
        cut_statement(cutter, then, head);
    }
    if (otherwise != NULL && (isnan(value) || value == 0)) {
        cut_statement(cutter, otherwise,
                      add_head(cutter, head, then->last + 1, otherwise->first, !isnan(value)));
    }
}

static void cut_loop(const Cutter *cutter, const Node *node, Piece *outer) {
    const Node *body = node->kind == NODE_SWITCH ? node_part(node, 1) : loop_body(node);
    const bool is_never = value_of_condition(cutter, node) == 0;
    Piece *head = add_head(cutter, outer, node->first, body->first, node->kind == NODE_DO);
    if (node->kind == NODE_DO || !is_never) {
        cut_statement(cutter, body, head);
    }
    if (node->kind == NODE_DO) {
        head->head = add_head(cutter, outer, body->last + 1, node->last, is_never);
    }
}

/* Nothing runs between a jump and the next label. A macro before braces may be a loop. */
static void cut_block(const Cutter *cutter, const Node *block, Piece *outer) {
    bool runs = true;
    Piece *macro = NULL;
    FOR_EACH (const Node, node, block->parts) {
        runs |= node->kind == NODE_LABEL;
        if (runs && node->kind == NODE_SIMPLE && !is_terminated(cutter->tree, node) &&
            token_is(tree_token(cutter->tree, node->last + 1), "{")) {
            macro = add_head(cutter, outer, node->first, node->last + 1, false);
        } else if (runs) {
            cut_statement(cutter, node, macro != NULL ? macro : outer);
            macro = NULL;
        }
        runs &= node->kind != NODE_JUMP;
    }
}

static void cut_statement(const Cutter *cutter, const Node *node, Piece *head) {
    if (node->kind == NODE_DECLARATION) {
        cut_declaration(cutter, node, head);
    } else if (node->kind == NODE_SIMPLE) {
        cut_expression(cutter, node_part(node, 0), head);
    } else if (node->kind == NODE_BLOCK) {
        cut_block(cutter, node, head);
    } else if (node->kind == NODE_IF) {
        cut_if(cutter, node, head);
    } else if (node->kind > NODE_IF) {
        cut_loop(cutter, node, head);
    } else {
        const bool has_semicolon = token_is(tree_token(cutter->tree, node->last), ";");
        LIST_ADD(cutter->pieces, Piece, node->first, node->last + !has_semicolon, .head = head);
    }
}

GPtrArray *cut_into_pieces(const Tree *tree, const Constants *constants) {
    const Cutter cutter = {tree, constants, LIST_OF(g_free)};
    LIST_ADD(cutter.pieces, Piece, .end = tree->body->first);
    cut_block(&cutter, tree->body, NULL);
    return cutter.pieces;
}
