/* Mistakes in where a statement stands, and in a whole function. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* ---- Two variables that have changed places ---- */

static void exchange_names(const Finder *finder, Likelihood likelihood, const GPtrArray *uses,
                           const Variable *a, const Variable *b) {
    enum { MOST_LINES = 4 };
    const Tree *tree = finder->tree;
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
        propose(finder, likelihood, first, last, "%s", text->str);
    }
}

/* Each pair of like variables that are both used between two tokens. */
static void exchange_variables(const Finder *finder, Likelihood likelihood, int first, int last) {
    enum { MOST_VARIABLES = 8 };
    const Tree *tree = finder->tree;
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
                exchange_names(finder, likelihood, uses, a, b);
            }
        }
    }
}

void swapped_variables(const Finder *finder, const Node *node) {
    if (node->kind >= NODE_DECLARATION) {
        exchange_variables(finder, SLIP_POSSIBLE, node->first, node->last);
    }
    const Node *outer = node->kind == NODE_FOR ? outer_statement(node) : NULL;
    if (outer != NULL && outer->kind == NODE_FOR) { /* The counters of two loops. */
        exchange_variables(finder, SLIP_REMOTE, outer->first, loop_body(node)->first - 1);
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

/* A loop may do all its work in its header, so to be sure, its layout must show that more was
 * meant. */
void empty_body(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *body = last_branch(node);
    if (!is_empty(body) || !token_is(tree_token(tree, body->first), ";")) {
        return;
    }
    const Token *keyword = tree_token(tree, node->first);
    const Token *before = tree_token(tree, body->first - 1);
    const Token *next = tree_token(tree, body->last + 1);
    if (node->parent->kind == NODE_BLOCK && !token_is(next, "}")) {
        propose(finder, SLIP_GLARING, body->first - 1, body->last, "%s", before->text);
    }
    if (next == NULL || token_is(before, "else") ||
        tree_token(tree, body->first)->line != before->line) {
        return;
    }
    const bool is_indented =
        keyword->starts_line && next->column > keyword->column && !token_is(next, "}");
    if (!token_is(next, "else") && (node->kind == NODE_IF || token_is(next, "{") || is_indented ||
                                    is_counting_loop(tree, node))) {
        explain(finder, node, MESSAGE(MSG_EMPTY_BODY, keyword->text));
    }
}

/* Whether something that is declared between two tokens is used after them. */
static bool declares_for_later(const Tree *tree, int first, int last) {
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *variable = use->first > last ? variable_of(tree, use) : NULL;
        if (variable != NULL && variable->declarator->first >= first &&
            variable->declarator->last <= last) {
            return true;
        }
    }
    return false;
}

/* A closing brace comes one statement late. */
void late_brace(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *block = last_branch(node);
    if (block == NULL || block->kind != NODE_BLOCK || block->parts->len < 2) {
        return;
    }
    const Node *last = node_part(block, block->parts->len - 1);
    if (is_one_line(last)) {
        propose(finder,
                loop_body(node) != NULL && last->kind == NODE_JUMP ? SLIP_GLARING : SLIP_POSSIBLE,
                last->first, block->last, "} %s", node_text(tree, last));
    } else if (!declares_for_later(tree, block->first, last->first - 1)) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_POSSIBLE, last->first, last->first, "} %s",
                tree_text(tree, last->first, last->first));
        propose_also(finder, since, block->last, block->last, "");
    }
}

/* The first statement of a loop or of an if belongs before it. */
void late_start(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *block = node->kind == NODE_IF ? node_part(node, 1) : loop_body(node);
    if (block == NULL || block->kind != NODE_BLOCK || block->parts->len < 2) {
        return;
    }
    const Node *first = node_part(block, 0);
    if (node->kind != NODE_IF ? is_one_line(first)
                              : first->kind == NODE_SIMPLE && node->parent->kind == NODE_BLOCK) {
        propose(finder, node->kind == NODE_IF ? SLIP_REMOTE : SLIP_POSSIBLE, node->first,
                first->last, "%s %s", node_text(tree, first),
                tree_text(tree, node->first, block->first));
    }
}

/* Whether a statement starts further right than the if or the loop before it. */
static bool is_indented_under(const Tree *tree, const Node *node, const Node *statement) {
    const Token *first = tree_token(tree, statement->first);
    return !first->starts_line || first->column > tree_token(tree, node->first)->column;
}

/* Several statements from the one at `index` on belong in the if or the loop before them. */
static void move_several_in(const Finder *finder, const Node *block, guint index) {
    enum { MOST_STATEMENTS = 5 };
    const Tree *tree = finder->tree;
    const Node *node = node_part(block, index - 1);
    const Node *branch = last_branch(node);
    while (branch->kind == NODE_IF && node->kind == NODE_IF) {
        branch = last_branch(branch);
    }
    bool is_indented = true;
    for (guint i = index; i < MIN(block->parts->len, index + MOST_STATEMENTS); i++) {
        const Node *last = node_part(block, i);
        const guint since = finder->slips->len;
        g_autofree char *closing = g_strconcat(tree_text(tree, last->last, last->last), " }", NULL);
        is_indented &= is_indented_under(tree, node, last);
        if (declares_for_later(tree, node->last, last->last)) {
            continue;
        }
        if (branch->kind == NODE_BLOCK) {
            propose(finder, SLIP_REMOTE, branch->last, branch->last, "%s", "");
        } else {
            propose(finder,
                    is_indented     ? SLIP_COMMON
                    : i < index + 2 ? SLIP_RARE
                                    : SLIP_REMOTE,
                    branch->first, branch->first, "{ %s",
                    tree_text(tree, branch->first, branch->first));
        }
        propose_also(finder, since, last->last, last->last, closing);
    }
}

/* The statement after an if or a loop belongs in it: braces are missing, or close too early. */
static void move_in(const Finder *finder, const Node *node, const Node *next) {
    const Tree *tree = finder->tree;
    const Node *branch = last_branch(node);
    if (next->kind == NODE_IF && node->kind == NODE_IF && node_part(node, 2) == NULL) {
        propose(finder, SLIP_COMMON, next->first, next->first, "else if");
    } else if (next->kind != NODE_SIMPLE && next->kind != NODE_JUMP) {
        return;
    } else if (branch->kind == NODE_BLOCK) {
        propose(finder, SLIP_POSSIBLE, branch->last, next->last, "%s }", node_text(tree, next));
    } else {
        propose(finder, SLIP_COMMON, branch->first, next->last, "{ %s }",
                tree_text(tree, branch->first, next->last));
    }
    if (next->kind == NODE_SIMPLE && node->kind == NODE_IF && node_part(node, 2) == NULL) {
        propose(finder, SLIP_REMOTE, next->first, next->first, "else %s",
                tree_text(tree, next->first, next->first));
    }
}

/* Or a case runs on into the next. */
void early_brace(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    for (guint i = 1; i < node->parts->len; i++) {
        const Node *before = node_part(node, i - 1);
        const Node *next = node_part(node, i);
        if (last_branch(before) != NULL && !is_empty(last_branch(before))) {
            move_in(finder, before, next);
            move_several_in(finder, node, i);
        }
        if (next->kind == NODE_LABEL && before->kind != NODE_LABEL && before->kind != NODE_JUMP) {
            propose(finder, SLIP_COMMON, before->last, before->last, "%s break;",
                    tree_text(tree, before->last, before->last));
        }
    }
}

/* free(old); p = p->next; where the two may be one node. */
static bool follows_freed_link(const Tree *tree, const Node *before, const Node *next) {
    const Node *call = node_part(before, 0);
    const Node *step = node_part(next, 0);
    return is_call_to(tree, call, "free") && variable_of(tree, node_part(call, 1)) != NULL &&
           node_is(tree, step, NODE_BINARY, "=") && node_part(step, 1)->kind == NODE_MEMBER;
}

void statements_out_of_order(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    for (guint i = 1; i < node->parts->len; i++) {
        const Node *before = node_part(node, i - 1);
        const Node *next = node_part(node, i);
        if (is_one_line(before) && is_one_line(next) && !is_empty(next)) {
            exchange_variables(finder, SLIP_COMMON, before->first, next->last);
            if (next->kind == NODE_SIMPLE && before->kind != NODE_DECLARATION) {
                propose_exchange(
                    finder, follows_freed_link(tree, before, next) ? SLIP_GLARING : SLIP_POSSIBLE,
                    before, next);
            }
        }
        if (before->kind == NODE_SIMPLE && !is_empty(before) && next->kind >= NODE_IF) {
            propose_move(finder, SLIP_REMOTE, before, next->last);
        }
        if (next->kind == NODE_SIMPLE && !is_empty(next) && before->kind >= NODE_IF) {
            propose_move(finder, SLIP_REMOTE, next, before->first - 1);
        }
        const Node *body = loop_body(next);
        if (is_one_line(before) && body != NULL && body->kind == NODE_BLOCK &&
            !declares_for_later(tree, before->first, next->last)) { /* It is done only once. */
            propose(finder, SLIP_POSSIBLE, before->first, body->first, "%s %s",
                    tree_text(tree, next->first, body->first), node_text(tree, before));
        }
    }
}

/* A turn steps before it uses a value, where it should do so after; or the reverse. */
void step_at_wrong_end(const Finder *finder, const Node *loop) {
    const Node *body = loop_body(loop);
    if (body->kind != NODE_BLOCK || body->parts->len < 3) {
        return;
    }
    const Node *first = node_part(body, 0);
    const Node *last = node_part(body, body->parts->len - 1);
    if (first->kind == NODE_SIMPLE) {
        propose_move(finder, SLIP_RARE, first, last->last);
    }
    if (last->kind == NODE_SIMPLE) {
        propose_move(finder, SLIP_RARE, last, body->first);
    }
}

/* Something is read sooner than the input has it. */
void reads_out_of_order(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (is_call_to(tree, node_part(node, 0), "scanf") && node->parent->kind == NODE_BLOCK) {
        FOR_EACH (const Node, later, node->parent->parts) {
            if (later->first > node->last && strstr(node_text(tree, later), "scanf") != NULL) {
                propose_move(finder, SLIP_RARE, node, later->last);
            }
        }
    }
}

/* ---- A short statement too many, or too few ---- */

/* Whether all its returns give one and the same fixed value, if it has any. */
static bool returns_nothing_new(const Tree *tree) {
    const char *first = NULL;
    FOR_EACH (const Node, node, tree->nodes) {
        if (node_is(tree, node, NODE_JUMP, "return")) {
            const Node *value = without_brackets(node_part(node, 0));
            first = first != NULL ? first : node_text(tree, value);
            if (node_text(tree, value) != first ||
                !(value->kind == NODE_NOTHING || is_constant_node(tree, value) ||
                  node_is(tree, value, NODE_NAME, "true false"))) {
                return false;
            }
        }
    }
    return true;
}

#define PRINTERS "printf puts putchar"

/* Whether a call shows work under way: a variable that changes in a function that is there for its
 * result, or in a loop that prints nothing else. Any other print may be a surplus answer. */
static bool is_debugging(const Tree *tree, const Node *call) {
    const Node *work = returns_nothing_new(tree) ? loop_around(call) : tree->body;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    FOR_EACH (const Node, node, tree->nodes) {
        if (work == NULL || !node_holds(work, node)) {
            continue;
        }
        if (work != tree->body && node != call && is_call_to(tree, node, PRINTERS)) {
            return false;
        }
        if (node->kind == NODE_DECLARATOR || is_changed(tree, node)) {
            g_ptr_array_add(changed, (void *)variable_of(tree, node));
        }
    }
    bool shows_one = false;
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *variable = node_holds(call, node) ? variable_of(tree, node) : NULL;
        shows_one |= variable != NULL && g_ptr_array_find(changed, variable, NULL);
    }
    return shows_one;
}

/* A print goes with the loops or the if that are only there for it. It is tried early, since other
 * edits can make what it prints pass for wording; but only a line of debugging is believed. */
void surplus_statement(const Finder *finder, const Node *node) {
    const Node *action = node_part(node, 0);
    const bool prints = is_call_to(finder->tree, action, PRINTERS);
    const bool sets_flag = node_is(finder->tree, action, NODE_BINARY, "=") &&
                           node_is(finder->tree, node_part(action, 1), NODE_LITERAL, "0 1");
    const bool is_short = action->kind == NODE_CALL || action->kind == NODE_POSTFIX ||
                          node->kind == NODE_JUMP || sets_flag;
    while (prints && last_branch(node->parent) == node &&
           (node->parent->kind != NODE_IF || node->parent->parts->len == 2)) {
        node = node->parent;
    }
    Finder wary = *finder;
    wary.needs_evidence = !(prints && is_debugging(finder->tree, action));
    wary.hint = wary.needs_evidence ? finder->hint : MSG_HINT_DEBUGGING;
    const guint since = finder->slips->len;
    const Node *branch = node->parent->kind == NODE_BLOCK && node->parent->parts->len == 1 &&
                                 node->parent->parent != NULL
                             ? node->parent
                             : node;
    if (branch->parent->kind == NODE_IF && node_part(branch->parent, 2) == branch &&
        sets_flag) { /* In a loop, it undoes what an earlier turn has found. */
        propose(finder, loop_around(node) != NULL ? SLIP_COMMON : SLIP_POSSIBLE, branch->first - 1,
                branch->last, "%s", "");
    } else if (node->parent->kind == NODE_BLOCK && !is_empty(node)) {
        propose(&wary,
                prints     ? SLIP_COMMON
                : is_short ? SLIP_POSSIBLE
                           : SLIP_REMOTE,
                node->first, node->last, "%s", "");
    }
    if (prints) { /* A helper that is not there to print may have several. */
        name_habit(finder, since, "debugging %s", item_name(finder->tree->function));
    }
}

void surplus_else(const Finder *finder, const Node *node) {
    const Node *other = node_part(node, 2);
    if (other != NULL && node->parent->kind == NODE_BLOCK) {
        propose(finder, SLIP_REMOTE, other->first - 1, other->first - 1, "%s", "");
    }
}

/* Through one, a call has an effect even if its result is dropped. */
static bool has_pointer_parameter(const Tree *tree) {
    bool has_one = false;
    FOR_EACH (const Variable, variable, tree->variables) {
        has_one |= variable->scope == NULL && variable->depth > 0;
    }
    return has_one;
}

/* What a call gives belongs in a variable that is returned later. */
static void gather_result(const Finder *finder, const Node *statement) {
    const Tree *tree = finder->tree;
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *result =
            node_is(tree, use->parent, NODE_JUMP, "return") ? variable_of(tree, use) : NULL;
        if (result != NULL && use->first > statement->last &&
            is_in_scope(tree, result, statement->first)) {
            FOR_EACH_TEXT (sign, result->depth == 0 ? TEXTS("+=", "=", "*=") : TEXTS("=")) {
                propose(finder, SLIP_COMMON, statement->first, statement->first, "%s %s %s",
                        result->name, sign, tree_text(tree, statement->first, statement->first));
            }
        }
    }
}

/* A function calls itself, and forgets to pass on what it gets. */
void dropped_result(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (is_call_to(tree, node_part(node, 0), item_name(tree->function)) &&
        (result_type(tree) != VALUE_OTHER || tree->function->returns_pointer)) {
        if (result_type(tree) != VALUE_UNKNOWN && !returns_nothing_new(tree) &&
            !has_pointer_parameter(tree)) {
            explain(finder, node, MESSAGE(MSG_DROPS_RESULT, item_name(tree->function)));
        }
        propose(finder, SLIP_GLARING, node->first, node->first, "return %s",
                tree_text(tree, node->first, node->first));
        gather_result(finder, node);
    }
}

/* A bare true or false; or a call whose value is kept elsewhere. */
void dropped_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *action = node_part(node, 0);
    if (node_is(tree, action, NODE_NAME, "true false")) {
        explain(finder, node, MESSAGE(MSG_BARE_TRUTH, node_text(tree, action)));
        propose(finder, SLIP_GLARING, node->first, node->first, "return %s",
                node_text(tree, action));
    }
    FOR_EACH (const Node, other, tree->nodes) {
        const bool is_twin = action->kind == NODE_CALL && other->parent != NULL &&
                             is_call_to(tree, other, node_text(tree, node_part(action, 0)));
        const Variable *receiver = is_twin ? variable_of(tree, receiver_of(tree, other)) : NULL;
        if (receiver != NULL && is_in_scope(tree, receiver, node->first)) {
            propose(finder, SLIP_GLARING, node->first, node->first, "%s = %s", receiver->name,
                    tree_text(tree, node->first, node->first));
        }
    }
}

/* The x of x + 1, 2 * x or abs(x), where nothing else can come of the whole; or NULL. */
static const Node *idle_operand(const Tree *tree, const Node *node) {
    int depth = 0;
    if (is_call_to(tree, node, "abs fabs sqrt pow floor ceil round tolower toupper")) {
        return node->parts->len > 1 ? idle_operand(tree, node_part(node, 1)) : NULL;
    }
    if (node_is(tree, node, NODE_BINARY, "+ - * / % << >> & | ^") ||
        node_is(tree, node, NODE_PREFIX, "- ~")) {
        const bool is_second =
            node->kind == NODE_BINARY && node_part(node, 0)->kind == NODE_LITERAL;
        return idle_operand(tree, node_part(node, is_second));
    }
    const Variable *variable = variable_of(tree, array_of_cell(tree, node, &depth));
    return variable != NULL && variable->depth == depth ? node : NULL;
}

/* A value is worked out, as a statement or as the step of a `for`, and stored nowhere. */
void idle_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *parent = node->parent;
    const bool stands_alone = parent != NULL && node->kind < NODE_DECLARATOR &&
                              ((parent->kind == NODE_SIMPLE && is_terminated(tree, parent)) ||
                               (parent->kind == NODE_FOR && node_part(parent, 2) == node));
    const Node *target = stands_alone ? idle_operand(tree, node) : NULL;
    if (target == NULL || node_has_word(tree, node, "++ -- = += -=")) {
        return;
    }
    if (target != node) {
        propose(finder, SLIP_GLARING, node->first, node->last, "%s = %s", node_text(tree, target),
                node_text(tree, node));
        explain(finder, node,
                MESSAGE(MSG_IDLE_VALUE, node_text(tree, node), node_text(tree, target)));
    } else {
        FOR_EACH_TEXT (step, TEXTS("++", "--")) {
            propose(finder, SLIP_COMMON, node->first, node->last, "%s%s",
                    operand_text(tree, node, BINDS_PREFIX + 1), step);
        }
    }
}

void flushed_input(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (is_call_to(tree, node, "fflush") && node_is(tree, node_part(node, 1), NODE_NAME, "stdin")) {
        explain(finder, node, MESSAGE(MSG_FLUSHES_INPUT));
    }
}

/* The answer is worked out, and not returned. The grader's own ending starts with an empty
 * statement. */
void missing_return(const Finder *finder, const Node *body) {
    const Tree *tree = finder->tree;
    const Node *last = NULL;
    FOR_EACH (const Node, statement, body->parts) {
        last = is_empty(statement) || strstr(node_text(tree, statement), "__") ? last : statement;
    }
    if (body != tree->body || last == NULL || last->kind == NODE_JUMP ||
        token_is(tree_token(tree, 0), "void") || last->last == body->last - 1) {
        return;
    }
    const char *end = tree_text(tree, last->last, last->last);
    FOR_EACH (const Variable, variable, tree->variables) {
        if (variable->scope == body) {
            propose(finder, SLIP_GLARING, last->last, last->last, "%s return %s;", end,
                    variable->name);
        }
    }
    FOR_EACH_TEXT (value,
                   result_type(tree) == VALUE_TRUTH ? TEXTS("true", "false") : TEXTS("0", "1")) {
        propose(finder, SLIP_COMMON, last->last, last->last, "%s return %s;", end, value);
    }
    if (last->kind == NODE_SIMPLE) {
        propose(finder, SLIP_COMMON, last->first, last->last, "return %s", node_text(tree, last));
    }
}

/* Often it is the template's, and the answer was written below it. A break or a return that only
 * follows another is a habit, and no mistake. */
void early_return(const Finder *finder, const Node *block) {
    const Tree *tree = finder->tree;
    for (guint i = 1; i < block->parts->len; i++) {
        const Node *exit = node_part(block, i - 1);
        const Node *next = node_part(block, i);
        const bool is_read_whole =
            is_terminated(tree, exit) && (i == 1 || is_terminated(tree, node_part(block, i - 2)));
        if (node_is(tree, exit, NODE_JUMP, "return") && is_read_whole && next->kind != NODE_LABEL &&
            next->kind != NODE_JUMP && !is_empty(next) &&
            !is_conditional(tree->source, tree_token(tree, exit->first))) {
            explain(finder, exit,
                    MESSAGE(MSG_EARLY_RETURN, item_name(tree->function),
                            DIGITS(node_line(tree, next))));
        }
    }
}

/* The one assignment that is all of an if without an else; or NULL. */
static const Node *sole_assignment(const Tree *tree, const Node *choice) {
    const Node *branch =
        choice->kind == NODE_IF && choice->parts->len == 2 ? node_part(choice, 1) : NULL;
    branch = branch != NULL && branch->kind == NODE_BLOCK && branch->parts->len == 1
                 ? node_part(branch, 0)
                 : branch;
    const Node *action =
        branch != NULL && branch->kind == NODE_SIMPLE ? node_part(branch, 0) : NULL;
    return node_is(tree, action, NODE_BINARY, "=") ? action : NULL;
}

static bool have_same_sides(const Tree *tree, const Node *test, const Node *assignment) {
    return node_is(tree, test, NODE_BINARY, "==") &&
           g_str_equal(node_text(tree, node_part(test, 0)),
                       node_text(tree, node_part(assignment, 0))) &&
           g_str_equal(node_text(tree, node_part(test, 1)),
                       node_text(tree, node_part(assignment, 1)));
}

/* if (x == 1) x = 2; if (x == 2) x = 1; */
void undone_choice(const Finder *finder, const Node *block) {
    const Tree *tree = finder->tree;
    for (guint i = 1; i < block->parts->len; i++) {
        const Node *first = node_part(block, i - 1);
        const Node *second = node_part(block, i);
        const Node *set = sole_assignment(tree, first);
        const Node *reset = sole_assignment(tree, second);
        if (set != NULL && reset != NULL && have_same_sides(tree, node_condition(second), set) &&
            have_same_sides(tree, node_condition(first), reset)) {
            explain(finder, second,
                    MESSAGE(MSG_UNDONE_CHOICE, node_text(tree, node_part(set, 0)),
                            node_text(tree, node_part(set, 1)),
                            node_text(tree, node_part(reset, 1))));
        }
    }
}

/* ---- Whole functions ---- */

/* Of a value: fixed words may be an error message. */
static const Node *last_printing(const Tree *tree) {
    const Node *last = NULL;
    FOR_EACH (const Node, node, tree->nodes) {
        last = is_call_to(tree, node, "printf") && node->parts->len > 2 ? node : last;
    }
    return last;
}

void explain_function(const Finder *finder, Calling calling) {
    const Tree *tree = finder->tree;
    const char *name = item_name(tree->function);
    if (is_in_main(tree) || calling == CALLED_FOR_EFFECT) {
        return;
    }
    const bool has_result = result_type(tree) != VALUE_OTHER || tree->function->returns_pointer;
    if (has_result && last_printing(tree) != NULL && returns_nothing_new(tree)) {
        explain(finder, last_printing(tree), MESSAGE(MSG_PRINTS_RESULT, name));
        return;
    }
    FOR_EACH (const Variable, variable, tree->variables) {
        if (calling == CALLED_BY_TESTS && variable->scope == NULL &&
            !uses_parameter(tree, variable)) {
            explain(finder, variable->declarator,
                    MESSAGE(MSG_IGNORES_PARAMETER, name, variable->name));
        }
    }
}
