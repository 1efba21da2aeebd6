/* Mistakes in formulas: a sign, a unit or a constant. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

#include <math.h>

#define PI "3.141592653589793"

/* What is owed is printed for what is left. */
void missing_minus(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const ValueType type = value_type(tree, node);
    if (variable_of(tree, node) != NULL && (type == VALUE_WHOLE || type == VALUE_REAL) &&
        (is_call_to(tree, node->parent, "printf") || node->parent->kind == NODE_JUMP)) {
        propose(finder, SLIP_REMOTE, node->first, node->last, "-%s", node_text(tree, node));
    }
}

/* An angle in degrees is given to sin or its kin. */
void degrees_for_radians(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    const Node *angle = node_part(call, 1);
    if (is_call_to(tree, call, "sin cos tan") && angle != NULL && angle->kind != NODE_NOTHING) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_POSSIBLE, angle->first, angle->last, "%s * " PI " / 180",
                operand_text(tree, angle, BINDS_PRODUCT));
        name_habit(finder, since, "radians");
    }
}

/* A real number is cut down to a whole one, where it should be rounded. */
void missing_rounding(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *outer = node->parent != NULL ? outer_node(node) : NULL;
    const Node *whole = outer != NULL && outer->kind == NODE_CAST ? outer : NULL;
    whole = whole == NULL && outer != NULL ? receiver_of(tree, node) : whole;
    if (whole != NULL && node->kind != NODE_BRACKETS && value_type(tree, whole) == VALUE_WHOLE &&
        value_type(tree, node) == VALUE_REAL) {
        propose_suffix(finder, SLIP_REMOTE, node, BINDS_SUM, "+ 0.5");
    }
}

/* 3.14, or a macro of that name, where more digits show in the answer. */
void rough_pi(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const char *text =
        node->kind == NODE_LITERAL || node->kind == NODE_NAME ? node_text(tree, node) : "";
    if (fabs(g_ascii_strtod(text, NULL) - G_PI) < 0.05 ||
        (g_ascii_strcasecmp(text, "pi") == 0 && variable_of(tree, node) == NULL)) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_POSSIBLE, node->first, node->last, PI);
        name_habit(finder, since, "pi");
    }
}

/* A length or an area that comes out negative. */
void missing_magnitude(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node->parent == NULL) {
        return;
    }
    const bool is_kept = receiver_of(tree, node) != NULL || node->parent->kind == NODE_JUMP ||
                         is_call_to(tree, node->parent, "printf");
    if (node_is(tree, node, NODE_BINARY, is_kept ? "- * /" : "-") &&
        node->parent->kind != NODE_INDEX) {
        propose(finder, SLIP_REMOTE, node->first, node->last, "%s(%s)",
                value_type(tree, node) == VALUE_WHOLE ? "abs" : "fabs", node_text(tree, node));
    }
}

/* A length is held against the square of one. */
void missing_square(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (finder->suspect->has_square && variable_of(tree, node) != NULL &&
        node_is(tree, node->parent, NODE_BINARY, "+ - " COMPARISONS)) {
        propose(finder, SLIP_REMOTE, node->first, node->last, "%s * %s", node_text(tree, node),
                node_text(tree, node));
    }
}

/* A rate is taken for a percentage, or the reverse. */
void missing_percent(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (value_type(tree, node) == VALUE_REAL && node_binding(tree, node->parent) != BINDS_PRODUCT &&
        !node_has_word(tree, tree->body, "100 100.0 0.01")) {
        propose_suffix(finder, SLIP_REMOTE, node, BINDS_PRODUCT,
                       node_is(tree, node, NODE_BINARY, "*") ? "/ 100" : "* 100");
    }
}

/* All the minutes are taken, or all the tens, and not those that the larger unit leaves. */
void missing_remainder(const Finder *finder, const Node *node) {
    gint64 unit = 0;
    if (value_type(finder->tree, node) == VALUE_WHOLE &&
        node_binding(finder->tree, node->parent) != BINDS_PRODUCT &&
        is_whole_number(finder->tree, node_part(node, 1), &unit) && unit > 1) {
        g_autofree char *remainder =
            g_strconcat("% ", node_text(finder->tree, node_part(node, 1)), NULL);
        propose_suffix(finder, SLIP_POSSIBLE, node, BINDS_PRODUCT, remainder);
    }
}

/* A digit is added to a number, where it should be appended. */
void missing_shift(const Finder *finder, const Node *sum) {
    const Tree *tree = finder->tree;
    const Node *number = node_part(sum, 0);
    if (number->kind != NODE_LITERAL && node_has_word(tree, tree->body, "10 '0'")) {
        const bool is_assigned = node_is(tree, sum, NODE_BINARY, "+=");
        propose(finder, SLIP_RARE, number->first, sum->sign, "%s%s%s * 10 +",
                is_assigned ? node_text(tree, number) : "", is_assigned ? " = " : "",
                operand_text(tree, number, BINDS_PRODUCT));
    }
}

/* A digit is stored as a character, or a character is added as a digit, with no '0' between. */
void digit_for_character(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node->kind >= NODE_LIST || node_has_word(tree, node->parent, "'0' 48")) {
        return;
    }
    const Node *receiver = receiver_of(tree, node);
    if (node_is(tree, node, NODE_BINARY, "%") && receiver != NULL &&
        has_type(tree, receiver, "char")) {
        propose_suffix(finder, SLIP_COMMON, node, BINDS_SUM, "+ '0'");
    } else if (has_type(tree, node, "char") && node_is(tree, node->parent, NODE_BINARY, "+ +=") &&
               node_part(node->parent, 1) == node) {
        propose_suffix(finder, SLIP_COMMON, node, BINDS_SUM, "- '0'");
    }
}
