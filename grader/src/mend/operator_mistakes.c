/* Mistakes in how values are combined: operators, brackets, casts and calls. */
#include "base/list.h"
#include "compile/draft.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* ---- One word for another ---- */

static const struct {
    NodeKind kind;
    MessageId hint;
    const char *word;
    const char *others[SLIP_RARE + 1]; /* By Likelihood. */
} CONFUSIONS[] = {
    {NODE_BINARY, MSG_HINT_COMPARISON, "<", {"", "<= >", ">= != =="}},
    {NODE_BINARY, MSG_HINT_COMPARISON, "<=", {"", "< >=", "> =="}},
    {NODE_BINARY, MSG_HINT_COMPARISON, ">", {"", ">= <", "<= != =="}},
    {NODE_BINARY, MSG_HINT_COMPARISON, ">=", {"", "> <=", "< =="}},
    {NODE_BINARY, MSG_HINT_COMPARISON, "==", {"", "!=", "<= >=", "< >"}},
    {NODE_BINARY, MSG_HINT_COMPARISON, "!=", {"", "==", "< >", "<= >="}},
    {NODE_BINARY, MSG_HINT_JOINING, "&&", {"", "||"}},
    {NODE_BINARY, MSG_HINT_JOINING, "||", {"", "&&", "!="}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "&", {"", "&& %", "| ^"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "|", {"", "^", "& ||"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "^", {"", "", "| &"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "<<", {"", ">>"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, ">>", {"", "<<"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "+", {"", "-", "* ^"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "-", {"", "+", "", "/"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "*", {"", "", "+ /"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "/", {"", "%", "*"}},
    {NODE_BINARY, MSG_HINT_OPERATOR, "%", {"", "/"}},
    {NODE_BINARY, MSG_HINT_CHANGE, "=", {"", "", "+= -=", "*="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "+=", {"", "-= =", "*= ^="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "-=", {"", "+= ="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "*=", {"", "", "+= /= ="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "/=", {"", "", "*= %="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "%=", {"", "/="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "|=", {"", "^= &="}},
    {NODE_BINARY, MSG_HINT_CHANGE, "&=", {"", "^= |="}},
    {NODE_BINARY, MSG_HINT_JOINING, ",", {"", "&&"}},
    {NODE_PREFIX, MSG_HINT_YES_NO, "~", {"", "!"}},
    {NODE_PREFIX, MSG_HINT_CHANGE, "++", {"", "--"}},
    {NODE_PREFIX, MSG_HINT_CHANGE, "--", {"", "++"}},
    {NODE_POSTFIX, MSG_HINT_CHANGE, "++", {"", "--"}},
    {NODE_POSTFIX, MSG_HINT_CHANGE, "--", {"", "++"}},
    {NODE_NAME, MSG_HINT_YES_NO, "true", {"", "false"}},
    {NODE_NAME, MSG_HINT_YES_NO, "false", {"", "true"}},
    {NODE_NAME, MSG_HINT_VALUE, "EXIT_SUCCESS", {"", "EXIT_FAILURE"}},
    {NODE_NAME, MSG_HINT_VALUE, "EXIT_FAILURE", {"", "EXIT_SUCCESS"}},
    {NODE_NAME, MSG_HINT_NUMBER_TYPE, "abs", {"fabs"}},
    {NODE_NAME, MSG_HINT_NUMBER_TYPE, "labs", {"fabs"}},
    {NODE_NAME, MSG_HINT_NUMBER_TYPE, "fabsf", {"", "fabs"}},
    {NODE_NAME, MSG_HINT_VALUE, "floor", {"", "ceil round"}},
    {NODE_NAME, MSG_HINT_VALUE, "ceil", {"", "floor round"}},
    {NODE_NAME, MSG_HINT_VALUE, "round", {"", "floor ceil"}},
    {NODE_LITERAL, MSG_HINT_TEXT, "'\\0'", {"", "'\\n'"}},
    {NODE_LITERAL, MSG_HINT_TEXT, "'\\n'", {"", "", "'\\0'"}},
    {NODE_JUMP, MSG_HINT_FLOW, "break", {"", "continue"}},
    {NODE_JUMP, MSG_HINT_FLOW, "continue", {"", "break"}},
    {NODE_IF, MSG_HINT_FLOW, "if", {"", "while"}},
    {NODE_WHILE, MSG_HINT_FLOW, "while", {"", "", "", "if"}},
};

/* Who is wrong about whether a bound belongs to its range, is so in the next loop or the next test.
 * That change is the first that CONFUSIONS has for a comparison. The second turns an order round.
 */
static void name_bound_habit(const Finder *finder, const Node *node, guint since) {
    const Tree *tree = finder->tree;
    if (node_is(tree, node, NODE_BINARY, "< <= > >=") && finder->slips->len > since) {
        ((Slip *)finder->slips->pdata[since])->habit = g_strdup_printf(
            "%s %s", node_is(tree, node, NODE_BINARY, "< >") ? "strict" : "inclusive",
            loop_body(node->parent) != NULL ? "loop" : "test");
        if (loop_body(node->parent) == NULL && finder->slips->len > since + 1 &&
            node_part(node, 1)->kind != NODE_LITERAL) {
            ((Slip *)finder->slips->pdata[since + 1])->habit = g_strdup("order");
        }
    }
}

void confused_word(const Finder *finder, const Node *node) {
    const bool has_else = node->kind == NODE_IF && node_part(node, 2) != NULL;
    /* x += 0 would be a deletion in disguise. */
    const bool clears = node_is(finder->tree, node, NODE_BINARY, "=") &&
                        node_is(finder->tree, node_part(node, 1), NODE_LITERAL, "0");
    for (size_t i = 0; i < G_N_ELEMENTS(CONFUSIONS) && !has_else && !clears; i++) {
        if (node_is(finder->tree, node, CONFUSIONS[i].kind, CONFUSIONS[i].word)) {
            Finder particular = *finder;
            const guint since = finder->slips->len;
            particular.hint = CONFUSIONS[i].hint;
            for (Likelihood rank = 0; rank <= SLIP_RARE && CONFUSIONS[i].others[rank]; rank++) {
                propose_words(&particular, rank, node->sign, CONFUSIONS[i].others[rank]);
            }
            name_bound_habit(finder, node, since);
        }
    }
}

/* x =+ 1 */
void reversed_assignment(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (token_among(tree_token(tree, node->sign + 1), "+ -")) {
        propose(finder, SLIP_COMMON, node->sign, node->sign + 1,
                "%s=", tree_token(tree, node->sign + 1)->text);
    }
}

/* ---- Whole and real numbers ---- */

/* Whether the value of a node is at once taken for a real number. */
static bool becomes_real(const Tree *tree, const Node *node) {
    const Node *outer = outer_node(node);
    if (node_is(tree, outer, NODE_JUMP, "return")) {
        return result_type(tree) == VALUE_REAL;
    }
    if (is_call_to(tree, outer, "pow sqrt ceil round")) {
        return true;
    }
    const bool is_sum = node_is(tree, outer, NODE_BINARY, "+ - * /");
    return ((is_sum || outer->kind == NODE_CAST || outer->kind == NODE_DECLARATOR ||
             node_binding(tree, outer) == BINDS_ASSIGNMENT) &&
            value_type(tree, outer) == VALUE_REAL) ||
           (is_sum && becomes_real(tree, outer));
}

void whole_division(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *left = node_part(node, 0);
    const Node *right = node_part(node, 1);
    const char *text = node_text(tree, node);
    if (value_type(tree, node) == VALUE_REAL) {
        return;
    }
    propose(finder,
            right->kind == NODE_LITERAL && left->kind == NODE_LITERAL ? SLIP_GLARING : SLIP_COMMON,
            right->first, right->last, right->kind == NODE_LITERAL ? "%s.0" : "(double)%s",
            node_text(tree, right));
    gint64 top = 0;
    gint64 bottom = 0;
    if (is_whole_number(tree, left, &top) && is_whole_number(tree, right, &bottom)) {
        if (bottom > 0 && top % bottom != 0 && (top < bottom || becomes_real(tree, node))) {
            explain(finder, node, MESSAGE(MSG_WHOLE_FRACTION, text, DIGITS(top / bottom)));
        }
    } else if (value_type(tree, node) == VALUE_WHOLE && becomes_real(tree, node) &&
               !g_regex_match_simple("\\b\\d+[eE]", text, 0, 0)) {
        explain(finder, node, MESSAGE(MSG_WHOLE_DIVISION, text));
    }
}

/* Two ints are multiplied as ints, however wide the variable that takes their product. */
void narrow_product(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *left = node_part(node, 0);
    if (value_type(tree, node) == VALUE_WHOLE && left->kind != NODE_BINARY &&
        left->kind != NODE_CAST && outer_node(node)->kind != NODE_CAST &&
        (node_has_word(tree, tree->body, "long") || token_is(tree_token(tree, 0), "long"))) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, left->first, left->last, "(long long)%s",
                node_text(tree, left));
        name_habit(finder, since, "wide product");
    }
}

void whole_abs(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *argument = node_part(node, 1);
    if (is_call_to(tree, node, "abs") && argument != NULL &&
        value_type(tree, argument) == VALUE_REAL) {
        explain(finder, node, MESSAGE(MSG_WHOLE_ABS, node_text(tree, argument)));
    }
}

void real_in_integer(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *target = node->kind == NODE_DECLARATOR ? node : node_part(node, 0);
    const Node *value = node_part(node, node->kind != NODE_DECLARATOR);
    const Variable *variable = variable_of(tree, target);
    if (variable != NULL && value_type(tree, target) == VALUE_WHOLE &&
        value_type(tree, value) == VALUE_REAL && result_type(tree) == VALUE_REAL &&
        value->kind == NODE_BINARY) {
        explain(finder, target, MESSAGE(MSG_REAL_IN_INTEGER, variable->name));
    }
}

static bool returns_real(const Evidence *evidence, const char *name) {
    const GPtrArray *const both[] = {evidence->copies, evidence->given};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        FOR_EACH (const Copy, copy, both[i]) {
            FOR_EACH (const Item, item, copy->source->items) {
                const Name *declared = item_declares(item, name);
                if (declared != NULL) {
                    return token_among(source_token(copy->source, declared->token - 1),
                                       "double float");
                }
            }
        }
    }
    return false;
}

/* (int)r * n for (int)(r * n), and (double)(a / b) for (double)a / b. */
void misplaced_cast(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *operand = node_part(node, 0);
    const Node *product = node;
    while (node_binding(tree, product->parent) == BINDS_PRODUCT) {
        product = product->parent;
        propose(finder, SLIP_GLARING, product->first, product->last, "%s(%s%s%s)",
                tree_text(tree, node->first, node->sign),
                tree_text(tree, product->first, node->first - 1),
                product->first < node->first ? " " : "",
                tree_text(tree, operand->first, product->last));
    }
    /* A function of nothing that returns a real number draws one below 1. */
    if (finder->evidence != NULL && value_type(tree, node) == VALUE_WHOLE &&
        node_is(tree, node->parent, NODE_BINARY, "*") && operand->kind == NODE_CALL &&
        operand->parts->len == 1 &&
        returns_real(finder->evidence, node_text(tree, node_part(operand, 0)))) {
        explain(finder, node, MESSAGE(MSG_EARLY_CAST, node_text(tree, operand)));
    }
    if (operand->kind == NODE_BRACKETS) {
        const bool widens = token_is(tree_token(tree, node->first + 1), "long");
        propose(finder,
                value_type(tree, node) == VALUE_REAL ? SLIP_GLARING
                : widens                             ? SLIP_COMMON
                                                     : SLIP_POSSIBLE,
                operand->first, operand->last, "%s", node_text(tree, node_part(operand, 0)));
    }
    propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s", node_text(tree, operand));
}

/* ---- Arithmetic ---- */

static bool is_surely_power(const Tree *tree, const Node *node) {
    const bool is_on_bits = g_regex_match_simple("<<|>>|[&|~%]", node_text(tree, node), 0, 0);
    const bool is_in_a_sum =
        node_part(node, 0)->kind == NODE_BINARY || node_part(node, 1)->kind == NODE_BINARY;
    const bool is_named_so =
        g_regex_match_simple("^(pow|puissance)", item_name(tree->function), G_REGEX_CASELESS, 0);
    return !is_on_bits &&
           (token_among(tree_token(tree, node->sign - 1), "2 10") ||
            token_among(tree_token(tree, node->sign + 1), is_in_a_sum ? "2 3" : "2") ||
            is_named_so || value_type(tree, node) == VALUE_REAL);
}

/* ^ is not a power. It binds loosely, so its operands are the ones that stand next to it. */
void xor_as_power(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *base = node_part(node, 0);
    const Node *exponent = node_part(node, 1);
    while (base->kind == NODE_BINARY) {
        base = node_part(base, 1);
    }
    while (exponent->kind == NODE_BINARY) {
        exponent = node_part(exponent, 0);
    }
    if (node_is(tree, base, NODE_LITERAL, "2")) {
        propose(finder, SLIP_GLARING, base->first, exponent->last, "(1 << %s)",
                node_text(tree, exponent));
    } else if (node_is(tree, exponent, NODE_LITERAL, "2")) {
        propose(finder, SLIP_GLARING, base->first, exponent->last, "(%s * %s)",
                node_text(tree, base), node_text(tree, base));
    }
    if (is_surely_power(tree, node)) {
        explain(finder, node, MESSAGE(MSG_XOR_AS_POWER));
    }
}

/* Brackets that make one of a node's operands wait for its neighbour: a + b / 2 is (a + b) / 2. */
void missing_brackets(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *left = node_part(node, 0);
    const Node *right = node_part(node, 1);
    const Binding binding = node_binding(tree, node);
    const Binding ceiling = binding <= BINDS_AND ? BINDS_AND : BINDS_PRODUCT;
    if (binding < BINDS_OR || binding == BINDS_EQUALITY || binding == BINDS_ORDER) {
        return;
    }
    if (node_binding(tree, right) <= ceiling) {
        const int last = node_part(right, 0)->last;
        propose(finder, SLIP_COMMON, node->first, last, "(%s)", tree_text(tree, node->first, last));
    }
    if (node_binding(tree, left) <= ceiling &&
        (node_binding(tree, left) > binding || node_is(tree, left, NODE_BINARY, "- / %"))) {
        const int first = node_part(left, 1)->first;
        propose(finder, SLIP_COMMON, first, node->last, "(%s)", tree_text(tree, first, node->last));
    }
}

void surplus_brackets(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node->parent->kind == NODE_BINARY && node_binding(tree, node->parent) >= BINDS_SUM) {
        propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s",
                node_text(tree, node_part(node, 0)));
    }
}

void swapped_operands(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *left = node_part(node, 0);
    if (node_is(tree, node, NODE_BINARY, "- / % << >>")) {
        propose_exchange(finder, SLIP_COMMON, left, node_part(node, 1));
    } else if (node_is(tree, node, NODE_BINARY, "=") &&
               variable_of(tree, node_part(node, 1)) != NULL) {
        propose_exchange(finder, SLIP_POSSIBLE, left, node_part(node, 1));
    } else if (node_is(tree, node, NODE_BINARY, "=") && node_part(node, 1)->kind == NODE_INDEX) {
        propose_exchange(finder, SLIP_REMOTE, left, node_part(node, 1));
    } else if (node->kind == NODE_INDEX && left->kind == NODE_INDEX) {
        propose_exchange(finder, SLIP_COMMON, node_part(left, 1), node_part(node, 1));
    } else if (node->kind == NODE_CHOICE) {
        propose_exchange(finder, SLIP_COMMON, node_part(node, 1), node_part(node, 2));
    }
}

void surplus_one(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node_is(tree, node_part(node, 1), NODE_LITERAL, "1")) {
        propose(finder, SLIP_COMMON, node_part(node, 0)->last, node->last, "%s",
                tree_text(tree, node->sign - 1, node->sign - 1));
    }
}

void surplus_prefix(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *operand = node_part(node, 0);
    if (!node_is(tree, node, NODE_PREFIX, "&") || value_type(tree, operand) == VALUE_OTHER) {
        propose(finder, SLIP_COMMON, node->first, node->last, "%s", node_text(tree, operand));
    }
}

/* i++ where the value counts: for ++i, or for i + 1. */
void late_step(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const char *sign = tree_token(tree, node->sign)->text;
    if (node->parent->kind != NODE_SIMPLE && node->parent->kind != NODE_FOR) {
        const char *operand = node_text(tree, node_part(node, 0));
        const Variable *variable = variable_of(tree, node_part(node, 0));
        if (is_call_to(tree, node->parent, item_name(tree->function)) && variable != NULL &&
            variable->scope == NULL) {
            explain(finder, node, MESSAGE(MSG_PASSES_OLD_VALUE, node_text(tree, node), operand));
        }
        propose(finder, SLIP_COMMON, node->first, node->last, "%s%s", sign, operand);
        propose(finder, SLIP_COMMON, node->first, node->last, "%s %c 1", operand, *sign);
    }
}

void surplus_operand(const Finder *finder, const Node *node) {
    FOR_EACH (const Node, kept, node->parts) {
        if (kept->kind != NODE_LITERAL) {
            propose(finder, SLIP_REMOTE, node->first, node->last, "%s",
                    node_text(finder->tree, kept));
        }
    }
}
