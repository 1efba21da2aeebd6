/* Mistakes whose correction is already written in the function: a student who has the right bound,
 * cell or test in one place has put another in the next. No list could name them all. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

#include <stdlib.h>

/* A longer piece would be a part of the answer, and no slip. */
enum { MOST_TOKENS = 9, MOST_PIECES = 14 };

typedef bool Suits(const Tree *tree, const Node *node);

/* Whether it only gives a value, and so can be written twice or left out. */
static bool is_pure(const Tree *tree, const Node *node) {
    bool pure = node->kind != NODE_NOTHING && node->kind < NODE_LIST && node->kind != NODE_CALL &&
                node->kind != NODE_POSTFIX && !node_is(tree, node, NODE_PREFIX, "++ -- &") &&
                !(node->kind == NODE_BINARY && node_binding(tree, node) <= BINDS_ASSIGNMENT);
    FOR_EACH (const Node, part, node->parts) {
        pure &= is_pure(tree, part);
    }
    return pure;
}

static bool is_piece(const Tree *tree, const Node *node) {
    return node->parent != NULL && node->last - node->first < MOST_TOKENS &&
           node->kind != NODE_BRACKETS && is_pure(tree, node) && !is_inert(tree, node);
}

/* A number, and not the function, array or struct from which one is taken. */
static bool is_number(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    const bool is_head =
        parent->kind >= NODE_CALL && parent->kind <= NODE_MEMBER && node_part(parent, 0) == node;
    const ValueType type = value_type(tree, node);
    return !is_head && type != VALUE_OTHER && type != VALUE_TRUTH;
}

static bool is_comparison(const Tree *tree, const Node *node) {
    return node_is(tree, node, NODE_BINARY, COMPARISONS);
}

static int compare_nearness(const void *first, const void *second, void *place) {
    const int at = ((const Node *)place)->first;
    return abs((*(const Node *const *)first)->first - at) -
           abs((*(const Node *const *)second)->first - at);
}

/* The different Nodes of a sort that could be written at a place, from the nearest on. */
static GPtrArray *pieces_near(const Tree *tree, const Node *place, Suits *suits) {
    enum { FURTHEST = 200 };
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH (Node, node, tree->nodes) {
        if (abs(node->first - place->first) < FURTHEST && is_piece(tree, node) &&
            suits(tree, node) && can_be_written_at(tree, node, place->first)) {
            g_ptr_array_add(all, node);
        }
    }
    g_ptr_array_sort_with_data(all, compare_nearness, (void *)place);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *pieces = g_ptr_array_new();
    FOR_EACH (Node, node, all) {
        if (pieces->len < MOST_PIECES && g_hash_table_add(seen, (char *)node_text(tree, node))) {
            g_ptr_array_add(pieces, node);
        }
    }
    return pieces;
}

void other_expression(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (finder->rarest < SLIP_BORROWED || !is_piece(tree, node) || !is_number(tree, node) ||
        is_changed(tree, node) || node_is(tree, outer_node(node), NODE_PREFIX, "&") ||
        node->parent->kind == NODE_LIST) {
        return;
    }
    const bool is_operand = node->parent->kind >= NODE_PREFIX && node->parent->kind <= NODE_BINARY;
    const Binding outer = is_operand ? node_binding(tree, node->parent) : BINDS_NOTHING;
    g_autoptr(GPtrArray) pieces = pieces_near(tree, node, is_number);
    FOR_EACH (const Node, piece, pieces) {
        /* printf is not told that a whole number has taken a real one's place. */
        const bool misleads_call =
            is_call_to(tree, node->parent, "printf") &&
            (value_type(tree, piece) == VALUE_REAL) != (value_type(tree, node) == VALUE_REAL);
        if (!node_holds(piece, node) && !misleads_call) {
            propose(finder, SLIP_BORROWED, node->first, node->last, "%s",
                    operand_text(tree, piece, MIN(outer + 1, BINDS_PREFIX)));
        }
    }
}

void further_condition(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *test = node_condition(node);
    if (finder->rarest < SLIP_BORROWED || test == NULL || test->kind == NODE_NOTHING) {
        return;
    }
    g_autoptr(GPtrArray) pieces = pieces_near(tree, test, is_comparison);
    FOR_EACH (const Node, piece, pieces) {
        if (node_holds(test, piece)) {
            continue;
        }
        const char *text = node_text(tree, piece);
        propose(finder, SLIP_BORROWED, test->first, test->last, "%s && %s", text,
                operand_text(tree, test, BINDS_AND));
        propose(finder, SLIP_BORROWED, test->first, test->last, "%s || %s", text,
                operand_text(tree, test, BINDS_OR));
    }
}
