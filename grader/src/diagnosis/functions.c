#include "diagnosis/functions.h"

#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"

void function_free(ParsedFunction *parsed) {
    tree_free(parsed->tree);
    g_free(parsed);
}

GPtrArray *find_functions(const GPtrArray *copies, const Exam *exam, const Question *question,
                          bool with_others) {
    g_autoptr(CallGraph) graph = graph_of_copies(copies, EDGES_MENTIONED);
    g_auto(GraphWalk) walk = walk_new(graph, with_others ? NULL : stop_at_answers, exam);
    FOR_EACH_TEXT (name, question->defines) {
        walk_enter(&walk, g_str_equal(name, "main") ? NULL : question->file, name);
    }
    if (question->program != NULL &&
        (question->kind == KIND_PROGRAM || list_contains(question->defines, "main"))) {
        walk_enter(&walk, question->program->sources[0], "main");
    }
    walk_finish(&walk);
    GPtrArray *functions = LIST_OF(function_free);
    FOR_EACH (const Definition, reached, walk.reached) {
        if (is_short_function(reached->item)) {
            LIST_ADD(functions, ParsedFunction, reached->file,
                     tree_parse(reached->source, reached->item));
        }
    }
    return functions;
}

int node_line(const Tree *tree, const Node *node) {
    return tree_token(tree, MIN(node->first, (int)tree->tokens->len - 1))->line;
}

bool node_holds(const Node *outer, const Node *inner) {
    return outer->first <= inner->first && inner->last <= outer->last;
}

const Node *without_brackets(const Node *node) {
    return node->kind == NODE_BRACKETS ? without_brackets(node_part(node, 0)) : node;
}

const Node *outer_node(const Node *node) {
    const Node *parent = node->parent;
    return parent != NULL && parent->kind == NODE_BRACKETS ? outer_node(parent) : parent;
}

bool is_changed(const Tree *tree, const Node *node) {
    const Node *outer = outer_node(node);
    return outer != NULL && (node_is(tree, outer, NODE_PREFIX, "++ --") ||
                             node_is(tree, outer, NODE_POSTFIX, "++ --") ||
                             (node_binding(tree, outer) == BINDS_ASSIGNMENT &&
                              node_holds(node_part(outer, 0), node)));
}

bool is_counting_loop(const Tree *tree, const Node *loop) {
    if (loop->kind != NODE_FOR) {
        return false;
    }
    const Node *condition = node_condition(loop);
    const Node *step = node_part(loop, 2);
    const bool rises = node_is(tree, condition, NODE_BINARY, "< <=");
    return (rises || node_is(tree, condition, NODE_BINARY, "> >=")) &&
           (step->kind == NODE_PREFIX || step->kind == NODE_POSTFIX) &&
           token_is(tree_token(tree, step->sign), rises ? "++" : "--") &&
           variable_of(tree, node_part(step, 0)) != NULL &&
           variable_of(tree, node_part(step, 0)) == variable_of(tree, node_part(condition, 0));
}

/* ---- Endless loops ---- */

static bool spans(const Tree *tree, const Node *node, int line) {
    return node_line(tree, node) <= line && line <= tree_token(tree, node->last)->line;
}

/* Whether a node holds the line, or calls a function that leads to it. */
static bool leads_to(const ParsedFunction *parsed, const Node *node, const char *file, int line,
                     const GPtrArray *leaders) {
    bool leads = g_str_equal(parsed->file, file) && spans(parsed->tree, node, line);
    for (int i = node->first; i <= node->last; i++) {
        leads |= names_have(leaders, tree_token(parsed->tree, i)->text);
    }
    return leads;
}

static GPtrArray *functions_leading_to(const GPtrArray *functions, const char *file, int line) {
    GPtrArray *leaders = LIST_OF(g_free);
    for (guint known = G_MAXUINT; known != leaders->len;) {
        known = leaders->len;
        FOR_EACH (const ParsedFunction, parsed, functions) {
            if (leads_to(parsed, parsed->tree->body, file, line, leaders)) {
                names_add(leaders, item_name(parsed->tree->function));
            }
        }
    }
    return leaders;
}

/* The line is wherever the clock struck, often in a loop that ends. So the answer is the innermost
 * loop that does more than count, or else the outermost. Callers come before what they call. On
 * entering a function, the line may even be that of the one above it: then any loop will do. */
const Node *endless_loop_at(const GPtrArray *functions, const char *file, int line,
                            const ParsedFunction **parsed) {
    g_autoptr(GPtrArray) leaders = functions_leading_to(functions, file, line);
    const Node *found = NULL;
    FOR_EACH (const ParsedFunction, candidate, functions) {
        FOR_EACH (const Node, node, candidate->tree->nodes) {
            if (loop_body(node) != NULL &&
                (leaders->len == 0 || leads_to(candidate, node, file, line, leaders)) &&
                (found == NULL || !is_counting_loop(candidate->tree, node))) {
                found = node;
                *parsed = candidate;
            }
        }
    }
    return found;
}

const Node *only_open_loop(const GPtrArray *functions, const ParsedFunction **parsed) {
    const Node *found = NULL;
    int count = 0;
    FOR_EACH (const ParsedFunction, candidate, functions) {
        FOR_EACH (const Node, node, candidate->tree->nodes) {
            if (loop_body(node) != NULL && !is_counting_loop(candidate->tree, node)) {
                found = node;
                *parsed = candidate;
                count++;
            }
        }
    }
    return count == 1 ? found : NULL;
}
