/* Classic mistakes in tests, loops and whole functions. */
#include "base/list.h"
#include "diagnosis/classic_rules.h"

#define ORDERS "< <= > >="

/* ---- Tests ---- */

/* A literal, or a name in capitals that is not the function's own. */
static bool is_constant(const Tree *tree, const Node *node) {
    return node->kind == NODE_LITERAL ||
           (node->kind == NODE_NAME && variable_of(tree, node) == NULL &&
            g_regex_match_simple("^[A-Z][A-Z0-9_]*$", node_text(tree, node), 0, 0));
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
        return is_constant(tree, node_part(a, 1)) && is_constant(tree, node_part(b, 1)) &&
               node_text(tree, node_part(a, 1)) != node_text(tree, node_part(b, 1));
    }
    return node_is(tree, a, NODE_BINARY, negated ? "> >=" : "< <=") &&
           node_is(tree, b, NODE_BINARY, negated ? "< <=" : "> >=") &&
           is_below(tree, node_part(a, 1), node_part(b, 1));
}

/* The tree keeps each text once, so equal texts have one address. */
static void look_at_logic(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const bool is_or = node_is(tree, node, NODE_BINARY, "||");
    const Node *left = without_brackets(node_part(node, 0));
    const Node *right = without_brackets(node_part(node, 1));
    if (left->kind != NODE_BINARY) {
        return;
    }
    const char *subject = node_text(tree, node_part(left, 0));
    if (node_is(tree, left, NODE_BINARY, is_or ? "==" : "!=") && is_constant(tree, right) &&
        is_constant(tree, node_part(left, 1))) {
        report_classic(
            reading, right,
            MESSAGE(MSG_BARE_ALTERNATIVE, node_text(tree, right), is_or ? "||" : "&&", subject));
    } else if (right->kind == NODE_BINARY && subject == node_text(tree, node_part(right, 0)) &&
               !g_regex_match_simple("\\(|\\+\\+|--", subject, 0, 0) &&
               (exclude_each_other(tree, left, right, is_or) ||
                exclude_each_other(tree, right, left, is_or))) {
        report_classic(reading, node, MESSAGE(is_or ? MSG_ALWAYS_EITHER : MSG_NEVER_BOTH, subject));
    }
}

static void look_at_condition(const Reading *reading, const Node *condition) {
    const Tree *tree = reading->tree;
    if (!node_is(tree, condition, NODE_BINARY, "=")) {
        return;
    }
    const Node *value = node_part(condition, 1);
    if (value->kind == NODE_LITERAL || value->kind == NODE_NAME) {
        report_classic(reading, condition,
                       MESSAGE(MSG_ASSIGNS_IN_TEST, node_text(tree, condition),
                               node_text(tree, node_part(condition, 0))));
    }
}

/* ---- Statements ---- */

/* A loop may do all its work in its header, so its layout must show that more was meant. */
static void look_at_body(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    const Node *body = node->kind == NODE_IF ? node_part(node, 1) : loop_body(node);
    const Token *keyword = tree_token(tree, node->first);
    const Token *next = tree_token(tree, body->last + 1);
    if (body->first != body->last || !token_is(tree_token(tree, body->first), ";") ||
        tree_token(tree, body->first)->line != tree_token(tree, body->first - 1)->line ||
        next == NULL || token_is(next, "else")) {
        return;
    }
    const bool is_indented =
        keyword->starts_line && next->column > keyword->column && !token_is(next, "}");
    if (node->kind == NODE_IF || token_is(next, "{") || is_indented ||
        is_counting_loop(tree, node)) {
        report_classic(reading, node, MESSAGE(MSG_EMPTY_BODY, keyword->text));
    }
}

/* The return or break that a statement ends in, if every path through it ends in one. */
static const Node *certain_exit(const Tree *tree, const Node *node) {
    if (node->kind == NODE_IF && node_part(node, 2) != NULL) {
        return certain_exit(tree, node_part(node, 2)) ? certain_exit(tree, node_part(node, 1))
                                                      : NULL;
    }
    for (guint i = 0; node->kind == NODE_BLOCK && i < node->parts->len; i++) {
        const Node *exit = certain_exit(tree, node_part(node, i));
        if (exit != NULL) {
            return exit;
        }
    }
    return node_is(tree, node, NODE_JUMP, "return break") ? node : NULL;
}

static bool has_word(const Tree *tree, const Node *node, const char *words) {
    bool has_one = false;
    for (int i = node->first; i <= node->last; i++) {
        has_one |= token_among(tree_token(tree, i), words);
    }
    return has_one;
}

/* A macro may change what it is given, and scanf is meant to. */
static bool may_change_in(const Tree *tree, const Variable *variable, const Node *loop) {
    const Node *start = loop->kind == NODE_FOR ? node_part(loop, 0) : NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind != NODE_NAME || variable_of(tree, use) != variable) {
            continue;
        }
        const Node *outer = outer_node(use);
        const bool is_inside = node_holds(loop, use) && (start == NULL || !node_holds(start, use));
        const bool is_given = is_call_to(tree, outer, "scanf fscanf sscanf") ||
                              (outer->kind == NODE_CALL && is_constant(tree, node_part(outer, 0)));
        if (node_is(tree, outer, NODE_PREFIX, "&") ||
            (is_inside && (is_changed(tree, use) || is_given))) {
            return true;
        }
    }
    return false;
}

static void look_for_endless_loop(const Reading *reading, const Node *loop) {
    const Tree *tree = reading->tree;
    const Node *condition = node_condition(loop);
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    FOR_EACH (const Node, node, tree->nodes) {
        if (!node_holds(condition, node) || node->kind == NODE_NOTHING || is_constant(tree, node) ||
            node_is(tree, node, NODE_NAME, "true false fabs abs")) {
            continue;
        }
        const Variable *variable = variable_of(tree, node);
        if (node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
            node_is(tree, node, NODE_PREFIX, "*") ||
            (node->kind == NODE_NAME && (!variable || may_change_in(tree, variable, loop)))) {
            return;
        }
        if (variable != NULL) {
            names_add(names, variable->name);
        }
    }
    if (names->len > 0 && !has_word(tree, loop, "break return goto exit")) {
        g_autofree char *joined = names_joined(names, " or ");
        report_classic(reading, condition, MESSAGE(MSG_FROZEN_LOOP, joined));
    }
}

static void look_at_loop(const Reading *reading, const Node *loop) {
    const Tree *tree = reading->tree;
    const Node *exit = certain_exit(tree, loop_body(loop));
    if (exit != NULL && loop->kind != NODE_DO && !has_word(tree, loop, "continue goto")) {
        report_classic(reading, exit,
                       MESSAGE(MSG_SINGLE_TURN, DIGITS(node_line(tree, loop)),
                               tree_token(tree, exit->sign)->text));
    } else if (loop_body(loop)->first != loop_body(loop)->last) {
        look_for_endless_loop(reading, loop);
    }
}

void look_at_flow(const Reading *reading, const Node *node) {
    const Tree *tree = reading->tree;
    if (node_is(tree, node, NODE_BINARY, "&& ||")) {
        look_at_logic(reading, node);
    } else if (node_is(tree, node, NODE_BINARY, ORDERS) &&
               node_is(tree, node_part(node, 0), NODE_BINARY, ORDERS)) {
        report_classic(reading, node, MESSAGE(MSG_CHAINED_COMPARISON, node_text(tree, node)));
    }
    if (node_condition(node) != NULL) {
        look_at_condition(reading, node_condition(node));
    }
    if (node->kind == NODE_IF || node->kind == NODE_WHILE || node->kind == NODE_FOR) {
        look_at_body(reading, node);
    }
    if (loop_body(node) != NULL) {
        look_at_loop(reading, node);
    }
}

/* ---- Functions ---- */

/* Whether all its returns give one and the same fixed value, if it has any. */
static bool returns_nothing_new(const Tree *tree) {
    const char *first = NULL;
    FOR_EACH (const Node, node, tree->nodes) {
        if (node_is(tree, node, NODE_JUMP, "return")) {
            const Node *value = without_brackets(node_part(node, 0));
            first = first != NULL ? first : node_text(tree, value);
            if (node_text(tree, value) != first ||
                !(value->kind == NODE_NOTHING || is_constant(tree, value) ||
                  node_is(tree, value, NODE_NAME, "true false"))) {
                return false;
            }
        }
    }
    return true;
}

static const Node *last_printing(const Tree *tree) {
    const Node *last = NULL;
    FOR_EACH (const Node, node, tree->nodes) {
        last = is_call_to(tree, node, "printf puts putchar") ? node : last;
    }
    return last;
}

/* `(void)n;` is left over from the template, and is no use. */
static bool is_used(const Tree *tree, const Variable *parameter) {
    for (int i = tree->body->first; i <= tree->body->last; i++) {
        if (token_is(tree_token(tree, i), parameter->name) &&
            !token_is(tree_token(tree, i - 2), "void")) {
            return true;
        }
    }
    return false;
}

void look_at_function(const Reading *reading) {
    const Tree *tree = reading->tree;
    const char *name = item_name(tree->function);
    if (g_str_equal(name, "main")) {
        return;
    }
    const bool has_result = result_type(tree) != VALUE_OTHER || tree->function->returns_pointer;
    if (has_result && last_printing(tree) != NULL && returns_nothing_new(tree)) {
        report_classic(reading, last_printing(tree), MESSAGE(MSG_PRINTS_RESULT, name));
        return;
    }
    FOR_EACH (const Variable, variable, tree->variables) {
        if (variable->scope == NULL && !is_used(tree, variable)) {
            report_classic(reading, variable->declarator,
                           MESSAGE(MSG_IGNORES_PARAMETER, name, variable->name));
        }
    }
}
