/* A short statement that was left out, where the rest of the function shows that it is wanted. */
#include "base/list.h"
#include "base/text.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

/* Takes over the statement, which is to follow a token. It joins the line of the next one, if there
 * is one, since that says more to a reader than a lone brace. */
static void propose_after(const Finder *finder, Likelihood likelihood, int token, char *statement) {
    const char *next = tree_token(finder->tree, token + 1)->text;
    if (g_str_equal(next, "}")) {
        propose(finder, likelihood, token, token, "%s %s", tree_token(finder->tree, token)->text,
                statement);
    } else {
        propose(finder, likelihood, token + 1, token + 1, "%s %s", statement, next);
    }
    g_free(statement);
}

static bool is_number(const Tree *tree, const Variable *variable) {
    const ValueType type = value_type(tree, variable->declarator);
    return type == VALUE_WHOLE || type == VALUE_REAL;
}

static bool are_alike(const Variable *one, const Variable *other) {
    return one->depth == other->depth && g_str_equal(one->type, other->type);
}

static bool is_read_in(const Tree *tree, const Node *use) {
    return node_is(tree, use->parent, NODE_PREFIX, "&") &&
           is_call_to(tree, use->parent->parent, "scanf");
}

/* ---- A call ---- */

static bool is_never_called(const Source *source, const char *name) {
    bool is_named = false;
    FOR_EACH (const Item, item, source->items) {
        is_named |= !g_str_equal(item_name(item), name) && list_contains(item->mentions, name);
    }
    return !is_named;
}

/* The parameter's namesake suits it, or else each variable that is like it. */
static bool suits(const Tree *tree, const Variable *variable, const Variable *parameter,
                  int token) {
    const Variable *namesake = variable_named(tree, parameter->name, token);
    return is_in_scope(tree, variable, token) && are_alike(variable, parameter) &&
           (namesake == NULL || !are_alike(namesake, parameter) || variable == namesake);
}

/* The first few lists of arguments that a function could be given at a token. */
static GPtrArray *arguments_for(const Tree *callee, const Tree *tree, int token) {
    enum { MOST_LISTS = 8 };
    GPtrArray *lists = LIST_OF(g_free);
    names_add(lists, "");
    for (guint place = 0; parameter_of(callee, place) != NULL; place++) {
        g_autoptr(GPtrArray) shorter = lists;
        lists = LIST_OF(g_free);
        FOR_EACH (const char, begun, shorter) {
            FOR_EACH (const Variable, variable, tree->variables) {
                if (lists->len < MOST_LISTS &&
                    suits(tree, variable, parameter_of(callee, place), token)) {
                    list_add(lists,
                             g_strconcat(begun, place > 0 ? ", " : "", variable->name, NULL));
                }
            }
        }
    }
    return lists;
}

static void call_for_effect(const Finder *finder, const Tree *callee) {
    FOR_EACH (const Node, statement, finder->tree->body->parts) {
        g_autoptr(GPtrArray) lists = arguments_for(callee, finder->tree, statement->last + 1);
        FOR_EACH (const char, arguments, lists) {
            propose_after(finder, SLIP_REMOTE, statement->last,
                          g_strdup_printf("%s(%s);", item_name(callee->function), arguments));
        }
    }
}

static void call_for_result(const Finder *finder, const Tree *callee) {
    const Tree *tree = finder->tree;
    FOR_EACH (const Node, use, tree->nodes) {
        const Variable *variable = use->kind == NODE_NAME ? variable_of(tree, use) : NULL;
        if (variable != NULL && variable->depth == 0 && !is_changed(tree, use) &&
            use->parent->kind != NODE_PREFIX) {
            propose(finder, SLIP_REMOTE, use->first, use->last, "%s(%s)",
                    item_name(callee->function), variable->name);
        }
    }
}

/* A function of a program is written, and nothing calls it. Many such are a library. */
void uncalled_helper(const Finder *finder, const Node *body) {
    const Tree *tree = finder->tree;
    int places = body == tree->body && is_in_main(tree) ? 3 : 0;
    FOR_EACH (const Item, item, tree->source->items) {
        if (places == 0 || item == tree->function || item->kind != ITEM_FUNCTION ||
            !is_short_function(item) || !is_never_called(tree->source, item_name(item))) {
            continue;
        }
        places--;
        g_autoptr(Tree) callee = tree_parse(tree->source, item);
        call_for_effect(finder, callee);
        if (result_type(callee) != VALUE_OTHER && parameter_of(callee, 1) == NULL &&
            parameter_of(callee, 0) != NULL && parameter_of(callee, 0)->depth == 0) {
            call_for_result(finder, callee);
        }
    }
}

/* ---- A read ---- */

/* Whether a number, or the cells of an array, are used and nothing gives them a value before. */
static bool is_unread(const Tree *tree, const Variable *variable) {
    g_autoptr(GPtrArray) uses = uses_of(tree, variable);
    if (variable->scope != tree->body || uses->len == 0 || variable->depth > 1 ||
        node_part(variable->declarator, 0)->kind != NODE_NOTHING) {
        return false;
    }
    const Node *first = uses->pdata[0];
    if (variable->depth == 0) {
        return is_number(tree, variable) && !is_set_first(tree, variable);
    }
    const Node *cell = first->parent->kind == NODE_INDEX ? first->parent : first;
    return is_array(variable) && !is_changed(tree, cell) && !is_read_in(tree, cell) &&
           !is_call_to(tree, cell->parent, "scanf fgets gets");
}

/* The statement of the function's body in which a variable is first used. */
static const Node *first_need(const Tree *tree, const Variable *variable) {
    g_autoptr(GPtrArray) uses = uses_of(tree, variable);
    const Node *statement = uses->pdata[0];
    while (statement->parent != tree->body) {
        statement = statement->parent;
    }
    return statement;
}

/* It has as many cells to fill as some number that is read before. */
static void read_cells(const Finder *finder, const Variable *array, int token) {
    const Tree *tree = finder->tree;
    if (g_str_equal(array->type, "char")) {
        propose_after(finder, SLIP_REMOTE, token,
                      g_strdup_printf("scanf(\"%%s\", %s);", array->name));
        return;
    }
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind == NODE_NAME && use->last < token && is_read_in(tree, use) &&
            value_type(tree, use) == VALUE_WHOLE) {
            propose_after(finder, SLIP_REMOTE, token,
                          g_strdup_printf("for (int cell = 0; cell < %s; cell++) "
                                          "scanf(\"%s\", &%s[cell]);",
                                          node_text(tree, use), conversion_to_read(array),
                                          array->name));
        }
    }
}

/* What `main` uses before it has a value may have been meant to be read: each variable where it is
 * first needed, or all the numbers at once. */
void unread_variable(const Finder *finder, const Node *body) {
    const Tree *tree = finder->tree;
    g_autoptr(GString) format = g_string_new(NULL);
    g_autoptr(GString) addresses = g_string_new(NULL);
    int earliest = body->last;
    FOR_EACH (const Variable, variable, tree->variables) {
        if (body != tree->body || !is_in_main(tree) || !is_unread(tree, variable)) {
            continue;
        }
        const int token = first_need(tree, variable)->first - 1;
        if (variable->depth > 0) {
            read_cells(finder, variable, token);
            continue;
        }
        const char *conversion = conversion_to_read(variable);
        propose_after(finder, SLIP_REMOTE, token,
                      g_strdup_printf("scanf(\"%s\", &%s);", conversion, variable->name));
        g_string_append_printf(format, "%s%s", format->len > 0 ? " " : "", conversion);
        g_string_append_printf(addresses, ", &%s", variable->name);
        earliest = MIN(earliest, token);
    }
    if (format->len > 0) {
        propose_after(finder, SLIP_REMOTE, earliest,
                      g_strdup_printf("scanf(\"%s\"%s);", format->str, addresses->str));
    }
}

/* ---- A term, or a test ---- */

/* Whether a variable is read in, and that is all. */
static bool is_unused_input(const Tree *tree, const Variable *variable) {
    g_autoptr(GPtrArray) uses = uses_of(tree, variable);
    return uses->len == 1 && is_read_in(tree, uses->pdata[0]);
}

/* A number that is stored, printed or returned; or a sum within one. */
static bool is_result(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    return node->kind > NODE_NOTHING && node->kind < NODE_LIST && node->kind != NODE_LITERAL &&
           value_type(tree, node) != VALUE_OTHER &&
           (receiver_of(tree, node) != NULL || node_binding(tree, node) == BINDS_SUM ||
            node_is(tree, parent, NODE_JUMP, "return") ||
            (is_call_to(tree, parent, "printf") && node != node_part(parent, 0)));
}

/* A result lacks one variable, most likely one that is read and never used; or a small factor. */
void missing_term(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (finder->rarest < SLIP_REMOTE || !is_result(tree, node)) {
        return;
    }
    FOR_EACH_TEXT (factor, TEXTS("* 2", "/ 2", "* 4")) {
        propose_suffix(finder, SLIP_BORROWED, node, BINDS_PRODUCT, factor);
    }
    FOR_EACH (const Variable, term, tree->variables) {
        if (!is_number(tree, term) || !is_in_scope(tree, term, node->first) ||
            node_has_word(tree, node, term->name)) {
            continue;
        }
        const Likelihood likelihood = is_unused_input(tree, term) ? SLIP_REMOTE : SLIP_BORROWED;
        FOR_EACH_TEXT (sign, TEXTS("+", "-", "*", "/")) {
            g_autofree char *suffix = g_strconcat(sign, " ", term->name, NULL);
            propose_suffix(finder, likelihood, node,
                           strchr("*/", *sign) != NULL ? BINDS_PRODUCT : BINDS_SUM, suffix);
        }
    }
}

/* A list has a line for what there is none of. */
void missing_guard(const Finder *finder, const Node *statement) {
    const Tree *tree = finder->tree;
    const Node *call = node_part(statement, 0);
    if (!is_call_to(tree, call, "printf") || statement->parent->kind == NODE_IF ||
        loop_around(statement) == NULL) {
        return;
    }
    for (guint i = 2; i < call->parts->len; i++) {
        const Node *count = node_part(call, i);
        if (value_type(tree, count) != VALUE_OTHER && !node_has_word(tree, count, "++ -- =")) {
            propose(finder, SLIP_REMOTE, statement->first, statement->last, "if (%s != 0) %s",
                    operand_text(tree, count, BINDS_ORDER), node_text(tree, statement));
        }
    }
}

/* ---- An assignment, or an exit ---- */

/* A variable starts from a constant and never changes, yet a turn uses it: it should take the value
 * of another, as the terms of a sequence do, or of the cell that was just seen. */
void unshifted_term(const Finder *finder, const Node *loop) {
    const Tree *tree = finder->tree;
    enum { LONGEST_TURN = 80 }; /* In tokens. */
    const Node *body = loop_body(loop);
    if (body->kind != NODE_BLOCK || body->last - body->first > LONGEST_TURN) {
        return;
    }
    FOR_EACH (const Variable, stale, tree->variables) {
        if (!node_has_word(tree, body, stale->name) || stale->scope == NULL ||
            !is_number(tree, stale) || !is_constant_node(tree, node_part(stale->declarator, 0)) ||
            is_changed_in(tree, stale, tree->body)) {
            continue;
        }
        FOR_EACH (const Variable, fresh, tree->variables) {
            FOR_EACH (const Node, statement, body->parts) {
                if (fresh != stale && are_alike(fresh, stale) &&
                    node_has_word(tree, loop, fresh->name) &&
                    is_in_scope(tree, fresh, statement->last + 1)) {
                    propose_after(finder, SLIP_REMOTE, statement->last,
                                  g_strdup_printf("%s = %s;", stale->name, fresh->name));
                }
            }
        }
        FOR_EACH (const Node, cell, tree->nodes) {
            if (cell->kind == NODE_INDEX && node_holds(body, cell) &&
                can_be_written_at(tree, cell, body->last)) {
                propose_after(finder, SLIP_RARE, body->last - 1,
                              g_strdup_printf("%s = %s;", stale->name, node_text(tree, cell)));
            }
        }
    }
}

/* if (n > best) best = n; in a loop that changes n first, so that its first value has no turn. */
void unseeded_best(const Finder *finder, const Node *choice) {
    const Tree *tree = finder->tree;
    const Node *test = without_brackets(node_condition(choice));
    const Node *loop = loop_around(choice);
    if (loop == NULL || loop->parent->kind != NODE_BLOCK ||
        !node_is(tree, test, NODE_BINARY, "< <= > >=")) {
        return;
    }
    for (guint side = 0; side < 2; side++) {
        const Variable *best = variable_of(tree, node_part(test, side));
        const Variable *rival = variable_of(tree, node_part(test, 1 - side));
        if (best != NULL && rival != NULL && is_changed_in(tree, best, choice) &&
            can_be_written_at(tree, test, loop->first)) {
            propose_after(finder, SLIP_REMOTE, loop->first - 1,
                          g_strdup_printf("%s = %s;", best->name, rival->name));
        }
    }
}

/* Whether a member is anywhere given a value through a pointer. */
static bool is_member_set(const Tree *tree, const Variable *pointer, const char *member) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_MEMBER && variable_of(tree, node_part(node, 0)) == pointer &&
            token_is(tree_token(tree, node->last), member) && is_changed(tree, node)) {
            return true;
        }
    }
    return false;
}

/* A new cell gets its value, and its link stays as malloc left it. */
void unset_link(const Finder *finder, const Node *statement) {
    const Tree *tree = finder->tree;
    const Node *target = node_part(node_part(statement, 0), 0);
    const Variable *cell = target != NULL && target->kind == NODE_MEMBER && is_changed(tree, target)
                               ? variable_of(tree, node_part(target, 0))
                               : NULL;
    if (cell == NULL || cell->depth != 1 || cell->scope == NULL ||
        statement->parent->kind != NODE_BLOCK || !node_has_word(tree, tree->body, "malloc")) {
        return;
    }
    FOR_EACH (const char, member, finder->suspect->members) {
        if (!is_member_set(tree, cell, member)) {
            propose_after(finder, SLIP_COMMON, statement->last,
                          g_strdup_printf("%s->%s = NULL;", cell->name, member));
        }
    }
}

/* The same for a statement that is to open a branch, or else to end it. */
static void propose_in_branch(const Finder *finder, const Node *branch, bool opens,
                              char *statement) {
    if (branch->kind == NODE_BLOCK) {
        propose_after(finder, SLIP_POSSIBLE, opens ? branch->first : branch->last - 1, statement);
        return;
    }
    const char *own = node_text(finder->tree, branch);
    propose(finder, SLIP_POSSIBLE, branch->first, branch->last, "{ %s %s }",
            opens ? statement : own, opens ? own : statement);
    g_free(statement);
}

/* A flag is looked at after a search, and nothing ever raises it. */
void unraised_flag(const Finder *finder, const Node *choice) {
    const Tree *tree = finder->tree;
    const Node *loop = loop_around(choice);
    FOR_EACH (const Variable, flag, tree->variables) {
        const Node *start = flag->scope != NULL ? node_part(flag->declarator, 0) : NULL;
        if (loop != NULL && start != NULL && start->first == start->last &&
            node_has_word(tree, start, "0 1 false true") && flag->depth == 0 &&
            is_in_scope(tree, flag, choice->first) && !is_changed_in(tree, flag, tree->body) &&
            is_read_after(tree, flag, loop)) {
            propose_in_branch(
                finder, node_part(choice, 1), true,
                g_strdup_printf("%s = %d;", flag->name, node_has_word(tree, start, "0 false")));
        }
    }
}

/* `main` answers a special case, and then goes on to the usual one. */
void missing_exit(const Finder *finder, const Node *choice) {
    const Tree *tree = finder->tree;
    const Node *branch = node_part(choice, 1);
    if (is_in_main(tree) && choice->parts->len == 2 && node_has_word(tree, branch, "printf puts") &&
        !node_has_word(tree, branch, "return exit")) {
        propose_in_branch(finder, branch, false, g_strdup("return 0;"));
    }
}
