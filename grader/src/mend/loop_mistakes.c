/* Mistakes that make a loop end too soon, or never. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* The return or break that a statement ends in, if every path through it ends in one. */
static const Node *certain_exit(const Tree *tree, const Node *node) {
    if (node->kind == NODE_IF && node_part(node, 2) != NULL) {
        return certain_exit(tree, node_part(node, 1)) ? certain_exit(tree, node_part(node, 2))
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

void single_turn(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *exit = certain_exit(tree, loop_body(node));
    if (exit != NULL && !node_has_word(tree, node, "continue goto")) {
        explain(finder, exit,
                MESSAGE(MSG_SINGLE_TURN, DIGITS(node_line(tree, node)),
                        tree_token(tree, exit->sign)->text));
    }
}

/* A search gives its last answer in an `else`, at the first item that does not match. That belongs
 * after the loop, or after all the loops that hold nothing else. */
void hasty_answer(const Finder *finder, const Node *choice) {
    const Tree *tree = finder->tree;
    const Node *other = node_part(choice, 2);
    if (other == NULL || other->kind == NODE_IF ||
        !node_is(tree, certain_exit(tree, other), NODE_JUMP, "return")) {
        return;
    }
    const int braces = other->kind == NODE_BLOCK;
    for (const Node *loop = outer_statement(choice); loop != NULL && loop_body(loop) != NULL;
         loop = outer_statement(loop)) {
        if (loop->parent->kind == NODE_BLOCK && can_be_written_at(tree, other, loop->last + 1)) {
            propose(finder, SLIP_GLARING, other->first - 1, loop->last, "%s %s",
                    tree_text(tree, other->last + 1, loop->last),
                    tree_text(tree, other->first + braces, other->last - braces));
        }
    }
}

#define SCANNERS "scanf fscanf sscanf"

/* A macro may change what it is given, and scanf is meant to. */
static bool may_change_in(const Tree *tree, const Variable *variable, const Node *loop) {
    const Node *start = loop->kind == NODE_FOR ? node_part(loop, 0) : NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind != NODE_NAME || variable_of(tree, use) != variable) {
            continue;
        }
        const Node *outer = outer_node(use);
        const bool is_inside = node_holds(loop, use) && (start == NULL || !node_holds(start, use));
        const bool is_given =
            is_call_to(tree, outer, SCANNERS) ||
            (outer->kind == NODE_CALL && is_constant_node(tree, node_part(outer, 0)));
        const bool has_address = node_is(tree, outer, NODE_PREFIX, "&");
        if ((has_address && (is_inside || !is_call_to(tree, outer->parent, SCANNERS))) ||
            (is_inside && (is_changed(tree, use) || is_given))) {
            return true;
        }
    }
    return false;
}

static void explain_frozen_test(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *condition = node_condition(loop);
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    FOR_EACH (const Node, node, tree->nodes) {
        if (!node_holds(condition, node) || node->kind == NODE_NOTHING ||
            is_constant_node(tree, node) || node_is(tree, node, NODE_NAME, "true false fabs abs")) {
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
    if (names->len > 0 && loop_body(loop)->first != loop_body(loop)->last &&
        !node_has_word(tree, loop, "break return goto exit")) {
        g_autofree char *joined = names_joined(names, " or ");
        explain(finder, condition, MESSAGE(MSG_FROZEN_LOOP, joined));
    }
}

/* A loop tests a counter that it never moves. */
void frozen_loop(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    if (body == NULL) {
        return;
    }
    explain_frozen_test(finder, loop);
    FOR_EACH (const Node, test, tree->nodes) {
        const bool is_bound = node_is(tree, test, NODE_BINARY, "< <= > >=") &&
                              test->first >= node_condition(loop)->first &&
                              test->last <= node_condition(loop)->last;
        const Variable *counter = is_bound ? variable_of(tree, node_part(test, 0)) : NULL;
        if (counter != NULL && body->kind == NODE_BLOCK && !is_changed_in(tree, counter, loop)) {
            propose(finder, SLIP_COMMON, body->last, body->last, "%s%s; }", counter->name,
                    node_is(tree, test, NODE_BINARY, "< <=") ? "++" : "--");
        }
    }
}

/* A loop takes the last digit of the number that it tests, and never drops it. */
void kept_digit(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Variable *number = variable_of(tree, node_part(node, 0));
    const Node *loop = loop_around(node);
    const Node *body = loop != NULL ? loop_body(loop) : NULL;
    if (number != NULL && body != NULL && body->kind == NODE_BLOCK &&
        node_has_word(tree, node_condition(loop), number->name) &&
        !is_changed_in(tree, number, loop)) {
        propose(finder, SLIP_COMMON, body->last, body->last, "%s /= %s; }", number->name,
                node_text(tree, node_part(node, 1)));
    }
}

/* A loop looks at a node of a list, and never moves on. A link is `next`, or a member that the file
 * declares with a star. */
void kept_node(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    FOR_EACH (const Variable, cursor, tree->variables) {
        if (body->kind != NODE_BLOCK || cursor->depth > 1 || is_changed_in(tree, cursor, loop) ||
            !node_has_word(tree, node_condition(loop), cursor->name)) {
            continue;
        }
        FOR_EACH (const char, member, finder->suspect->members) {
            g_autofree char *use = g_strdup_printf("\\b%s ?->", cursor->name);
            g_autofree char *link = g_strdup_printf("\\* *\\Q%s\\E *;", member);
            if (g_regex_match_simple(use, node_text(tree, loop), G_REGEX_RAW, 0) &&
                (g_str_equal(member, "next") ||
                 g_regex_match_simple(link, tree->source->text, G_REGEX_RAW, 0))) {
                propose(finder, SLIP_COMMON, body->last, body->last, "%s = %s->%s; }", cursor->name,
                        cursor->name, member);
            }
        }
    }
}

/* A loop goes on after it has acted. Where it only sets a flag, stopping changes no answer: that is
 * a requirement of its own, and no slip. */
void missing_break(const Finder *finder, const Node *block) {
    const Tree *tree = finder->tree;
    const Node *loop = loop_around(block);
    bool acts = false;
    FOR_EACH (const Node, statement, block->parts) {
        const Node *action = statement->kind == NODE_SIMPLE ? node_part(statement, 0) : NULL;
        const Node *value = node_is(tree, action, NODE_BINARY, "=") ? node_part(action, 1) : NULL;
        const bool sets_flag = value != NULL && variable_of(tree, node_part(action, 0)) != NULL &&
                               token_among(tree_token(tree, value->first), "true false 0 1");
        const bool counts = action != NULL && variable_of(tree, node_part(action, 0)) != NULL &&
                            (value == NULL || variable_of(tree, node_part(value, 0)) != NULL);
        acts = statement->kind != NODE_JUMP && (acts || (action != NULL && !sets_flag && !counts));
    }
    if (loop != NULL && acts && block->parent->kind == NODE_IF) {
        propose(finder, SLIP_COMMON, block->last, block->last, "break; }");
    }
}

/* The fixed value that a variable was last given before a loop, or NULL. */
static const Node *value_before(const Tree *tree, const Variable *variable, const Node *loop) {
    const Node *value = NULL;
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->parent != NULL && node->last < loop->first && is_constant_node(tree, node) &&
            variable_of(tree, receiver_of(tree, node)) == variable &&
            (value == NULL || node->first > value->first)) {
            value = node;
        }
    }
    return value;
}

/* Whether a variable's last change before a loop is the work of an earlier one. */
static bool is_left_over(const Tree *tree, const Variable *variable, const Node *loop) {
    const Node *last = NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind == NODE_NAME && use->first < loop_body(loop)->first &&
            variable_of(tree, use) == variable && is_changed(tree, use) &&
            !(loop->kind == NODE_FOR && use->first > node_part(loop, 0)->last) &&
            (last == NULL || use->first > last->first)) {
            last = use;
        }
    }
    return last != NULL && loop_around(last) != NULL && !node_holds(loop_around(last), loop);
}

/* A sum, a flag or a counter starts only once, instead of at each turn or for each loop. */
void missing_reset(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    bool has_inner_loop = false;
    FOR_EACH (const Node, node, tree->nodes) {
        has_inner_loop |= body != NULL && node_holds(body, node) && loop_body(node) != NULL;
    }
    FOR_EACH (const Variable, variable, tree->variables) {
        const Node *value = value_before(tree, variable, loop);
        if (body == NULL || value == NULL || !is_in_scope(tree, variable, body->first)) {
            continue;
        }
        if (body->kind == NODE_BLOCK && is_changed_in(tree, variable, body)) {
            const guint since = finder->slips->len;
            propose(finder, has_inner_loop ? SLIP_COMMON : SLIP_REMOTE, body->first, body->first,
                    "{ %s = %s;", variable->name, node_text(tree, value));
            if (has_inner_loop && !is_read_after(tree, variable, loop) &&
                !node_has_word(tree, node_condition(loop), variable->name)) {
                name_habit(finder, since, "reset");
            }
        }
        if (loop->parent->kind == NODE_BLOCK && is_changed_in(tree, variable, loop) &&
            is_left_over(tree, variable, loop)) {
            propose(finder, SLIP_COMMON, loop->first, loop->first, "%s = %s; %s", variable->name,
                    node_text(tree, value), tree_text(tree, loop->first, loop->first));
        }
    }
}

/* A branch uses what the loop has gathered, and does not start it again. */
void kept_after_use(const Finder *finder, const Node *block) {
    const Tree *tree = finder->tree;
    const Node *loop = loop_around(block);
    if (loop == NULL || block->parent->kind != NODE_IF) {
        return;
    }
    FOR_EACH (const Variable, variable, tree->variables) {
        const Node *value = node_has_word(tree, block->parent, variable->name)
                                ? value_before(tree, variable, loop)
                                : NULL;
        if (value != NULL && is_changed_in(tree, variable, loop_body(loop)) &&
            !is_changed_in(tree, variable, block)) {
            const guint since = finder->slips->len;
            propose(finder, SLIP_REMOTE, block->last, block->last, "%s = %s; }", variable->name,
                    node_text(tree, value));
            name_habit(finder, since, "restart %s", variable->name);
        }
    }
}

/* A loop uses a number up, as n /= 10 does, and the code goes on as if it were whole. */
void spent_number(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    FOR_EACH (const Variable, variable, tree->variables) {
        if (loop->parent->kind == NODE_BLOCK &&
            value_type(tree, variable->declarator) == VALUE_WHOLE &&
            is_in_scope(tree, variable, loop->first) &&
            variable_named(tree, "original", loop->last) == NULL &&
            node_has_word(tree, node_condition(loop), variable->name) &&
            is_changed_in(tree, variable, loop) && is_read_after(tree, variable, loop)) {
            const guint since = finder->slips->len;
            g_autofree char *ending = g_strdup_printf(
                "%s %s = original;", tree_text(tree, loop->last, loop->last), variable->name);
            propose(finder, SLIP_POSSIBLE, loop->first, loop->first, "%s original = %s; %s",
                    variable->type, variable->name, tree_text(tree, loop->first, loop->first));
            propose_also(finder, since, loop->last, loop->last, ending);
        }
    }
}

/* a * b comes after a loop that uses both up, as Euclid's does. */
void spent_operands(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Variable *left = variable_of(tree, node_part(node, 0));
    const Variable *right = variable_of(tree, node_part(node, 1));
    FOR_EACH (const Node, loop, tree->body->parts) {
        if (left != NULL && right != NULL && loop_body(loop) != NULL && loop->last < node->first &&
            is_changed_in(tree, left, loop) && is_changed_in(tree, right, loop) &&
            can_be_written_at(tree, node, loop->first) &&
            variable_named(tree, "original", node->first) == NULL) {
            const guint since = finder->slips->len;
            g_autofree char *opening =
                g_strdup_printf("%s %s original = %s;", tree_token(tree, loop->first - 1)->text,
                                left->type, node_text(tree, node));
            propose(finder, SLIP_POSSIBLE, node->first, node->last, "original");
            propose_also(finder, since, loop->first - 1, loop->first - 1, opening);
        }
    }
}

/* The value that a loop gives one of its bounds, if that is just another variable; or NULL. */
static const Node *copy_into(const Tree *tree, const Node *bound, const Node *loop) {
    FOR_EACH (const Node, value, tree->nodes) {
        const Variable *receiver = value->kind == NODE_NAME && node_holds(loop, value)
                                       ? variable_of(tree, receiver_of(tree, value))
                                       : NULL;
        if (receiver != NULL && receiver == variable_of(tree, bound)) {
            return value;
        }
    }
    return NULL;
}

/* A search by halves keeps the middle, on one side or on both, and so may never end. */
void kept_middle(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *test = node_condition(loop);
    if (!node_is(tree, test, NODE_BINARY, "< <=") || !node_has_word(tree, loop, "/ >>")) {
        return;
    }
    const Node *low = copy_into(tree, node_part(test, 0), loop);
    const Node *high = copy_into(tree, node_part(test, 1), loop);
    g_autofree char *below = high != NULL ? g_strconcat(node_text(tree, high), " - 1", NULL) : NULL;
    if (low != NULL && high != NULL && node_is(tree, test, NODE_BINARY, "<=")) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, low->first, low->last, "%s + 1", node_text(tree, low));
        propose_also(finder, since, high->first, high->last, below);
    }
    if (low != NULL) {
        propose_suffix(finder, SLIP_COMMON, low, BINDS_SUM, "+ 1");
    }
    if (high != NULL) {
        propose_suffix(finder, SLIP_COMMON, high, BINDS_SUM, "- 1");
    }
}

/* A value is worked out once, before a loop that changes what it is made of. */
void stale_formula(const Finder *finder, const Node *value) {
    const Tree *tree = finder->tree;
    const Variable *result = variable_of(tree, receiver_of(tree, value));
    if (result == NULL) {
        return;
    }
    FOR_EACH (const Node, loop, tree->nodes) {
        const Node *body = loop->first > value->last ? loop_body(loop) : NULL;
        if (body == NULL || body->kind != NODE_BLOCK || !node_has_word(tree, loop, result->name) ||
            is_changed_in(tree, result, loop) || !is_in_scope(tree, result, body->first)) {
            continue;
        }
        bool is_stale = false;
        FOR_EACH (const Variable, part, tree->variables) {
            is_stale |= node_has_word(tree, value, part->name) && is_changed_in(tree, part, loop);
        }
        if (is_stale && node_has_word(tree, node_condition(loop), result->name)) {
            propose(finder, SLIP_POSSIBLE, body->last, body->last, "%s = %s; }", result->name,
                    node_text(tree, value));
        } else if (is_stale) {
            propose(finder, SLIP_POSSIBLE, body->first, body->first, "{ %s = %s;", result->name,
                    node_text(tree, value));
        }
    }
}

/* An index that the loop never moves. */
void missing_step(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *variable = use->kind == NODE_NAME ? variable_of(tree, use) : NULL;
        if (body != NULL && body->kind == NODE_BLOCK && node_holds(body, use) && variable != NULL &&
            variable->depth == 0 && value_before(tree, variable, loop) != NULL &&
            !is_changed_in(tree, variable, loop)) {
            propose(finder, SLIP_REMOTE, body->last, body->last, "%s++; }", variable->name);
        }
    }
}

/* The last cell of a string that a loop fills, or NULL. */
static const Node *filled_cell(const Tree *tree, const Node *loop) {
    const Node *cell = NULL;
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *array = node->kind == NODE_INDEX && node_holds(loop, node)
                                    ? variable_of(tree, node_part(node, 0))
                                    : NULL;
        if (array != NULL && array->depth == 1 && g_str_equal(array->type, "char") &&
            (is_changed(tree, node) || node_is(tree, outer_node(node), NODE_PREFIX, "&"))) {
            cell = node;
        }
    }
    return cell;
}

/* A string is not ended after the loop that fills it, or a line after the loop that prints it. */
void missing_ending(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const char *end = tree_text(tree, loop->last, loop->last);
    const Node *cell = filled_cell(tree, loop);
    if (loop->parent->kind != NODE_BLOCK) {
        return;
    }
    if (cell != NULL) {
        const Node *index = node_part(cell, 1);
        const Node *test = node_condition(loop);
        index = index->kind == NODE_POSTFIX ? node_part(index, 0) : index;
        index =
            !can_be_written_at(tree, index, loop->last + 1) && node_is(tree, test, NODE_BINARY, "<")
                ? node_part(test, 1)
                : index;
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, loop->last, loop->last, "%s %s[%s] = '\\0';", end,
                node_text(tree, node_part(cell, 0)), node_text(tree, index));
        name_habit(finder, since, "terminator");
    }
    if (loop->parent != tree->body && node_has_word(tree, loop, "printf putchar")) {
        propose(finder, SLIP_REMOTE, loop->last, loop->last, "%s printf(\"\\n\");", end);
    }
}

static void repeat_after(const Finder *finder, const Node *loop, const Node *statement) {
    const Tree *tree = finder->tree;
    if (can_be_written_at(tree, statement, loop->last + 1) &&
        !node_has_word(tree, statement, "break continue scanf getchar")) {
        propose(finder, SLIP_POSSIBLE, loop->last, loop->last, "%s %s",
                tree_text(tree, loop->last, loop->last), node_text(tree, statement));
    }
}

/* A word or a run is dealt with where the next begins, and so the last never is. That is the first
 * statement of a branch which then starts afresh, or the whole branch. */
void forgotten_last_group(const Finder *finder, const Node *branch) {
    const Tree *tree = finder->tree;
    const Node *loop = loop_around(branch);
    const Node *last = branch->parts->len > 1 ? node_part(branch, branch->parts->len - 1) : NULL;
    if (loop == NULL || loop->parent->kind != NODE_BLOCK || branch->parent->kind != NODE_IF ||
        last == NULL || last->kind != NODE_SIMPLE ||
        !node_is(tree, node_part(last, 0), NODE_BINARY, "=")) {
        return;
    }
    repeat_after(finder, loop, node_part(branch, 0));
    if (branch->parts->len > 2) {
        repeat_after(finder, loop, branch);
    }
}

/* The first comparison in a condition that has this variable on its left, or NULL. */
static const Node *bound_in(const Tree *tree, const Node *test, const Variable *variable) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (test != NULL && node_holds(test, node) &&
            node_is(tree, node, NODE_BINARY, "< <= > >=") &&
            variable_of(tree, node_part(node, 0)) == variable) {
            return node;
        }
    }
    return NULL;
}

/* while (t[i] > x) i--; runs off the array. Its bound is that of a loop around it, or else 0. */
void unbounded_scan(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *test = node_condition(loop);
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *index =
            use->kind == NODE_NAME && node_holds(test, use) ? variable_of(tree, use) : NULL;
        if (index == NULL || index->depth > 0 || strpbrk(node_text(tree, test), "[*") == NULL ||
            !is_changed_in(tree, index, loop) || bound_in(tree, test, index) != NULL) {
            continue;
        }
        const Node *bound = NULL;
        for (const Node *outer = loop->parent; outer && !bound; outer = outer->parent) {
            bound = bound_in(tree, node_condition(outer), index);
        }
        const guint since = finder->slips->len;
        g_autofree char *lowest = g_strconcat(index->name, " >= 0", NULL);
        if (bound != NULL || node_has_word(tree, loop, "-- -= -")) {
            propose(finder, SLIP_COMMON, test->first, test->last, "%s && %s",
                    bound != NULL ? node_text(tree, bound) : lowest,
                    operand_text(tree, test, BINDS_AND));
            name_habit(finder, since, "bound");
        }
    }
}

/* if (t[i] > best) { place = i; } never notes the new best. */
void missing_record(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *test = without_brackets(node_condition(node));
    const Node *branch = node_part(node, 1);
    const Node *loop = loop_around(node);
    for (guint side = 0; loop && node_is(tree, test, NODE_BINARY, "< <= > >=") && side < 2;
         side++) {
        const Variable *best = variable_of(tree, node_part(test, side));
        const Node *rival = node_part(test, 1 - side);
        if (best != NULL && !is_constant_node(tree, rival) && !is_changed_in(tree, best, loop)) {
            const bool is_block = branch->kind == NODE_BLOCK;
            propose(finder, SLIP_POSSIBLE, branch->first, is_block ? branch->first : branch->last,
                    "{ %s = %s;%s%s%s", best->name, node_text(tree, rival), is_block ? "" : " ",
                    is_block ? "" : node_text(tree, branch), is_block ? "" : " }");
        }
    }
}

/* The turn ends with `u = v`, and the loop goes on only while the two differ. */
void vanished_difference(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    const Node *last = body != NULL && body->kind == NODE_BLOCK && body->parts->len > 0
                           ? node_part(body, body->parts->len - 1)
                           : NULL;
    const Node *copy = last != NULL && last->kind == NODE_SIMPLE ? node_part(last, 0) : NULL;
    if (!node_is(tree, copy, NODE_BINARY, "=") ||
        (loop->kind == NODE_FOR && node_part(loop, 2)->kind != NODE_NOTHING) ||
        node_has_word(tree, loop, "continue")) {
        return;
    }
    const Variable *to = variable_of(tree, node_part(copy, 0));
    const Variable *from = variable_of(tree, node_part(copy, 1));
    FOR_EACH (const Node, test, tree->nodes) {
        if (to != NULL && from != NULL && node_holds(node_condition(loop), test) &&
            node_is(tree, test, NODE_BINARY, "- !=")) {
            const Variable *left = variable_of(tree, node_part(test, 0));
            const Variable *right = variable_of(tree, node_part(test, 1));
            if ((left == to && right == from) || (left == from && right == to)) {
                explain(finder, last,
                        MESSAGE(MSG_NO_DIFFERENCE, to->name, from->name,
                                DIGITS(node_line(tree, test))));
            }
        }
    }
}
