/* Slips in declarations, and in where a statement stands. */
#include "base/list.h"
#include "mend/slip_rules.h"

/* ---- Declarations ---- */

static const Node *first_use(const Tree *tree, const Variable *variable) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_NAME && variable_of(tree, node) == variable) {
            return node;
        }
    }
    return NULL;
}

/* Whether the first thing that is done with a variable gives it a value of its own. */
static bool is_set_first(const Tree *tree, const Variable *variable) {
    const Node *use = first_use(tree, variable);
    if (use == NULL || node_is(tree, use->parent, NODE_PREFIX, "&")) {
        return true;
    }
    bool is_set = node_is(tree, use->parent, NODE_BINARY, "=") && use->first == use->parent->first;
    for (int i = use->last + 1; i <= use->parent->last; i++) {
        is_set &= !token_is(tree_token(tree, i), variable->name);
    }
    return is_set;
}

static void supply_value(const Proposer *proposer, const Variable *variable) {
    const Tree *tree = proposer->tree;
    const Node *node = variable->declarator;
    const ValueType sort = value_type(tree, node);
    const bool is_pointer = variable->depth >= (int)node->parts->len;
    const Likelihood likelihood = sort == VALUE_OTHER            ? SLIP_COMMON
                                  : is_set_first(tree, variable) ? SLIP_POSSIBLE
                                                                 : SLIP_GLARING;
    FOR_EACH_TEXT (value, is_pointer            ? TEXTS("NULL")
                          : sort == VALUE_OTHER ? TEXTS("{0}")
                          : sort == VALUE_TRUTH ? TEXTS("false", "true")
                                                : TEXTS("0", "1", "-1")) {
        propose(proposer, likelihood, node->sign, node->last, "%s = %s",
                tree_text(tree, node->sign, node->last), value);
    }
}

static bool is_returned(const Tree *tree, const Variable *variable) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_JUMP && variable_of(tree, node_part(node, 0)) == variable) {
            return true;
        }
    }
    return false;
}

static void mend_declarator(const Proposer *proposer, const Variable *variable) {
    const Tree *tree = proposer->tree;
    const Node *node = variable->declarator;
    const Node *size = node_part(node, 1);
    if (node_part(node, 0)->kind == NODE_NOTHING) {
        supply_value(proposer, variable);
    }
    if (size != NULL && variable->depth == 1 && is_returned(tree, variable)) {
        propose(proposer, SLIP_GLARING, node->first, node->last, "*%s = calloc(%s, sizeof(%s))",
                variable->name, node_text(tree, size), variable->type);
    }
}

static void mend_declaration(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *declarator = node_part(node, 0);
    const int type = declarator->first - 1;
    if (token_is(tree_token(tree, node->first), "static")) {
        propose(proposer, SLIP_COMMON, node->first, type, "%s",
                tree_text(tree, node->first + 1, type));
    } else if (token_is(tree_token(tree, type), "float")) {
        propose_words(proposer, SLIP_COMMON, type, "double");
    } else if (token_is(tree_token(tree, type), "int") && node->parent->kind != NODE_FOR &&
               value_type(tree, declarator) == VALUE_WHOLE) {
        propose_words(proposer, SLIP_POSSIBLE, type, "double");
        propose_words(proposer, SLIP_RARE, type, "long");
    }
    const Variable *own = variable_of(tree, declarator);
    if (own != NULL && node_part(declarator, 0)->kind != NODE_NOTHING &&
        variable_named(tree, own->name, node->first) != NULL) { /* It hides the one it means. */
        propose(proposer, SLIP_GLARING, node->first, declarator->sign, "%s", own->name);
    }
}

/* ---- Two variables that have changed places ---- */

static void exchange_names(const Proposer *proposer, Likelihood likelihood, const GPtrArray *uses,
                           const Variable *a, const Variable *b) {
    enum { MOST_LINES = 4 };
    const Tree *tree = proposer->tree;
    g_autoptr(GString) text = g_string_new(NULL);
    int first = -1;
    int last = -1;
    FOR_EACH (const Node, use, uses) {
        const Variable *variable = variable_of(tree, use);
        if (variable == a || variable == b) {
            const char *gap = first >= 0 ? tree_text(tree, last, use->sign) : variable->name;
            const size_t skipped = first >= 0 ? strlen(tree_token(tree, last)->text) : 0;
            g_string_append_len(text, gap + skipped,
                                strlen(gap) - skipped - strlen(variable->name));
            g_string_append(text, variable == a ? b->name : a->name);
            first = first >= 0 ? first : use->sign;
            last = use->sign;
        }
    }
    if (tree_token(tree, last)->line - tree_token(tree, first)->line < MOST_LINES) {
        propose(proposer, likelihood, first, last, "%s", text->str);
    }
}

/* Each pair of like variables that are both used between two tokens. */
static void exchange_variables(const Proposer *proposer, Likelihood likelihood, int first,
                               int last) {
    enum { MOST_VARIABLES = 8 };
    const Tree *tree = proposer->tree;
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    FOR_EACH (Node, node, tree->nodes) {
        const bool is_inside =
            node->kind == NODE_NAME && node->first >= first && node->last <= last;
        const Variable *variable = is_inside ? variable_of(tree, node) : NULL;
        if (variable != NULL && variable->declarator->last < first && !is_inert(tree, node)) {
            g_ptr_array_add(uses, node);
            if (!g_ptr_array_find(used, variable, NULL) && used->len < MOST_VARIABLES) {
                g_ptr_array_add(used, (void *)variable);
            }
        }
    }
    FOR_EACH (const Variable, a, used) {
        for (guint i = 0; i < a_index; i++) {
            const Variable *b = used->pdata[i];
            if (a->depth == b->depth && g_str_equal(a->type, b->type)) {
                exchange_names(proposer, likelihood, uses, a, b);
            }
        }
    }
}

/* ---- Statements out of place ---- */

static bool is_one_line(const Node *node) {
    return node->kind == NODE_SIMPLE || node->kind == NODE_JUMP || node->kind == NODE_DECLARATION;
}

static bool is_empty(const Node *node) {
    return node->kind == NODE_SIMPLE && node->first == node->last;
}

/* The statement that an if, an else or a loop ends with; NULL for any other. */
static const Node *last_branch(const Node *node) {
    const bool has_one =
        node->kind == NODE_IF || node->kind == NODE_WHILE || node->kind == NODE_FOR;
    return has_one ? node_part(node, node->parts->len - 1) : NULL;
}

/* A closing brace that comes one statement late, or a first statement that belongs before. */
static void move_out(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *block = last_branch(node);
    if (block == NULL || block->kind != NODE_BLOCK || block->parts->len == 0) {
        return;
    }
    const Node *first = node_part(block, 0);
    const Node *last = node_part(block, block->parts->len - 1);
    const bool is_loop = loop_body(node) != NULL;
    if (is_one_line(last) && last != first) {
        propose(proposer, is_loop && last->kind == NODE_JUMP ? SLIP_GLARING : SLIP_POSSIBLE,
                last->first, block->last, "} %s", node_text(tree, last));
    }
    if (is_loop && is_one_line(first) && last != first) {
        propose(proposer, SLIP_POSSIBLE, node->first, first->last, "%s %s", node_text(tree, first),
                tree_text(tree, node->first, block->first));
    }
}

/* The statement after an if or a loop belongs in it: braces are missing, or close too early. */
static void move_in(const Proposer *proposer, const Node *node, const Node *next) {
    const Tree *tree = proposer->tree;
    const Node *branch = last_branch(node);
    if (is_empty(branch)) {
        propose(proposer, SLIP_GLARING, branch->first - 1, branch->last, "%s",
                tree_text(tree, branch->first - 1, branch->first - 1));
    } else if (next->kind == NODE_IF && node->kind == NODE_IF && node_part(node, 2) == NULL) {
        propose(proposer, SLIP_COMMON, next->first, next->first, "else if");
    } else if (next->kind != NODE_SIMPLE && next->kind != NODE_JUMP) {
        return;
    } else if (branch->kind == NODE_BLOCK) {
        propose(proposer, SLIP_POSSIBLE, branch->last, next->last, "%s }", node_text(tree, next));
    } else {
        propose(proposer, SLIP_COMMON, branch->first, next->last, "{ %s }",
                tree_text(tree, branch->first, next->last));
    }
}

static void mend_neighbours(const Proposer *proposer, const Node *node, const Node *next) {
    const Tree *tree = proposer->tree;
    if (last_branch(node) != NULL) {
        move_in(proposer, node, next);
    }
    if (is_one_line(node) && is_one_line(next) && !is_empty(next)) {
        exchange_variables(proposer, SLIP_COMMON, node->first, next->last);
        if (next->kind == NODE_SIMPLE && node->kind != NODE_DECLARATION) {
            propose_exchange(proposer, SLIP_POSSIBLE, node, next);
        }
    }
    const Node *body = loop_body(next);
    if (is_one_line(node) && body != NULL && body->kind == NODE_BLOCK) { /* It is done only once. */
        propose(proposer, SLIP_POSSIBLE, node->first, body->first, "%s %s",
                tree_text(tree, next->first, body->first), node_text(tree, node));
    }
    if (next->kind == NODE_LABEL && node->kind != NODE_LABEL && node->kind != NODE_JUMP) {
        propose(proposer, SLIP_COMMON, node->last, node->last, "%s break;",
                tree_text(tree, node->last, node->last));
    }
}

/* ---- A short statement too many, or too few ---- */

static bool is_changed_in(const Tree *tree, const Variable *variable, const Node *scope) {
    FOR_EACH (const Node, node, tree->nodes) {
        const bool changes = node->kind == NODE_POSTFIX ||
                             node_is(tree, node, NODE_PREFIX, "++ -- &") ||
                             node_binding(tree, node) == BINDS_ASSIGNMENT;
        if (changes && node->first >= scope->first && node->last <= scope->last &&
            variable_of(tree, node_part(node, 0)) == variable) {
            return true;
        }
    }
    return false;
}

/* A loop tests a counter that it never moves. */
static void supply_step(const Proposer *proposer, const Node *loop) {
    const Tree *tree = proposer->tree;
    const Node *body = loop_body(loop);
    FOR_EACH (const Node, test, tree->nodes) {
        const bool is_bound = node_is(tree, test, NODE_BINARY, "< <= > >=") &&
                              test->first >= node_condition(loop)->first &&
                              test->last <= node_condition(loop)->last;
        const Variable *counter = is_bound ? variable_of(tree, node_part(test, 0)) : NULL;
        if (counter != NULL && body->kind == NODE_BLOCK && !is_changed_in(tree, counter, loop)) {
            propose(proposer, SLIP_COMMON, body->last, body->last, "%s%s; }", counter->name,
                    node_is(tree, test, NODE_BINARY, "< <=") ? "++" : "--");
        }
    }
}

/* A loop goes on after it has acted. Where it only sets a flag, stopping changes no answer: that is
 * a requirement of its own, and no slip. */
static void supply_break(const Proposer *proposer, const Node *block) {
    const Tree *tree = proposer->tree;
    const Node *loop = block;
    while (loop != NULL && loop_body(loop) == NULL) {
        loop = loop->parent;
    }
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
    if (loop != NULL && acts) {
        propose(proposer, SLIP_COMMON, block->last, block->last, "break; }");
    }
}

/* A call or a step is one too many, or the value of a call is dropped. */
static void mend_action(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    const Node *action = node_part(node, 0);
    if (node->parent->kind == NODE_BLOCK &&
        (action->kind == NODE_CALL || action->kind == NODE_POSTFIX ||
         node_is(tree, node, NODE_JUMP, "break")) &&
        !node_is(tree, node, NODE_JUMP, "return")) {
        propose(proposer, SLIP_POSSIBLE, node->first, node->last, "%s", "");
    }
    FOR_EACH (const Node, other, tree->nodes) {
        const bool is_twin = node->kind == NODE_SIMPLE && action->kind == NODE_CALL &&
                             other->parent != NULL &&
                             is_call_to(tree, other, node_text(tree, node_part(action, 0)));
        const Variable *receiver = is_twin ? variable_of(tree, receiver_of(tree, other)) : NULL;
        if (receiver != NULL && is_in_scope(tree, receiver, node->first)) {
            propose(proposer, SLIP_GLARING, node->first, node->first, "%s = %s", receiver->name,
                    tree_text(tree, node->first, node->first));
        }
    }
}

/* The answer is worked out, and not returned. The grader's own ending starts with an empty
 * statement. */
static void supply_return(const Proposer *proposer, const Node *body) {
    const Tree *tree = proposer->tree;
    const Node *last = NULL;
    FOR_EACH (const Node, statement, body->parts) {
        last = is_empty(statement) || strstr(node_text(tree, statement), "__") ? last : statement;
    }
    if (last == NULL || last->kind == NODE_JUMP || token_is(tree_token(tree, 0), "void") ||
        last->last == body->last - 1) {
        return;
    }
    const char *end = tree_text(tree, last->last, last->last);
    FOR_EACH (const Variable, variable, tree->variables) {
        if (variable->scope == body) {
            propose(proposer, SLIP_GLARING, last->last, last->last, "%s return %s;", end,
                    variable->name);
        }
    }
    FOR_EACH_TEXT (value,
                   result_type(tree) == VALUE_TRUTH ? TEXTS("true", "false") : TEXTS("0", "1")) {
        propose(proposer, SLIP_COMMON, last->last, last->last, "%s return %s;", end, value);
    }
    if (last->kind == NODE_SIMPLE) {
        propose(proposer, SLIP_COMMON, last->first, last->last, "return %s", node_text(tree, last));
    }
}

void propose_for_statement(const Proposer *proposer, const Node *node) {
    const Tree *tree = proposer->tree;
    if (node->kind == NODE_DECLARATOR && variable_of(tree, node) != NULL) {
        mend_declarator(proposer, variable_of(tree, node));
    } else if (node->kind == NODE_DECLARATION) {
        mend_declaration(proposer, node);
    } else if (node->kind == NODE_BLOCK) {
        for (guint i = 1; i < node->parts->len; i++) {
            mend_neighbours(proposer, node_part(node, i - 1), node_part(node, i));
        }
    }
    if (node->kind == NODE_SIMPLE || node->kind == NODE_JUMP) {
        mend_action(proposer, node);
    } else if (loop_body(node) != NULL) {
        supply_step(proposer, node);
    } else if (node->kind == NODE_BLOCK && node->parent != NULL && node->parent->kind == NODE_IF) {
        supply_break(proposer, node);
    }
    move_out(proposer, node);
    if (node->kind >= NODE_DECLARATION) {
        exchange_variables(proposer, SLIP_POSSIBLE, node->first, node->last);
    }
    if (node == tree->body) {
        supply_return(proposer, node);
    }
}
