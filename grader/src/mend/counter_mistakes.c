/* Mistakes in how a `for` counts. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* What a `for` starts from, if it goes on by one of these signs; or NULL. */
static const Node *start_of(const Tree *tree, const Node *loop, const char *signs) {
    const bool counts =
        loop->kind == NODE_FOR && node_is(tree, node_condition(loop), NODE_BINARY, signs);
    const Node *start = counts ? node_part(node_part(loop, 0), 0) : NULL;
    return start == NULL                            ? NULL
           : start->kind == NODE_DECLARATOR         ? node_part(start, 0)
           : node_is(tree, start, NODE_BINARY, "=") ? node_part(start, 1)
                                                    : NULL;
}

/* The value that is one step from a bound, for the caller to free. */
static char *step_from(const Tree *tree, const Node *bound, int step) {
    gint64 value = 0;
    return step == 0 ? g_strdup(node_text(tree, bound))
           : is_whole_number(tree, bound, &value) && value < G_MAXINT
               ? g_strdup_printf("%d", (int)value + step)
               : g_strdup_printf("%s %c 1", operand_text(tree, bound, BINDS_SUM),
                                 step > 0 ? '+' : '-');
}

/* A loop takes the right values, from the wrong end. */
void reversed_loop(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *start = start_of(tree, loop, "< <= > >=");
    if (start == NULL || start->kind == NODE_NOTHING || !is_counting_loop(tree, loop) ||
        is_read_after(tree, variable_of(tree, node_part(node_condition(loop), 0)), loop)) {
        return;
    }
    const Node *test = node_condition(loop);
    const char *counter = node_text(tree, node_part(test, 0));
    const bool goes_up = node_is(tree, test, NODE_BINARY, "< <=");
    const bool is_strict = node_is(tree, test, NODE_BINARY, "< >");
    g_autofree char *last = step_from(tree, node_part(test, 1), !is_strict ? 0 : goes_up ? -1 : 1);
    propose(finder, SLIP_POSSIBLE, start->first, node_part(loop, 2)->last, "%s; %s %s %s; %s%s",
            last, counter, goes_up ? ">=" : "<=", operand_text(tree, start, BINDS_SHIFT), counter,
            goes_up ? "--" : "++");
}

/* Cells are exchanged with their mirror images all the way, and so put back. */
void reversed_twice(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    if (start_of(tree, loop, "< <=") == NULL) {
        return;
    }
    const Node *test = node_condition(loop);
    const Variable *counter = variable_of(tree, node_part(test, 0));
    FOR_EACH (const Node, use, tree->nodes) {
        const Node *cell = use;
        while (cell->parent != NULL && cell->kind != NODE_INDEX) {
            cell = cell->parent;
        }
        if (counter != NULL && variable_of(tree, use) == counter && node_holds(loop, cell) &&
            node_is(tree, use->parent, NODE_BINARY, "-") && node_part(use->parent, 1) == use) {
            propose_suffix(finder, SLIP_COMMON, node_part(test, 1), BINDS_PRODUCT, "/ 2");
            return;
        }
    }
}

/* Loops within loops all start alike, and so meet each pair or triple in every order. */
void repeated_pairs(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *outer = outer_statement(loop);
    const Node *start = start_of(tree, loop, "< <=");
    if (start == NULL || start->kind != NODE_LITERAL || outer == NULL ||
        !start_of(tree, outer, "< <=")) {
        return;
    }
    FOR_EACH_TEXT (step, TEXTS("", " + 1")) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_RARE, start->first, start->last, "%s%s",
                node_text(tree, node_part(node_condition(outer), 0)), step);
        name_habit(finder, since, "start%s", step);
    }
}

/* A loop starts at its far end, and goes on upwards from there. */
void backward_start(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *start = start_of(tree, loop, "< <=");
    if (start == NULL || start->kind == NODE_NOTHING || start->kind == NODE_LITERAL ||
        !is_counting_loop(tree, loop)) {
        return;
    }
    const Node *test = node_condition(loop);
    const Node *bound = node_part(test, 1);
    const bool has_low_end = node_is(tree, bound, NODE_LITERAL, "0 1");
    if (has_low_end ||
        (bound->kind == NODE_NAME && node_has_word(tree, start, node_text(tree, bound)))) {
        FOR_EACH_TEXT (sign, TEXTS(">=", ">")) {
            propose(finder, SLIP_COMMON, test->sign, node_part(loop, 2)->last, "%s %s; %s--", sign,
                    has_low_end ? node_text(tree, bound) : "0",
                    node_text(tree, node_part(test, 0)));
        }
    }
}

/* for (j = 0; i < n; j++), or for (j = 0; j < n; i++) */
void other_counter(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *start = start_of(tree, loop, "< <= > >=");
    const Node *step = node_part(loop, 2);
    if (start == NULL || start->kind == NODE_NOTHING ||
        !(step->kind == NODE_POSTFIX || node_is(tree, step, NODE_PREFIX, "++ --"))) {
        return;
    }
    const Variable *counter = variable_of(tree, receiver_of(tree, start));
    const Node *tested = node_part(node_condition(loop), 0);
    const Node *stepped = node_part(step, 0);
    const Node *odd = variable_of(tree, stepped) == counter  ? tested
                      : variable_of(tree, tested) == counter ? stepped
                                                             : NULL;
    if (counter != NULL && odd != NULL && odd->first == odd->last) {
        propose_words(finder, SLIP_COMMON, odd->first, counter->name);
    }
}
