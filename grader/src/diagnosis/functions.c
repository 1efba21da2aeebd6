#include "diagnosis/functions.h"

#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "compile/draft.h"
#include "csource/nodes.h"
#include "model/finding.h"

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
                     tree_parse(reached->source, reached->item),
                     list_contains(question->defines, item_name(reached->item)));
        }
    }
    return functions;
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

/* ---- Likely mistakes ---- */

static void look_at(Finder finder, const Node *node) {
    find_mistakes(finder, node);
    FOR_EACH (const Node, part, node->parts) {
        look_at(finder, part);
    }
}

static Calling calling_of(const GPtrArray *functions, const ParsedFunction *callee) {
    Calling calling = CALLED_BY_TESTS;
    FOR_EACH (const ParsedFunction, caller, functions) {
        FOR_EACH (const Node, node, caller->tree->nodes) {
            if (caller != callee && !callee->is_asked_for &&
                is_call_to(caller->tree, node, item_name(callee->tree->function))) {
                calling = MAX(calling, node->parent->kind == NODE_SIMPLE ? CALLED_FOR_EFFECT
                                                                         : CALLED_FOR_RESULT);
            }
        }
    }
    return calling;
}

/* The tree of a function that breaks off is guesswork. */
GPtrArray *find_classics(const Evidence *evidence, const GPtrArray *functions) {
    GPtrArray *findings = findings_new();
    FOR_EACH (const ParsedFunction, parsed, functions) {
        if (parsed->tree->function->damage == DAMAGE_NONE) {
            look_at((Finder){parsed->file, parsed->tree, .evidence = evidence, findings},
                    parsed->tree->body);
        }
    }
    FOR_EACH (const ParsedFunction, parsed, functions) {
        if (parsed->tree->function->damage == DAMAGE_NONE && findings->len == 0) {
            explain_function(&(Finder){parsed->file, parsed->tree, .evidence = evidence, findings},
                             calling_of(functions, parsed));
        }
    }
    return findings;
}

static bool is_used(const GPtrArray *functions, const char *name) {
    FOR_EACH (const ParsedFunction, parsed, functions) {
        if (list_contains(parsed->tree->function->mentions, name)) {
            return true;
        }
    }
    return false;
}

/* A macro that stands for a statement may end in one. A value has no call, keyword or assignment.
 */
void find_faulty_defines(const Evidence *evidence, const GPtrArray *functions, GStrv defined,
                         GPtrArray *findings) {
    static const char value[] =
        "^define \\w+ (?!.*(\\w \\(|\\w \\w|\\+\\+|--|=|break|continue|return))"
        "[^;]+ ; $";
    FOR_EACH (const Copy, copy, evidence->copies) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            if (token->kind != TOKEN_DIRECTIVE || !directive_matches(token, value)) {
                continue;
            }
            g_autoptr(GPtrArray) words = lex_directive(token);
            const char *name = ((const Token *)words->pdata[1])->text;
            if (list_contains(defined, name) || is_used(functions, name)) {
                findings_take(findings, finding_new(FINDING_CAUSE, copy->name, token->line,
                                                    MESSAGE(MSG_DEFINE_SEMICOLON, name)));
            }
        }
    }
}
