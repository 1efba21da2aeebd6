/* Mistakes in how a function is called, and in what it is given. */
#include "base/list.h"
#include "base/text.h"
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

/* For the caller to free; NULL unless the file defines it. */
static Tree *tree_of_function(const Source *source, const char *function) {
    const Item *item = source_definition(source, function);
    return item != NULL && is_short_function(item) ? tree_parse(source, item) : NULL;
}

/* How many stars and sizes a parameter has, if the file defines the function; or else 0. */
static int depth_of_parameter(const Source *source, const char *function, guint index) {
    g_autoptr(Tree) tree = tree_of_function(source, function);
    return parameter_of(tree, index) != NULL ? parameter_of(tree, index)->depth : 0;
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

/* f(x), where the function takes the address of a number. */
void value_for_address(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    for (guint i = 1; i < call->parts->len; i++) {
        const Node *argument = node_part(call, i);
        const ValueType type = value_type(tree, argument);
        int depth = 0;
        if ((type == VALUE_WHOLE || type == VALUE_REAL) &&
            variable_of(tree, array_of_cell(tree, argument, &depth)) != NULL &&
            depth_of_parameter(tree->source, node_text(tree, node_part(call, 0)), i - 1) == 1) {
            propose(finder, SLIP_GLARING, argument->first, argument->last, "&%s",
                    node_text(tree, argument));
        }
    }
}

/* Whether all that a function does is to give each of its two parameters another value. */
static bool only_changes_parameters(const Tree *tree) {
    bool is_set[2] = {false, false};
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *variable = variable_of(tree, node);
        if (node->kind == NODE_CALL || node->kind >= NODE_IF ||
            (node->kind == NODE_JUMP && node_part(node, 0)->kind != NODE_NOTHING) ||
            (node->parent != NULL && variable == NULL && is_changed(tree, node))) {
            return false;
        }
        for (guint i = 0; i < 2 && node->kind == NODE_NAME && is_changed(tree, node); i++) {
            is_set[i] |= variable == parameter_of(tree, i);
        }
    }
    return is_set[0] && is_set[1];
}

/* swap(a, b) exchanges its own copies. Only bodies are mended, so the exchange is written out. */
void swapped_copies(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    const char *name = node_text(tree, node_part(call, 0));
    g_autoptr(Tree) callee = call->parts->len == 3 && call->parent->kind == NODE_SIMPLE
                                 ? tree_of_function(tree->source, name)
                                 : NULL;
    if (parameter_of(callee, 1) == NULL || !only_changes_parameters(callee)) {
        return;
    }
    explain(finder, call, MESSAGE(MSG_CHANGES_COPIES, name));
    const Variable *first = parameter_of(callee, 0);
    const Node *sides[] = {node_part(call, 1), node_part(call, 2)};
    const bool gives_addresses =
        node_is(tree, sides[0], NODE_PREFIX, "&") && node_is(tree, sides[1], NODE_PREFIX, "&");
    const char *one = node_text(tree, gives_addresses ? node_part(sides[0], 0) : sides[0]);
    const char *other = node_text(tree, gives_addresses ? node_part(sides[1], 0) : sides[1]);
    if (first->depth == gives_addresses) {
        propose(finder, SLIP_GLARING, call->parent->first, call->parent->last,
                "{ %s kept = %s; %s = %s; %s = kept; }", first->type, one, one, other, other);
    }
}

/* The one statement of a function, if it only changes a parameter; or NULL. */
static const Node *change_of_copy(const Tree *tree) {
    const Node *statement =
        tree != NULL && tree->body->parts->len == 1 ? node_part(tree->body, 0) : NULL;
    if (statement == NULL || statement->kind != NODE_SIMPLE) {
        return NULL;
    }
    const Node *target = node_part(node_part(statement, 0), 0);
    const Variable *variable = variable_of(tree, target);
    return variable != NULL && variable->depth == 0 && is_changed(tree, target) ? target->parent
                                                                                : NULL;
}

/* add(total, x) adds to its own copy. The statement is written out in place of the call. */
void changed_copy(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    const char *name = node_text(tree, node_part(call, 0));
    g_autoptr(Tree) callee =
        call->parent->kind == NODE_SIMPLE ? tree_of_function(tree->source, name) : NULL;
    const Node *change = change_of_copy(callee);
    if (change == NULL || callee->variables->len != call->parts->len - 1) {
        return;
    }
    explain(finder, call, MESSAGE(MSG_CHANGES_COPIES, name));
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = change->first; i <= change->last; i++) {
        const Token *token = tree_token(callee, i);
        guint place = 0;
        const bool is_parameter =
            g_ptr_array_find(callee->variables, variable_named(callee, token->text, i), &place);
        g_string_append(
            text, i > change->first && token->offset > tree_token(callee, i - 1)->end ? " " : "");
        g_string_append(text, is_parameter
                                  ? operand_text(tree, node_part(call, place + 1), BINDS_TIGHTEST)
                                  : token->text);
    }
    propose(finder, SLIP_GLARING, call->first, call->last, "%s", text->str);
}

/* A pointer may well be set to NULL for good; and one that is given a number has its own row. */
static bool is_new_target(const Tree *tree, const Node *value) {
    return variable_of(tree, value) != NULL
               ? variable_of(tree, value)->depth > 0
               : value != NULL && node_has_word(tree, value, "malloc calloc realloc");
}

/* n++; as the last thing that is done with a parameter. The two rows above tell it of a function
 * that does nothing else. */
void lost_change(const Finder *finder, const Node *statement) {
    const Tree *tree = finder->tree;
    const Node *target = node_part(node_part(statement, 0), 0);
    const Variable *variable = variable_of(tree, target);
    if (variable == NULL || variable->scope != NULL || !is_changed(tree, target) ||
        (variable->depth > 0 && !is_new_target(tree, node_part(target->parent, 1))) ||
        change_of_copy(tree) != NULL || only_changes_parameters(tree)) {
        return;
    }
    const bool runs_once =
        loop_around(statement) == NULL && !node_has_word(tree, tree->body, "goto") &&
        (statement->parent == tree->body || outer_statement(statement)->kind == NODE_IF);
    if (!runs_once || is_named_after(tree, variable, statement)) {
        return;
    }
    const Node *value = node_part(target->parent, 1);
    if (variable->depth == 1 && g_str_equal(variable->type, "char") &&
        variable_of(tree, value) != NULL) {
        explain(finder, statement,
                MESSAGE(MSG_LOST_STRING, variable->name, item_name(tree->function)));
        propose(finder, SLIP_GLARING, target->parent->first, target->parent->last, "strcpy(%s, %s)",
                variable->name, node_text(tree, value));
    } else {
        explain(finder, statement,
                MESSAGE(MSG_LOST_CHANGE, variable->name, item_name(tree->function)));
    }
}

/* The variables in scope that a list of parameters names, but for those in square brackets. */
static char *arguments_of(const Tree *tree, const Node *declarator) {
    GString *arguments = g_string_new(NULL);
    int brackets = 0;
    for (int i = declarator->sign + 1; i < declarator->last; i++) {
        const Token *token = tree_token(tree, i);
        brackets += token_is(token, "[") - token_is(token, "]");
        if (brackets == 0 && variable_named(tree, token->text, i) != NULL) {
            g_string_append_printf(arguments, "%s%s", arguments->len > 0 ? ", " : "", token->text);
        }
    }
    return g_string_free(arguments, FALSE);
}

/* void show(int n); inside a function, where nothing calls it. */
void declared_call(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *declarator = node_part(node, 0);
    if (node->parts->len != 1 || !token_is(tree_token(tree, declarator->sign + 1), "(")) {
        return;
    }
    const char *name = tree_token(tree, declarator->sign)->text;
    bool is_used = source_definition(tree->source, name) == NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        is_used |= node_is(tree, use, NODE_NAME, name);
    }
    FOR_EACH (const Item, item, tree->source->items) {
        is_used |= item != tree->function && list_contains(item->mentions, name);
    }
    if (!is_used) {
        g_autofree char *arguments = arguments_of(tree, declarator);
        explain(finder, node, MESSAGE(MSG_ONLY_DECLARES, name));
        propose(finder, SLIP_GLARING, node->first, node->last, "%s(%s);", name, arguments);
    }
}

/* return (n - 1, sum); for a call of the function itself. */
void nameless_call(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node->parent->kind != NODE_FOR && node_is(tree, node_part(node, 0), NODE_BINARY, ",")) {
        propose(finder, SLIP_GLARING, node->first, node->last, "%s%s%s",
                tree_token(tree, node->first - 1)->end == tree_token(tree, node->first)->offset
                    ? " "
                    : "",
                item_name(tree->function), node_text(tree, node));
    }
}
