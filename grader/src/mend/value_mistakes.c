/* Mistakes in the values themselves: one too many or too few, or the wrong variable. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"

static bool is_value(const Tree *tree, const Node *node) {
    return node->kind < NODE_DECLARATOR && !node_is(tree, node->parent, NODE_JUMP, "goto");
}

static bool may_be_whole(const Tree *tree, const Node *node) {
    return value_type(tree, node) == VALUE_WHOLE || value_type(tree, node) == VALUE_UNKNOWN;
}

/* Whether a node is a complete number: a bound, an index, an argument, or what is stored or
 * returned. One is added to those, and to the factors of a product, rather than to every term. */
static bool is_quantity(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    if (node->kind >= NODE_DECLARATOR ||
        !(may_be_whole(tree, node) || parent->kind == NODE_BRACKETS)) {
        return false;
    }
    switch (parent->kind) {
    case NODE_BINARY:
        return node_part(parent, 1) == node && may_be_whole(tree, node_part(parent, 0)) &&
               node_is(tree, parent, NODE_BINARY, "= += -= == != < <= > >= <<");
    case NODE_DECLARATOR:
        return node_part(parent, 0) != node || may_be_whole(tree, parent);
    case NODE_BRACKETS: /* *(s + i) */
        return node_is(tree, parent->parent, NODE_PREFIX, "*");
    case NODE_CALL:
    case NODE_INDEX:
        return node_part(parent, 0) != node;
    default:
        return node_is(tree, parent, NODE_JUMP, "return") && result_type(tree) == VALUE_WHOLE;
    }
}

void off_by_one(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (!is_value(tree, node)) {
        return;
    }
    const bool is_factor = node_binding(tree, node->parent) == BINDS_PRODUCT &&
                           node->kind == NODE_NAME && may_be_whole(tree, node);
    const bool ends_in_one =
        node_binding(tree, node) == BINDS_SUM && node_part(node, 1)->kind == NODE_LITERAL;
    if (node->kind != NODE_LITERAL && node->kind != NODE_POSTFIX && !ends_in_one &&
        (is_factor || is_quantity(tree, node))) {
        const Likelihood likelihood = is_factor ? SLIP_POSSIBLE : SLIP_COMMON;
        propose_suffix(finder, likelihood, node, BINDS_SUM, "+ 1");
        propose_suffix(finder, likelihood, node, BINDS_SUM, "- 1");
    }
    /* A margin is forgotten in a sum or a product, or before a division. */
    const bool is_dividend =
        node_is(tree, node->parent, NODE_BINARY, "/") && node_part(node->parent, 0) == node;
    if (is_dividend || (node->kind == NODE_BINARY && is_quantity(tree, node))) {
        FOR_EACH (const char, constant, finder->suspect->constants) {
            g_autofree char *term = g_strconcat(is_dividend ? "- " : "+ ", constant, NULL);
            propose_suffix(finder, SLIP_RARE, node, BINDS_SUM, term);
        }
    }
}

/* Whether it is compared with a char, or with what getchar has filled. */
static bool faces_character(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    if (!node_is(tree, parent, NODE_BINARY, COMPARISONS)) {
        return false;
    }
    const Node *other = node_part(parent, node_part(parent, 0) == node);
    return has_type(tree, other, "char") ||
           (has_type(tree, other, "int") && node_has_word(tree, tree->body, "getchar"));
}

/* c >= 0 && c <= 9. To quote the 9 alone would pass most tests, and be wrong. */
static void quote_both_bounds(const Finder *finder, const Node *low) {
    const Tree *tree = finder->tree;
    const Node *both = outer_node(low->parent);
    FOR_EACH (const Node, high, tree->nodes) {
        if (node_is(tree, high, NODE_LITERAL, "9") && high->first > low->first &&
            node_is(tree, both, NODE_BINARY, "&& ||") && node_holds(both, high)) {
            const guint since = finder->slips->len;
            propose(finder, SLIP_COMMON, low->first, low->last, "'%s'", node_text(tree, low));
            propose_also(finder, since, high->first, high->last, "'9'");
        }
    }
}

void wrong_number(const Finder *finder, const Node *node) {
    const char *text = node_text(finder->tree, node);
    char *end = NULL;
    const gint64 value = g_ascii_strtoll(text, &end, 10);
    if (end != text && (*end == '\0' || g_str_equal(end, ".0")) && value < G_MAXINT) {
        const Likelihood likelihood = node->parent->kind == NODE_LIST ? SLIP_POSSIBLE : SLIP_COMMON;
        Finder wary = *finder; /* Another factor or divisor makes another formula. */
        wary.needs_evidence |=
            node_binding(finder->tree, node->parent) == BINDS_PRODUCT && value > 2;
        propose(&wary, likelihood, node->first, node->last, "%d%s", (int)value + 1, end);
        propose(&wary, value > 0 ? likelihood : SLIP_POSSIBLE, node->first, node->last, "%d%s",
                (int)value - 1, end);
    }
    if (node_is(finder->tree, node, NODE_LITERAL, "1") && node->parent->kind == NODE_CALL) {
        propose_words(finder, SLIP_POSSIBLE, node->sign, "-1");
    }
    if (end != text && *end == '\0' && value > 2 && value < G_MAXINT &&
        node_binding(finder->tree, node->parent) == BINDS_SUM) {
        propose(finder, SLIP_REMOTE, node->first, node->last, "%d", (int)value - 2);
    }
    if (end != text && *end == '\0' && value > 0 && value % 10 == 0 && value < G_MAXINT / 10 &&
        node_is(finder->tree, node->parent, NODE_BINARY, "* / % *= /= %=")) { /* 360 for 3600 */
        for (int more = 0; more < 2; more++) {
            const guint since = finder->slips->len;
            propose(finder, SLIP_REMOTE, node->first, node->last, "%d",
                    (int)(more ? value * 10 : value / 10));
            name_habit(finder, since, "%s %d", text, more);
        }
    }
    if (end != text && *end == '\0' && receiver_of(finder->tree, node) != NULL && value <= 1) {
        propose(finder, SLIP_REMOTE, node->first, node->last, "%d", (int)value + 2);
        propose_words(finder, SLIP_REMOTE, node->sign, "-2147483647 2147483647");
    }
    if (*text == '\'' && node_binding(finder->tree, node->parent) == BINDS_SUM &&
        node_part(node->parent, 1) == node) {
        propose(finder, SLIP_COMMON, node->first, node->last, "%s + 1", text);
        propose(finder, SLIP_COMMON, node->first, node->last, "%s - 1", text);
    }
    if (*text == '\'' && g_ascii_isalpha(text[1]) &&
        node_is(finder->tree, node->parent, NODE_BINARY, "+ - += -=")) { /* 'A' for a distance */
        propose_words(finder, SLIP_REMOTE, node->sign, "26 ('a'-'A')");
    }
    if (*text == '\'' && g_ascii_isdigit(text[1])) { /* '0' for 0 */
        propose(finder, SLIP_COMMON, node->first, node->last, "%c", text[1]);
    }
    if (g_ascii_isdigit(*text) && text[1] == '\0' && faces_character(finder->tree, node)) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, node->first, node->last, "'%s'", text);
        name_habit(finder, since, "digit");
        put_last(finder, since);
        quote_both_bounds(finder, node);
    }
}

static bool are_interchangeable(const Tree *tree, const Variable *a, const Variable *b) {
    const ValueType sort = value_type(tree, a->declarator);
    const bool are_numbers =
        (sort == VALUE_WHOLE || sort == VALUE_REAL) && value_type(tree, b->declarator) == sort;
    return a != b && (are_numbers || (a->depth == b->depth && g_str_equal(a->type, b->type)));
}

/* x - x, x < x and x = x take code away rather than mend it. */
static bool faces_itself(const Tree *tree, const Node *node, const char *name) {
    const Node *parent = node->parent;
    return parent->kind == NODE_BINARY && !node_is(tree, parent, NODE_BINARY, "* + *= +=") &&
           g_str_equal(node_text(tree, node_part(parent, node_part(parent, 0) == node)), name);
}

/* A loop's counter goes up where it should go down, as the weights of digits do. */
static void mirror_counter(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    for (const Node *loop = node->parent; loop != NULL; loop = loop->parent) {
        const Node *test = loop->kind == NODE_FOR ? node_condition(loop) : NULL;
        if (node_is(tree, test, NODE_BINARY, "< <=") && node->first > loop_body(loop)->first &&
            variable_of(tree, node_part(test, 0)) == variable_of(tree, node)) {
            const bool is_operand = node->parent->kind == NODE_BINARY;
            propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s%s%s - %s%s",
                    is_operand ? "(" : "", node_text(tree, node_part(test, 1)),
                    node_is(tree, test, NODE_BINARY, "<") ? " - 1" : "", node_text(tree, node),
                    is_operand ? ")" : "");
        }
    }
}

static void change_variable(const Finder *finder, const Node *node, const Variable *variable) {
    const Tree *tree = finder->tree;
    FOR_EACH (const Variable, other, tree->variables) {
        if (are_interchangeable(tree, variable, other) && is_in_scope(tree, other, node->sign) &&
            !faces_itself(tree, node, other->name)) {
            propose_words(finder, node->parent->kind == NODE_JUMP ? SLIP_COMMON : SLIP_POSSIBLE,
                          node->sign, other->name);
        }
    }
    if (variable->depth == 0 && value_type(tree, node) == VALUE_WHOLE && is_quantity(tree, node)) {
        mirror_counter(finder, node);
        FOR_EACH (const Variable, array, tree->variables) { /* i for t[i] */
            if (array->depth == 1 && is_in_scope(tree, array, node->sign) &&
                variable->scope != NULL && variable->scope->kind == NODE_FOR) {
                propose(finder, SLIP_POSSIBLE, node->first, node->last, "%s[%s]", array->name,
                        variable->name);
            }
        }
    }
}

/* A fixed value stands where a variable should. What is returned must have been worked out, so a
 * parameter will not do there. */
static void unfix_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const bool is_returned = node->parent->kind == NODE_JUMP;
    gint64 value = 0;
    const bool is_example = /* The 6 of i + j == 6, from the statement's n = 5. */
        is_whole_number(tree, node, &value) && value > 2 &&
        node_is(tree, node->parent, NODE_BINARY, COMPARISONS);
    FOR_EACH (const Variable, variable, tree->variables) {
        const ValueType sort = value_type(tree, variable->declarator);
        const bool fits = is_returned ? variable->scope != NULL &&
                                            (variable->depth > 0) == tree->function->returns_pointer
                                      : sort == VALUE_WHOLE && may_be_whole(tree, node);
        if (fits && is_in_scope(tree, variable, node->sign) &&
            !faces_itself(tree, node, variable->name)) {
            propose_words(finder, is_returned ? SLIP_POSSIBLE : SLIP_RARE, node->sign,
                          variable->name);
            if (is_example) {
                propose(finder, SLIP_REMOTE, node->first, node->last, "%s + 1", variable->name);
                propose(finder, SLIP_REMOTE, node->first, node->last, "%s - 1", variable->name);
            }
        }
    }
}

/* A number may be any constant. Another name may be one that the function uses in the same way. */
static void change_constant(const Finder *finder, const Node *node, bool is_number) {
    const Tree *tree = finder->tree;
    FOR_EACH (const char, constant, finder->suspect->constants) {
        if (is_number && !faces_itself(tree, node, constant)) {
            propose_words(finder, SLIP_RARE, node->sign, constant);
        }
    }
    FOR_EACH (const Node, other, tree->nodes) {
        if (!is_number && other->kind == NODE_NAME && other->parent != NULL &&
            other->parent->kind == node->parent->kind && variable_of(tree, other) == NULL &&
            g_ascii_isupper(*node_text(tree, node)) && g_ascii_isupper(*node_text(tree, other))) {
            propose_words(finder, SLIP_POSSIBLE, node->sign, node_text(tree, other));
        }
    }
}

void wrong_value(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (!is_value(tree, node)) {
        return;
    }
    const Variable *variable = variable_of(tree, node);
    const bool is_literal = node->kind == NODE_LITERAL && value_type(tree, node) != VALUE_OTHER;
    const bool is_named = node->kind == NODE_NAME && variable == NULL &&
                          !token_is(tree_token(tree, node->last + 1), "(");
    const bool is_number =
        is_literal || (is_named && names_have(finder->suspect->constants, node_text(tree, node)));
    if (variable != NULL) {
        change_variable(finder, node, variable);
    }
    if (node->parent->kind == NODE_LIST) {
        return;
    }
    const bool is_global = names_have(finder->suspect->globals, node_text(tree, node));
    FOR_EACH (const char, global, finder->suspect->globals) {
        if (is_global ||
            ((is_literal || variable != NULL) && value_type(tree, node) == VALUE_WHOLE)) {
            propose_words(finder, SLIP_REMOTE, node->sign, global);
        }
    }
    if (is_number || (is_named && (is_global || node->parent->kind == NODE_JUMP))) {
        unfix_value(finder, node);
    }
    if (is_named || (is_literal && !node_is(tree, node, NODE_LITERAL, "0 1")) ||
        (variable != NULL && is_quantity(tree, node) && node->parent->kind == NODE_BINARY)) {
        change_constant(finder, node, is_number || variable != NULL);
    }
}

/* t[i] is given back where its place is asked for. */
void cell_for_index(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *index = node_part(node, 1);
    if (node_is(tree, node->parent, NODE_JUMP, "return") && result_type(tree) == VALUE_WHOLE &&
        variable_of(tree, index) != NULL) {
        propose(finder, SLIP_COMMON, node->first, node->last, "%s", node_text(tree, index));
    }
}

/* t[i, j] for t[i][j] */
void comma_in_index(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *index = node_part(node, 1);
    if (node_is(tree, index, NODE_BINARY, ",")) {
        propose(finder, SLIP_GLARING, node->first, node->last, "%s[%s][%s]",
                node_text(tree, node_part(node, 0)), node_text(tree, node_part(index, 0)),
                node_text(tree, node_part(index, 1)));
        explain(finder, node,
                MESSAGE(MSG_COMMA_IN_INDEX, node_text(tree, node),
                        node_text(tree, node_part(index, 1))));
    }
}

/* The least or the greatest cell is looked for from 0, which may be neither. */
void best_from_zero(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *best = receiver_of(tree, node);
    if (best == NULL || loop_around(node) != NULL) {
        return;
    }
    const char *name = best->kind == NODE_DECLARATOR ? tree_text(tree, best->sign, best->sign)
                                                     : node_text(tree, best);
    FOR_EACH (const Node, cell, tree->nodes) {
        const Node *rival = cell->kind == NODE_INDEX ? receiver_of(tree, cell) : NULL;
        if (rival != NULL && node_text(tree, rival) == name && loop_around(cell) != NULL &&
            can_be_written_at(tree, node_part(cell, 0), node->first)) {
            const guint since = finder->slips->len;
            propose(finder, SLIP_COMMON, node->first, node->last, "%s[0]",
                    node_text(tree, node_part(cell, 0)));
            name_habit(finder, since, "first cell");
        }
    }
}

/* Whether it stands in the right half of f(t->left) + f(t->left), or of its like. */
static bool is_in_copy(const Tree *tree, const Node *node) {
    for (; node->parent != NULL; node = node->parent) {
        if (node->parent->kind == NODE_BINARY && node_part(node->parent, 1) == node &&
            !node_is(tree, node->parent, NODE_BINARY, "*") &&
            node_text(tree, node) == node_text(tree, node_part(node->parent, 0))) {
            return true;
        }
    }
    return false;
}

/* p.x for p.y, or for another member that the file uses. */
void wrong_member(const Finder *finder, const Node *node) {
    const Likelihood likelihood = is_in_copy(finder->tree, node) ? SLIP_COMMON : SLIP_REMOTE;
    FOR_EACH (const char, member, finder->suspect->members) {
        propose_words(finder, likelihood, node->last, member);
    }
}

/* 'c' for c. Held against another fixed value, it can only be a mistake. */
void quoted_variable(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const char *text = node_text(tree, node);
    g_autofree char *name = *text == '\'' && strlen(text) == 3 ? g_strndup(text + 1, 1) : NULL;
    const Node *parent = node->parent;
    if (name != NULL && variable_named(tree, name, node->sign) != NULL &&
        node_is(tree, parent, NODE_BINARY, COMPARISONS) &&
        is_constant_node(tree, node_part(parent, node_part(parent, 0) == node))) {
        propose_words(finder, SLIP_GLARING, node->sign, name);
    }
}

/* '/0' for '\0', and " " where a letter is compared or added to. */
void miswritten_character(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const char *text = node_text(tree, node);
    g_autofree char *meant = NULL;
    if (g_regex_match_simple("^'/[0nt]'$", text, 0, 0)) {
        meant = g_strdup_printf("'\\%c'", text[2]);
    } else if (g_regex_match_simple("^\"(\\\\.|[^'\\\\])\"$", text, G_REGEX_RAW, 0) &&
               (faces_character(tree, node) ||
                (strchr("0aA", text[1]) && node_binding(tree, node->parent) == BINDS_SUM))) {
        meant = g_strdelimit(g_strdup(text), "\"", '\'');
    }
    if (meant != NULL) {
        propose(finder, SLIP_GLARING, node->first, node->last, "%s", meant);
        explain(finder, node, MESSAGE(MSG_NOT_ONE_CHARACTER, text, meant));
    }
}

/* a = b; b = a; */
void overwritten_swap(const Finder *finder, const Node *block) {
    const Tree *tree = finder->tree;
    for (guint i = 1; i < block->parts->len; i++) {
        const Node *first = node_part(node_part(block, i - 1), 0);
        const Node *second = node_part(node_part(block, i), 0);
        if (!node_is(tree, first, NODE_BINARY, "=") || !node_is(tree, second, NODE_BINARY, "=") ||
            first->parent->kind != NODE_SIMPLE || second->parent->kind != NODE_SIMPLE) {
            continue;
        }
        const char *one = node_text(tree, node_part(first, 0));
        const char *other = node_text(tree, node_part(first, 1));
        if (node_text(tree, node_part(second, 0)) == other &&
            node_text(tree, node_part(second, 1)) == one) {
            int depth = 0;
            const Variable *variable =
                variable_of(tree, array_of_cell(tree, node_part(first, 0), &depth));
            g_autofree char *type = variable != NULL && variable->depth == depth
                                        ? g_strdup(variable->type)
                                        : g_strdup_printf("typeof(%s)", one);
            propose(finder, SLIP_GLARING, first->first, second->parent->last,
                    "{ %s kept = %s; %s = %s; %s = kept; }", type, one, one, other, other);
            explain(finder, second, MESSAGE(MSG_OVERWRITTEN, one, other));
        }
    }
}
