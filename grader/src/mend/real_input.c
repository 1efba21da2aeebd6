/* Real numbers are read as whole ones. It is one mistake, though it shows in the type of each
 * variable that they reach, and in its formats. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* The x of x, x[i] or &x[i]; or NULL. */
static const Variable *variable_under(const Tree *tree, const Node *node) {
    int depth = 0;
    node = node_is(tree, node, NODE_PREFIX, "&") ? node_part(node, 0) : node;
    return variable_of(tree, array_of_cell(tree, node, &depth));
}

static bool is_int(const Variable *variable) {
    return variable != NULL && g_str_equal(variable->type, "int");
}

static bool is_among(GPtrArray *variables, const Variable *variable) {
    return g_ptr_array_find(variables, variable, NULL);
}

/* Adds the variables that receive the value of one of the `reals`. False if one must stay whole. */
static bool follow_values(const Tree *tree, GPtrArray *reals) {
    for (guint i = 0; i < reals->len; i++) {
        const Variable *real = reals->pdata[i];
        if (real->scope == NULL || real->scope->kind == NODE_FOR) {
            return false;
        }
        FOR_EACH (const Node, use, tree->nodes) {
            if (use->kind != NODE_NAME || variable_of(tree, use) != real) {
                continue;
            }
            for (const Node *part = use; part->kind < NODE_DECLARATOR; part = part->parent) {
                const Node *whole = part->parent;
                const bool is_first = node_part(whole, 0) == part;
                if (node_is(tree, whole, NODE_BINARY, "% %=") ||
                    (whole->kind == NODE_INDEX && !is_first)) {
                    return false;
                }
                const Node *receiver = node_binding(tree, whole) == BINDS_ASSIGNMENT && !is_first
                                           ? node_part(whole, 0)
                                           : receiver_of(tree, part);
                const Variable *next = receiver != NULL ? variable_under(tree, receiver) : NULL;
                if (is_int(next) && !is_among(reals, next)) {
                    g_ptr_array_add(reals, (void *)next);
                }
            }
        }
    }
    return true;
}

/* Each of these two gives the new text of its node, or NULL if it stays. */

static char *widened_declaration(const Tree *tree, const Node *declaration, GPtrArray *reals) {
    g_autoptr(GString) whole = g_string_new(NULL);
    g_autoptr(GString) real = g_string_new(NULL);
    FOR_EACH (const Node, declarator, declaration->parts) {
        GString *list = is_among(reals, variable_of(tree, declarator)) ? real : whole;
        g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                               node_text(tree, declarator));
    }
    return real->len == 0    ? NULL
           : whole->len == 0 ? g_strdup_printf("double %s;", real->str)
                             : g_strdup_printf("int %s; double %s;", whole->str, real->str);
}

static char *widened_format(const Tree *tree, const Node *format, GPtrArray *reals) {
    const Node *call = format->parent;
    if (call == NULL || !is_call_to(tree, call, "printf scanf") || node_part(call, 1) != format) {
        return NULL;
    }
    g_auto(GStrv) parts = cut_format(node_text(tree, format));
    g_autoptr(GString) text = g_string_new(parts[0]);
    for (guint i = 1; parts[i] != NULL && parts[i + 1] != NULL; i += 2) {
        const Node *argument = node_part(call, 2 + i / 2);
        const bool is_real = argument != NULL && is_among(reals, variable_under(tree, argument));
        g_string_append_printf(text, "%s%s",
                               is_real && is_call_to(tree, call, "scanf")   ? "%lf"
                               : is_real && g_str_has_suffix(parts[i], "d") ? "%f"
                                                                            : parts[i],
                               parts[i + 1]);
    }
    return g_str_equal(text->str, node_text(tree, format)) ? NULL : g_strdup(text->str);
}

/* Decimals that no test expects would only change the look of a wrong answer. */
static bool adds_decimals(const Finder *finder, GPtrArray *reals) {
    bool adds = false;
    FOR_EACH (const Node, call, finder->tree->nodes) {
        for (guint i = 2; is_call_to(finder->tree, call, "printf") && i < call->parts->len; i++) {
            adds |= is_among(reals, variable_under(finder->tree, node_part(call, i)));
        }
    }
    return adds && !g_regex_match_simple("[0-9]\\.[0-9]", finder->complaints, G_REGEX_RAW, 0);
}

/* The numbers of one scanf are all of one kind, or all but the first, which may count them. */
void real_read_as_whole(const Finder *finder, const Node *address) {
    const Tree *tree = finder->tree;
    if (!is_call_to(tree, address->parent, "scanf") ||
        (address != node_part(address->parent, 2) && address != node_part(address->parent, 3))) {
        return;
    }
    g_autoptr(GPtrArray) reals = g_ptr_array_new();
    FOR_EACH (const Node, argument, address->parent->parts) {
        if (argument->first >= address->first && is_int(variable_under(tree, argument))) {
            g_ptr_array_add(reals, (void *)variable_under(tree, argument));
        }
    }
    if (!follow_values(tree, reals) || adds_decimals(finder, reals)) {
        return;
    }
    const guint since = finder->slips->len;
    bool is_first = true;
    FOR_EACH (const Node, node, tree->nodes) {
        g_autofree char *text = node->kind == NODE_DECLARATION
                                    ? widened_declaration(tree, node, reals)
                                : node->kind == NODE_LITERAL ? widened_format(tree, node, reals)
                                                             : NULL;
        if (text != NULL && is_first) {
            propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s", text);
        } else if (text != NULL) {
            propose_also(finder, since, node->first, node->last, text);
        }
        is_first &= text == NULL;
    }
}
