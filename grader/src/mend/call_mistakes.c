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

/* f(t[n]) and f(*t), as in the declaration, where the function takes the array. */
void cell_for_array(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Item *callee = source_definition(tree->source, node_text(tree, node_part(node, 0)));
    g_autoptr(Tree) its =
        callee != NULL && is_short_function(callee) ? tree_parse(tree->source, callee) : NULL;
    for (guint i = 1; its != NULL && i < node->parts->len && i <= its->variables->len; i++) {
        const Variable *parameter = its->variables->pdata[i - 1];
        const Node *argument = node_part(node, i);
        int depth = 0;
        const Node *array = array_of_cell(tree, argument, &depth);
        const Variable *variable = variable_of(tree, array);
        if (depth > 0 && parameter->scope == NULL && parameter->depth > 0 &&
            (variable == NULL || variable->depth == parameter->depth)) {
            propose(finder, variable != NULL ? SLIP_GLARING : SLIP_COMMON, argument->first,
                    argument->last, "%s", node_text(tree, array));
        }
    }
}
