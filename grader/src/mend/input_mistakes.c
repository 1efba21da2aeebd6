/* Mistakes in how a program takes its input and gives its answer. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* The variable that a call such as getchar() fills, or NULL. */
static const Variable *character_read(const Tree *tree, const Node *call) {
    return is_call_to(tree, call, "getchar getc fgetc") ? variable_of(tree, receiver_of(tree, call))
                                                        : NULL;
}

/* A loop reads on, and nothing stops it at the end of the input. */
void endless_reading(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    const Variable *character = character_read(tree, call);
    const Node *loop = loop_around(call);
    if (loop == NULL || (character == NULL && !is_call_to(tree, call, "scanf"))) {
        return;
    }
    const Node *test = node_condition(loop);
    const guint since = finder->slips->len;
    if (character != NULL && test->kind != NODE_NOTHING &&
        node_has_word(tree, test, character->name) && !node_has_word(tree, test, "EOF")) {
        g_autofree char *suffix = g_strdup_printf("&& %s != EOF", character->name);
        propose_suffix(finder, SLIP_COMMON, test, BINDS_AND, suffix);
    } else if (character != NULL && call->parent->parent->kind == NODE_SIMPLE &&
               !node_has_word(tree, loop, "EOF")) {
        const Node *statement = call->parent->parent;
        propose(finder, SLIP_COMMON, statement->first, statement->last, "if ((%s) == EOF) break;",
                node_text(tree, call->parent));
    } else if (character == NULL && call->parent->kind == NODE_SIMPLE &&
               !is_counting_loop(tree, loop)) {
        propose(finder, SLIP_COMMON, call->parent->first, call->parent->last,
                "if (%s == EOF) break;", node_text(tree, call));
    } else if (character == NULL && without_brackets(test) == call) {
        propose_suffix(finder, SLIP_COMMON, call, BINDS_ORDER, "> 0");
    }
    name_habit(finder, since, "end of input");
}

static bool ends_word(const char *character) {
    return g_strv_contains(TEXTS("' '", "'\\n'", "EOF"), character);
}

/* A word ends at a space, at a line break or at the end of the input, and not all are tested. So
 * does a line from fgets, before its '\0'. */
void forgotten_separator(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const char *tested = node_text(tree, node_part(node, 1));
    const bool ends_line = g_str_equal(tested, "'\\0'") && strstr(tree->source->text, "fgets");
    const Node *character = without_brackets(node_part(node, 0));
    character = node_is(tree, character, NODE_BINARY, "=") ? node_part(character, 0) : character;
    if (!(ends_line || ends_word(tested)) || character->kind == NODE_CALL) {
        return;
    }
    const bool is_equal = node_is(tree, node, NODE_BINARY, "==");
    const char *join = is_equal ? "||" : "&&";
    const Node *list = node;
    while (node_is(tree, list->parent, NODE_BINARY, join)) {
        list = list->parent;
    }
    for (int later = node->last + 1; later <= list->last; later++) {
        if (ends_word(tree_token(tree, later)->text)) {
            return;
        }
    }
    const bool needs_brackets = is_equal && node_binding(tree, node->parent) == BINDS_AND;
    FOR_EACH_TEXT (other, ends_line ? TEXTS("'\\n'") : TEXTS("'\\n'", "' '")) {
        if (strstr(node_text(tree, list), other) == NULL) {
            const guint since = finder->slips->len;
            propose(finder, SLIP_COMMON, node->first, node->last, "%s%s %s %s %s %s%s",
                    needs_brackets ? "(" : "", node_text(tree, node), join,
                    node_text(tree, character), is_equal ? "==" : "!=", other,
                    needs_brackets ? ")" : "");
            name_habit(finder, since, "%s %s", join, other);
        }
    }
}

/* Whether a call fills a variable that a condition tests. */
static bool feeds(const Tree *tree, const Node *call, const Node *test) {
    FOR_EACH (const Variable, variable, tree->variables) {
        if (node_has_word(tree, test, variable->name) &&
            (character_read(tree, call) == variable ||
             (is_call_to(tree, call, "scanf fscanf fgets") &&
              node_has_word(tree, call, variable->name)))) {
            return true;
        }
    }
    return false;
}

/* What a loop tests is read before it, and never again. */
void single_reading(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    const Node *read = NULL;
    FOR_EACH (const Node, call, tree->nodes) {
        if (call->kind == NODE_CALL && call->last <= loop->last &&
            (read == NULL || call->first > read->first) &&
            feeds(tree, call, node_condition(loop))) {
            read = call;
        }
    }
    if (read != NULL && read->last < loop->first && body->kind == NODE_BLOCK) {
        const Variable *character = character_read(tree, read);
        propose(finder, SLIP_COMMON, body->last, body->last, "%s%s%s; }",
                character != NULL ? character->name : "", character != NULL ? " = " : "",
                node_text(tree, read));
    }
}

/* A turn reads what ends the loop, and goes on to use it as data. */
void counted_sentinel(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    const Node *body = loop_body(loop);
    const Node *test = node_condition(loop);
    for (guint i = 0;
         body != NULL && body->kind == NODE_BLOCK && test != NULL && i + 1 < body->parts->len;
         i++) {
        const Node *read = node_part(body, i);
        const Node *call = read->kind == NODE_SIMPLE ? node_part(read, 0) : NULL;
        call = node_is(tree, call, NODE_BINARY, "=") ? node_part(call, 1) : call;
        if (call == NULL || call->kind != NODE_CALL || !feeds(tree, call, test)) {
            continue;
        }
        if (node_is(tree, test, NODE_BINARY, "!=")) {
            propose(finder, SLIP_COMMON, read->last, read->last, "; if (%s == %s) break;",
                    node_text(tree, node_part(test, 0)), node_text(tree, node_part(test, 1)));
        } else {
            propose(finder, SLIP_COMMON, read->last, read->last, "; if (!(%s)) break;",
                    node_text(tree, test));
        }
    }
}

/* strtok goes on only if it is given NULL. */
void restarted_splitting(const Finder *finder, const Node *call) {
    const Node *text = node_part(call, 1);
    if (is_call_to(finder->tree, call, "strtok") && text != NULL && loop_around(call) != NULL) {
        propose(finder, SLIP_COMMON, text->first, text->last, "NULL");
    }
}

/* c = getchar() != EOF keeps the result of the comparison. */
void stored_comparison(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *value = node_part(node, 1);
    bool is_compared = false;
    while (node_is(tree, value, NODE_BINARY, "&& || " COMPARISONS)) {
        is_compared = true;
        value = node_part(value, 0);
    }
    const Node *loop = loop_around(node);
    if (is_compared && (value->kind == NODE_CALL || value->kind == NODE_INDEX) && loop != NULL &&
        node_holds(node_condition(loop), node)) {
        propose(finder, SLIP_COMMON, node->first, node->last, "(%s) %s",
                tree_text(tree, node->first, value->last),
                tree_text(tree, value->last + 1, node->last));
    }
}

/* `main` returns its answer, and prints none. */
void unprinted_answer(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *value = node_part(node, 0);
    if (is_in_main(tree) && value != NULL && value->kind != NODE_NOTHING &&
        !is_constant_node(tree, without_brackets(value))) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, node->first, node->last,
                node->parent->kind == NODE_BLOCK ? "printf(\"%%d\\n\", %s); return 0;"
                                                 : "{ printf(\"%%d\\n\", %s); return 0; }",
                node_text(tree, value));
        name_habit(finder, since, "answer");
    }
}

/* The loop that reads an array, with printf for its scanf. */
static void print_as_read(const Finder *finder, const Node *loop, int end) {
    const Tree *tree = finder->tree;
    const Node *read = loop_body(loop);
    read = read->kind == NODE_BLOCK && read->parts->len == 1 ? node_part(read, 0) : read;
    const Node *call = read->kind == NODE_SIMPLE ? node_part(read, 0) : NULL;
    if (call != NULL && is_call_to(tree, call, "scanf") &&
        node_is(tree, node_part(call, 2), NODE_PREFIX, "&")) {
        const Node *cell = node_part(node_part(call, 2), 0);
        propose(finder, SLIP_POSSIBLE, end, end, "%s %s printf(\"%%%s \", %s);",
                tree_text(tree, end, end), tree_text(tree, loop->first, loop_body(loop)->first - 1),
                value_type(tree, cell) == VALUE_REAL ? "f" : "d", node_text(tree, cell));
    }
}

/* `main` works its answer out, and prints no value at all. */
void unprinted_result(const Finder *finder, const Node *body) {
    const Tree *tree = finder->tree;
    if (body != tree->body || body->parts->len == 0 || !is_in_main(tree)) {
        return;
    }
    FOR_EACH (const Node, node, tree->nodes) {
        if (is_call_to(tree, node, "printf") && node->parts->len > 2) {
            return;
        }
    }
    const Node *last = node_part(body, body->parts->len - 1);
    const int end = last->kind == NODE_JUMP ? last->first - 1 : last->last;
    FOR_EACH (const Node, statement, body->parts) {
        if (statement->kind == NODE_FOR && statement->last < end) {
            print_as_read(finder, statement, end);
        }
    }
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *variable = use->kind == NODE_NAME ? variable_of(tree, use) : NULL;
        const bool is_text =
            variable != NULL && variable->depth == 1 && g_str_equal(variable->type, "char");
        if (variable != NULL && is_in_scope(tree, variable, end + 1) &&
            (is_text || (variable->depth == 0 && is_changed(tree, use))) &&
            !g_ptr_array_find(results, variable, NULL)) {
            g_ptr_array_add(results, (void *)variable);
            propose(finder, SLIP_POSSIBLE, end, end, "%s printf(\"%%%s\\n\", %s);",
                    tree_text(tree, end, end),
                    is_text                               ? "s"
                    : value_type(tree, use) == VALUE_REAL ? "f"
                                                          : "d",
                    variable->name);
        }
    }
}

/* puts ends a line that is ended already, or not yet complete. */
void surplus_line_break(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    if (is_call_to(tree, call, "puts") && call->parts->len == 2) {
        propose(finder, SLIP_COMMON, call->first, call->last, "printf(\"%%s\", %s)",
                node_text(tree, node_part(call, 1)));
    }
}
