/* Slips in how values are combined: operators, brackets, casts and calls. */
#include "base/list.h"
#include "mend/slip_rules.h"

#define COMPARISONS "== != < <= > >="

/* ---- One word for another ---- */

static const struct {
    NodeKind kind;
    const char *word;
    const char *others[SLIP_RARE + 1]; /* By Likelihood. */
} CONFUSIONS[] = {
    {NODE_BINARY, "<", {"", "<= >", ">= != =="}},
    {NODE_BINARY, "<=", {"", "< >=", "> =="}},
    {NODE_BINARY, ">", {"", ">= <", "<= != =="}},
    {NODE_BINARY, ">=", {"", "> <=", "< =="}},
    {NODE_BINARY, "==", {"", "!=", "<= >=", "< >"}},
    {NODE_BINARY, "!=", {"", "==", "< >", "<= >="}},
    {NODE_BINARY, "&&", {"", "||"}},
    {NODE_BINARY, "||", {"", "&&", "!="}},
    {NODE_BINARY, "&", {"", "&&", "| ^"}},
    {NODE_BINARY, "|", {"", "^", "& ||"}},
    {NODE_BINARY, "^", {"", "", "| &"}},
    {NODE_BINARY, "<<", {"", ">>"}},
    {NODE_BINARY, ">>", {"", "<<"}},
    {NODE_BINARY, "+", {"", "-", "* ^"}},
    {NODE_BINARY, "-", {"", "+", "", "/"}},
    {NODE_BINARY, "*", {"", "", "+ /"}},
    {NODE_BINARY, "/", {"", "%", "*"}},
    {NODE_BINARY, "%", {"", "/"}},
    {NODE_BINARY, "=", {"", "", "+= -=", "*="}},
    {NODE_BINARY, "+=", {"", "-= =", "*= ^="}},
    {NODE_BINARY, "-=", {"", "+= ="}},
    {NODE_BINARY, "*=", {"", "", "+= /= ="}},
    {NODE_BINARY, "/=", {"", "", "*= %="}},
    {NODE_BINARY, "%=", {"", "/="}},
    {NODE_BINARY, "|=", {"", "^= &="}},
    {NODE_BINARY, "&=", {"", "^= |="}},
    {NODE_BINARY, ",", {"", "&&"}},
    {NODE_PREFIX, "~", {"", "!"}},
    {NODE_PREFIX, "++", {"", "--"}},
    {NODE_PREFIX, "--", {"", "++"}},
    {NODE_POSTFIX, "++", {"", "--"}},
    {NODE_POSTFIX, "--", {"", "++"}},
    {NODE_NAME, "true", {"", "false"}},
    {NODE_NAME, "false", {"", "true"}},
    {NODE_NAME, "EXIT_SUCCESS", {"", "EXIT_FAILURE"}},
    {NODE_NAME, "EXIT_FAILURE", {"", "EXIT_SUCCESS"}},
    {NODE_NAME, "abs", {"fabs"}},
    {NODE_NAME, "labs", {"fabs"}},
    {NODE_NAME, "fabsf", {"", "fabs"}},
    {NODE_NAME, "floor", {"", "ceil round"}},
    {NODE_NAME, "ceil", {"", "floor round"}},
    {NODE_NAME, "round", {"", "floor ceil"}},
    {NODE_JUMP, "break", {"", "continue"}},
    {NODE_JUMP, "continue", {"", "break"}},
    {NODE_IF, "if", {"", "while"}},
    {NODE_WHILE, "while", {"", "", "if"}},
};

static void confuse_word(const Proposer *proposer, const Node *node) {
    const bool has_else = node->kind == NODE_IF && node_part(node, 2) != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CONFUSIONS) && !has_else; i++) {
        if (node_is(proposer->tree, node, CONFUSIONS[i].kind, CONFUSIONS[i].word)) {
            for (Likelihood rank = 0; rank <= SLIP_RARE && CONFUSIONS[i].others[rank]; rank++) {
                propose_words(proposer, rank, node->sign, CONFUSIONS[i].others[rank]);
            }
        }
    }
}

/* ---- Conditions ---- */

static const Node *within_brackets(const Node *node) {
    return node->kind == NODE_BRACKETS ? within_brackets(node_part(node, 0)) : node;
}

static bool is_tested(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    return node_condition(parent) == node || node_is(tree, parent, NODE_BINARY, "&& ||") ||
           node_is(tree, parent, NODE_PREFIX, "!") ||
           (parent->kind == NODE_BRACKETS && is_tested(tree, parent));
}

/* The last of the conditions that && or || joins, or the only one. */
static const Node *last_condition(const Tree *tree, const Node *node) {
    return within_brackets(node_is(tree, node, NODE_BINARY, "&& ||") ? node_part(node, 1) : node);
}

static void mend_logic(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *left = node_part(node, 0);
    const Node *right = node_part(node, 1);
    const Node *previous = last_condition(tree, left);
    if (node_is(tree, previous, NODE_BINARY, "== !=") && value_type(tree, right) != VALUE_TRUTH &&
        (right->kind == NODE_NAME || right->kind == NODE_LITERAL)) { /* c == 'a' || 'b' */
        propose(proposer, SLIP_GLARING, right->first, right->last, "%s %s",
                tree_text(tree, previous->first, previous->sign), node_text(tree, right));
    }
    /* A cell is read before its index is checked: the first condition belongs last. */
    if (node_binding(tree, node->parent) != node_binding(tree, node)) {
        const Node *first = left;
        while (node_binding(tree, first) == node_binding(tree, node)) {
            first = node_part(first, 0);
        }
        const bool looks_first = strpbrk(node_text(tree, first), "[(") != NULL;
        propose(proposer, looks_first ? SLIP_COMMON : SLIP_POSSIBLE, node->first, node->last,
                "%s %s %s", tree_text(tree, first->last + 2, node->last),
                tree_text(tree, node->sign, node->sign), node_text(tree, first));
    }
}

static void mend_comparison(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *left = node_part(node, 0);
    if (node_is(tree, left, NODE_BINARY, COMPARISONS)) { /* a < x < b */
        const Node *middle = node_part(left, 1);
        propose(proposer, SLIP_GLARING, node->sign, node->sign, "%s&& %s %s",
                tree_token(tree, middle->last)->end == tree_token(tree, node->sign)->offset ? " "
                                                                                            : "",
                node_text(tree, middle), tree_text(tree, node->sign, node->sign));
    }
    if (node->parent->kind == NODE_SIMPLE) {
        propose_words(proposer, SLIP_GLARING, node->sign, "=");
    }
    FOR_EACH (const Node, side, node->parts) {
        if (value_type(tree, side) == VALUE_REAL && side->kind != NODE_LITERAL) {
            propose(proposer, SLIP_COMMON, side->first, side->last, "fabs(%s)",
                    node_text(tree, within_brackets(side)));
        }
    }
}

static void mend_assignment(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *left = node_part(node, 0);
    const Variable *variable = variable_of(tree, left);
    if (is_tested(tree, node)) {
        propose_words(proposer, SLIP_GLARING, node->sign, "==");
    }
    if (token_among(tree_token(tree, node->sign + 1), "+ -")) { /* x =+ 1 */
        propose(proposer, SLIP_COMMON, node->sign, node->sign + 1,
                "%s=", tree_token(tree, node->sign + 1)->text);
    }
    if (variable != NULL && variable->scope == NULL && variable->depth == 1) {
        propose(proposer, SLIP_GLARING, left->first, left->last, "*%s", variable->name);
    }
}

/* A comparison is negated by another operator, and true by false. */
static void supply_negation(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const bool is_plain =
        node->kind < NODE_DECLARATOR && node->kind != NODE_BRACKETS && node->kind != NODE_LITERAL &&
        !node_is(tree, node, NODE_NAME, "true false") &&
        !node_is(tree, node, NODE_BINARY, COMPARISONS) && !node_is(tree, node, NODE_PREFIX, "!");
    if (is_plain && (is_tested(tree, node) ||
                     (node->parent->kind == NODE_JUMP && result_type(tree) == VALUE_TRUTH))) {
        propose(proposer, SLIP_COMMON, node->first, node->last, "!%s",
                operand_text(tree, node, BINDS_PREFIX));
    }
}

/* ---- Arithmetic ---- */

static void mend_division(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *left = node_part(node, 0);
    const Node *right = node_part(node, 1);
    if (value_type(tree, node) == VALUE_REAL) {
        return;
    }
    if (right->kind == NODE_LITERAL) {
        propose(proposer, left->kind == NODE_LITERAL ? SLIP_GLARING : SLIP_COMMON, right->first,
                right->last, "%s.0", node_text(tree, right));
    } else {
        propose(proposer, SLIP_COMMON, right->first, right->last, "(double)%s",
                node_text(tree, right));
    }
}

/* ^ is not a power. It binds loosely, so its operands are the ones that stand next to it. */
static void mend_power(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *base = node_part(node, 0);
    const Node *exponent = node_part(node, 1);
    while (base->kind == NODE_BINARY) {
        base = node_part(base, 1);
    }
    while (exponent->kind == NODE_BINARY) {
        exponent = node_part(exponent, 0);
    }
    if (node_is(tree, base, NODE_LITERAL, "2")) {
        propose(proposer, SLIP_GLARING, base->first, exponent->last, "(1 << %s)",
                node_text(tree, exponent));
    } else if (node_is(tree, exponent, NODE_LITERAL, "2")) {
        propose(proposer, SLIP_GLARING, base->first, exponent->last, "(%s * %s)",
                node_text(tree, base), node_text(tree, base));
    }
}

/* Brackets that make one of a node's operands wait for its neighbour: a + b / 2 is (a + b) / 2. */
static void regroup(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *left = node_part(node, 0);
    const Node *right = node_part(node, 1);
    const Binding binding = node_binding(tree, node);
    const Binding ceiling = binding <= BINDS_AND ? BINDS_AND : BINDS_PRODUCT;
    if (binding < BINDS_OR || node_is(tree, node, NODE_BINARY, COMPARISONS)) {
        return;
    }
    if (node_binding(tree, right) <= ceiling) {
        const int last = node_part(right, 0)->last;
        propose(proposer, SLIP_COMMON, node->first, last, "(%s)",
                tree_text(tree, node->first, last));
    }
    if (node_binding(tree, left) <= ceiling &&
        (node_binding(tree, left) > binding || node_is(tree, left, NODE_BINARY, "- / %"))) {
        const int first = node_part(left, 1)->first;
        propose(proposer, SLIP_COMMON, first, node->last, "(%s)",
                tree_text(tree, first, node->last));
    }
}

static void mend_binary(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Token *sign = tree_token(tree, node->sign);
    regroup(proposer, node);
    if (token_among(sign, "- / % << >>")) {
        propose_exchange(proposer, SLIP_COMMON, node_part(node, 0), node_part(node, 1));
    }
    if (token_among(sign, "&& ||")) {
        mend_logic(proposer, node);
    } else if (token_among(sign, COMPARISONS)) {
        mend_comparison(proposer, node);
    } else if (token_is(sign, "=")) {
        mend_assignment(proposer, node);
        if (node_part(node, 1)->kind == NODE_NAME && variable_of(tree, node_part(node, 1))) {
            propose_exchange(proposer, SLIP_POSSIBLE, node_part(node, 0), node_part(node, 1));
        }
    } else if (token_is(sign, "/")) {
        mend_division(proposer, node);
    } else if (token_is(sign, "^")) {
        mend_power(proposer, node);
    } else if (token_among(sign, "+ -") && node_is(tree, node_part(node, 1), NODE_LITERAL, "1")) {
        propose(proposer, SLIP_COMMON, node_part(node, 0)->last, node->last, "%s",
                tree_text(tree, node->sign - 1, node->sign - 1));
    }
}

/* (int)r * n for (int)(r * n), and (double)(a / b) for (double)a / b. */
static void mend_cast(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *operand = node_part(node, 0);
    const Node *product = node;
    while (node_binding(tree, product->parent) == BINDS_PRODUCT) {
        product = product->parent;
        propose(proposer, SLIP_GLARING, product->first, product->last, "%s(%s%s%s)",
                tree_text(tree, node->first, node->sign),
                tree_text(tree, product->first, node->first - 1),
                product->first < node->first ? " " : "",
                tree_text(tree, operand->first, product->last));
    }
    if (operand->kind == NODE_BRACKETS) {
        propose(proposer, value_type(tree, node) == VALUE_REAL ? SLIP_GLARING : SLIP_POSSIBLE,
                operand->first, operand->last, "%s", node_text(tree, node_part(operand, 0)));
    }
    propose(proposer, SLIP_POSSIBLE, node->first, node->last, "%s", node_text(tree, operand));
}

static void mend_prefix(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *operand = node_part(node, 0);
    if (node_is(tree, node, NODE_PREFIX, "! -") ||
        (node_is(tree, node, NODE_PREFIX, "&") && value_type(tree, operand) == VALUE_OTHER)) {
        propose(proposer, SLIP_COMMON, node->first, node->last, "%s", node_text(tree, operand));
    }
    if (node_is(tree, node, NODE_PREFIX, "*") && operand->kind == NODE_POSTFIX) { /* *count++ */
        propose(proposer, SLIP_COMMON, node->first, node->last - 1, "(%s)",
                tree_text(tree, node->first, node->last - 1));
    }
}

/* i++ where the value counts: for ++i, or for i + 1. */
static void mend_postfix(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const char *sign = tree_token(tree, node->sign)->text;
    if (node->parent->kind != NODE_SIMPLE && node->parent->kind != NODE_FOR) {
        const char *operand = node_text(tree, node_part(node, 0));
        propose(proposer, SLIP_COMMON, node->first, node->last, "%s%s", sign, operand);
        propose(proposer, SLIP_COMMON, node->first, node->last, "%s %c 1", operand, *sign);
    }
}

/* ---- Calls ---- */

/* malloc counts bytes: its size may lack the sizeof, the count, or be that of the wrong type. */
static void mend_allocation(const Proposer *proposer, const Node *call) {
    const Tree *tree = proposer->tree;
    const Node *size = node_part(call, call->parts->len - 1);
    const Node *receiver = receiver_of(tree, call->parent->kind == NODE_CAST ? call->parent : call);
    const Variable *variable = variable_of(tree, receiver);
    if (receiver == NULL) {
        return;
    }
    g_autofree char *cell =
        variable != NULL && variable->depth == 1
            ? g_strdup_printf("sizeof(%s)", variable->type)
            : g_strdup_printf("sizeof(*%s)",
                              variable != NULL ? variable->name : node_text(tree, receiver));
    g_autofree char *times_cell = g_strconcat("* ", cell, NULL);
    if (strstr(node_text(tree, size), "sizeof") == NULL) {
        propose_suffix(proposer, SLIP_GLARING, size, BINDS_PRODUCT, times_cell);
    }
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_SIZEOF && node->first >= size->first && node->last <= size->last) {
            propose(proposer, SLIP_GLARING, node->first, node->last, "%s", cell);
        }
    }
    if (is_call_to(tree, call, "malloc")) {
        propose(proposer, SLIP_COMMON, call->first, call->sign, "calloc(1, ");
    }
}

static void mend_call(const Proposer *proposer, const Node *call) {
    const Tree *tree = proposer->tree;
    if (is_call_to(tree, call, "malloc calloc realloc")) {
        mend_allocation(proposer, call);
    }
    for (guint i = 1; i < call->parts->len; i++) {
        const Node *argument = node_part(call, i);
        const ValueType sort = value_type(tree, argument);
        if (is_call_to(tree, call, "scanf fscanf sscanf") && sort != VALUE_OTHER) {
            propose(proposer, SLIP_GLARING, argument->first, argument->last, "&%s",
                    node_text(tree, argument));
        }
        const Node *next = node_part(call, i + 1);
        if (next != NULL && (sort == VALUE_OTHER) == (value_type(tree, next) == VALUE_OTHER)) {
            propose_exchange(proposer, SLIP_COMMON, argument, next);
        }
    }
}

void propose_for_operator(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    confuse_word(proposer, node);
    if (node->kind == NODE_BINARY) {
        mend_binary(proposer, node);
    } else if (node->kind == NODE_CAST) {
        mend_cast(proposer, node);
    } else if (node->kind == NODE_PREFIX) {
        mend_prefix(proposer, node);
    } else if (node->kind == NODE_POSTFIX) {
        mend_postfix(proposer, node);
    } else if (node->kind == NODE_CALL) {
        mend_call(proposer, node);
    } else if (node->kind == NODE_INDEX && node_part(node, 0)->kind == NODE_INDEX) {
        propose_exchange(proposer, SLIP_COMMON, node_part(node_part(node, 0), 1),
                         node_part(node, 1));
    } else if (node->kind == NODE_CHOICE) {
        propose_exchange(proposer, SLIP_COMMON, node_part(node, 1), node_part(node, 2));
    } else if (node->kind == NODE_BRACKETS && node_binding(tree, node->parent) >= BINDS_SUM &&
               node->parent->kind == NODE_BINARY) {
        propose(proposer, SLIP_POSSIBLE, node->first, node->last, "%s",
                node_text(tree, node_part(node, 0)));
    }
    supply_negation(proposer, node);
}
