/* Mistakes in conditions. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

#define ORDERS "< <= > >="

static bool is_tested(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    return node_condition(parent) == node || node_is(tree, parent, NODE_BINARY, "&& ||") ||
           node_is(tree, parent, NODE_PREFIX, "!") ||
           (parent->kind == NODE_BRACKETS && is_tested(tree, parent));
}

/* The last of the conditions that && or || joins, or the only one. */
static const Node *last_condition(const Tree *tree, const Node *node) {
    return without_brackets(node_is(tree, node, NODE_BINARY, "&& ||") ? node_part(node, 1) : node);
}

/* c == 'a' || 'b' */
void bare_alternative(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *right = without_brackets(node_part(node, 1));
    const Node *list = node_part(node, 0);
    while (node_binding(tree, list) == node_binding(tree, node) &&
           is_constant_node(tree, node_part(list, 1))) {
        list = node_part(list, 0);
    }
    const Node *previous = last_condition(tree, list);
    const bool is_or = node_is(tree, node, NODE_BINARY, "||");
    if (!node_is(tree, previous, NODE_BINARY, "== !=") || value_type(tree, right) == VALUE_TRUTH ||
        (right->kind != NODE_NAME && right->kind != NODE_LITERAL)) {
        return;
    }
    propose(finder, SLIP_GLARING, right->first, right->last, "%s %s",
            tree_text(tree, previous->first, previous->sign), node_text(tree, right));
    if (previous == without_brackets(node_part(node, 0)) &&
        node_is(tree, previous, NODE_BINARY, is_or ? "==" : "!=") &&
        is_constant_node(tree, right) && is_constant_node(tree, node_part(previous, 1))) {
        explain(finder, right,
                MESSAGE(MSG_BARE_ALTERNATIVE, node_text(tree, right), is_or ? "||" : "&&",
                        node_text(tree, node_part(previous, 0))));
    }
}

/* Names are believed: bMin is below bMax. */
static bool is_below(const Tree *tree, const Node *low, const Node *high) {
    gint64 small = 0;
    gint64 large = 0;
    if (is_whole_number(tree, low, &small) && is_whole_number(tree, high, &large)) {
        return small < large;
    }
    return g_regex_match_simple("^\\w*(min|low)\\w*$|^[01]$", node_text(tree, low),
                                G_REGEX_CASELESS, 0) &&
           g_regex_match_simple("^\\w*(max|high|upper)\\w*$", node_text(tree, high),
                                G_REGEX_CASELESS, 0);
}

/* Whether two comparisons of one thing say that it is too low and too high, or two things at once.
 * With `negated`, whether their opposites do. */
static bool exclude_each_other(const Tree *tree, const Node *a, const Node *b, bool negated) {
    const char *equal = negated ? "!=" : "==";
    if (node_is(tree, a, NODE_BINARY, equal) && node_is(tree, b, NODE_BINARY, equal)) {
        return is_constant_node(tree, node_part(a, 1)) && is_constant_node(tree, node_part(b, 1)) &&
               node_text(tree, node_part(a, 1)) != node_text(tree, node_part(b, 1));
    }
    return node_is(tree, a, NODE_BINARY, negated ? "> >=" : "< <=") &&
           node_is(tree, b, NODE_BINARY, negated ? "< <=" : "> >=") &&
           is_below(tree, node_part(a, 1), node_part(b, 1));
}

/* The tree keeps each text once, so equal texts have one address. */
void impossible_test(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const bool is_or = node_is(tree, node, NODE_BINARY, "||");
    const Node *left = without_brackets(node_part(node, 0));
    const Node *right = without_brackets(node_part(node, 1));
    if (left->kind != NODE_BINARY || right->kind != NODE_BINARY) {
        return;
    }
    const char *subject = node_text(tree, node_part(left, 0));
    if (subject == node_text(tree, node_part(right, 0)) &&
        !g_regex_match_simple("\\(|\\+\\+|--", subject, 0, 0) &&
        (exclude_each_other(tree, left, right, is_or) ||
         exclude_each_other(tree, right, left, is_or))) {
        explain(finder, node, MESSAGE(is_or ? MSG_ALWAYS_EITHER : MSG_NEVER_BOTH, subject));
    }
}

/* A cell is read before its index is checked: the first condition belongs last. */
void conditions_out_of_order(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node_binding(tree, node->parent) == node_binding(tree, node)) {
        return;
    }
    const Node *first = node_part(node, 0);
    while (node_binding(tree, first) == node_binding(tree, node)) {
        first = node_part(first, 0);
    }
    const bool looks_first = strpbrk(node_text(tree, first), "[(") != NULL ||
                             strstr(node_text(tree, first), "->") != NULL;
    propose(finder, looks_first ? SLIP_COMMON : SLIP_POSSIBLE, node->first, node->last, "%s %s %s",
            tree_text(tree, first->last + 2, node->last), tree_text(tree, node->sign, node->sign),
            node_text(tree, first));
}

/* a < x < b */
void chained_comparison(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *left = node_part(node, 0);
    if (!node_is(tree, left, NODE_BINARY, COMPARISONS)) {
        return;
    }
    const Node *middle = node_part(left, 1);
    const bool is_tight =
        tree_token(tree, middle->last)->end == tree_token(tree, node->sign)->offset;
    propose(finder, SLIP_GLARING, node->sign, node->sign, "%s&& %s %s", is_tight ? " " : "",
            node_text(tree, middle), tree_text(tree, node->sign, node->sign));
    if (node_is(tree, node, NODE_BINARY, ORDERS) && node_is(tree, left, NODE_BINARY, ORDERS)) {
        explain(finder, node, MESSAGE(MSG_CHAINED_COMPARISON, node_text(tree, node)));
    }
}

void idle_comparison(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node->parent->kind != NODE_SIMPLE || node_part(node, 0)->kind == NODE_NOTHING ||
        !is_terminated(tree, node->parent)) {
        return;
    }
    propose_words(finder, SLIP_GLARING, node->sign, "=");
    if (node_is(tree, node, NODE_BINARY, "==")) {
        explain(finder, node, MESSAGE(MSG_IDLE_COMPARISON, node_text(tree, node)));
    }
}

void assignment_in_test(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (!is_tested(tree, node)) {
        return;
    }
    propose_words(finder, SLIP_GLARING, node->sign, "==");
    const Node *value = node_part(node, 1);
    if (node_condition(node->parent) == node && node_part(node, 0)->kind != NODE_BINARY &&
        (value->kind == NODE_LITERAL || value->kind == NODE_NAME)) {
        explain(finder, node,
                MESSAGE(MSG_ASSIGNS_IN_TEST, node_text(tree, node),
                        node_text(tree, node_part(node, 0))));
    }
}

void signed_difference(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    FOR_EACH (const Node, side, node->parts) {
        if (value_type(tree, side) == VALUE_REAL && side->kind != NODE_LITERAL) {
            propose(finder, SLIP_COMMON, side->first, side->last, "fabs(%s)",
                    node_text(tree, without_brackets(side)));
        }
    }
}

/* A comparison is negated by another operator, and true by false. */
void missing_negation(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const bool is_plain =
        node->kind < NODE_DECLARATOR && node->kind != NODE_BRACKETS && node->kind != NODE_LITERAL &&
        !node_is(tree, node, NODE_NAME, "true false") &&
        !node_is(tree, node, NODE_BINARY, COMPARISONS) && !node_is(tree, node, NODE_PREFIX, "!");
    if (is_plain &&
        (is_tested(tree, node) || (node->parent->kind == NODE_JUMP &&
                                   (result_type(tree) == VALUE_TRUTH ||
                                    is_call_to(tree, node, "strcmp strncmp strcasecmp"))))) {
        propose(finder, SLIP_COMMON, node->first, node->last, "!%s",
                operand_text(tree, node, BINDS_PREFIX));
    }
}

/* A pointer that moves, or whose letters are read, may well be compared as an address. */
static bool is_whole_string(const Tree *tree, const Node *node) {
    const bool is_cell = node->kind == NODE_INDEX;
    const Variable *variable = variable_of(tree, is_cell ? node_part(node, 0) : node);
    if (variable == NULL || !g_str_has_prefix(variable->type, "char") ||
        variable->depth != 1 + is_cell || !(is_array(variable) || variable->scope == NULL)) {
        return false;
    }
    FOR_EACH (const Node, use, tree->nodes) {
        if (!is_cell && use->kind == NODE_NAME && variable_of(tree, use) == variable &&
            (is_changed(tree, use) || use->parent->kind == NODE_INDEX ||
             use->parent->kind == NODE_PREFIX)) {
            return false;
        }
    }
    return true;
}

static const Node *find_call(const Tree *tree, const Node *within, const char *names) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node_holds(within, node) && is_call_to(tree, node, names)) {
            return node;
        }
    }
    return NULL;
}

static bool may_be_string(const Tree *tree, const Node *node) {
    while (node_is(tree, node, NODE_BINARY, "+")) { /* Its tail. */
        node = node_part(node, 0);
    }
    int depth = 0;
    const Variable *variable = variable_of(tree, array_of_cell(tree, node, &depth));
    return variable != NULL ? g_str_equal(variable->type, "char") && variable->depth == depth + 1
           : node->kind == NODE_LITERAL ? tree_token(tree, node->sign)->kind == TOKEN_STRING
                                        : false;
}

void strings_compared(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    int strings = 0;
    int members = 0;
    bool has_literal = false;
    FOR_EACH (const Node, side, node->parts) {
        has_literal |=
            side->kind == NODE_LITERAL && tree_token(tree, side->sign)->kind == TOKEN_STRING;
        strings += is_whole_string(tree, side);
        members += side->kind == NODE_MEMBER;
    }
    const Node *left = node_part(node, 0);
    if (node->parent->kind == NODE_SIMPLE) {
        return;
    }
    const int sure = may_be_string(tree, left) + may_be_string(tree, node_part(node, 1));
    if (sure > 0 && sure + members == 2) {
        propose(finder, has_literal ? SLIP_GLARING : SLIP_COMMON, node->first, node->last,
                "strcmp(%s, %s) %s 0", node_text(tree, left), node_text(tree, node_part(node, 1)),
                tree_token(tree, node->sign)->text);
    }
    if ((has_literal && value_type(tree, left) != VALUE_WHOLE) ||
        (strings > 0 && strings + members == 2 &&
         find_call(tree, tree->body, "strcmp strncmp strcasecmp memcmp") == NULL)) {
        explain(finder, node, MESSAGE(MSG_STRINGS_COMPARED, tree_token(tree, node->sign)->text));
    }
}

/* x && (1 << i), where the bits are meant. */
void logic_for_bits(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    for (guint side = 0; side < 2; side++) {
        const Node *operand = without_brackets(node_part(node, side));
        if (operand->kind == NODE_LITERAL || node_is(tree, operand, NODE_BINARY, "<< >>")) {
            propose(finder, SLIP_COMMON, node->sign, node->sign, "%c",
                    *tree_token(tree, node->sign)->text);
        }
    }
}
