/* Mistakes in what a function is given. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* The argument at `from` goes to `to`, and those between close up. */
static void move_argument(const Finder *finder, const Node *call, guint from, guint to) {
    const Tree *tree = finder->tree;
    const guint low = MIN(from, to);
    const guint high = MAX(from, to);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = low; i <= high; i++) {
        const guint source = i == to ? from : from < to ? i + 1 : i - 1;
        g_string_append_printf(text, "%s%s", i > low ? ", " : "",
                               node_text(tree, node_part(call, source)));
    }
    propose(finder, SLIP_REMOTE, node_part(call, low)->first, node_part(call, high)->last, "%s",
            text->str);
}

/* Who mistakes the order of a function's parameters does so in every call. */
void swapped_arguments(const Finder *finder, const Node *node) {
    enum { FURTHEST = 3 };
    const Tree *tree = finder->tree;
    for (guint i = 1; i < node->parts->len; i++) {
        const Node *argument = node_part(node, i);
        for (guint j = i + 1; j < node->parts->len && j <= i + FURTHEST; j++) {
            const Node *later = node_part(node, j);
            const char *callee = node_text(tree, node_part(node, 0));
            guint since = finder->slips->len;
            if ((value_type(tree, argument) == VALUE_OTHER) !=
                    (value_type(tree, later) == VALUE_OTHER) ||
                (i == 1 && is_call_to(tree, node, "printf scanf"))) {
                break;
            }
            if (j == i + 1) {
                propose_exchange(finder, SLIP_COMMON, argument, later);
            } else {
                move_argument(finder, node, j, i);
                name_habit(finder, since, "%s %u %u", callee, j, i);
                since = finder->slips->len;
                move_argument(finder, node, i, j);
            }
            name_habit(finder, since, "%s %u %u", callee, i, j);
        }
    }
}

/* How many stars and sizes a parameter has, if the file defines the function; or else 0. */
static int depth_of_parameter(const Source *source, const char *function, guint index) {
    const Item *callee = source_definition(source, function);
    g_autoptr(Tree) tree =
        callee != NULL && is_short_function(callee) ? tree_parse(source, callee) : NULL;
    const Variable *parameter =
        tree != NULL && index < tree->variables->len ? tree->variables->pdata[index] : NULL;
    return parameter != NULL && parameter->scope == NULL ? parameter->depth : 0;
}

/* f(t[n]) and f(*t), as in the declaration, where the function takes the array. */
void cell_for_array(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const char *function = node_text(tree, node_part(node, 0));
    for (guint i = 1; i < node->parts->len; i++) {
        const Node *argument = node_part(node, i);
        int depth = 0;
        const Node *array = array_of_cell(tree, argument, &depth);
        const Variable *variable = variable_of(tree, array);
        const int wanted = depth > 0 ? depth_of_parameter(tree->source, function, i - 1) : 0;
        if (wanted > 0 && (variable == NULL || variable->depth == wanted)) {
            propose(finder, variable != NULL ? SLIP_GLARING : SLIP_COMMON, argument->first,
                    argument->last, "%s", node_text(tree, array));
        }
    }
}
