/* Mistakes with addresses and memory. */
#include "base/list.h"
#include "csource/nodes.h"
#include "mend/mistakes.h"
#include "model/finding.h"

/* ---- Addresses ---- */

/* Only the compiler knows the types of members and globals. `number` counts from 1. */
static bool is_known_as_value(const Finder *finder, const Node *call, guint number) {
    const Node *argument = node_part(call, number);
    g_autofree char *pattern = g_strdup_printf(
        "format .* of type '[^']*\\*', but argument %u has type '[^*[]*' \\[", number);
    for (guint i = 0; finder->evidence != NULL && i < finder->evidence->warnings->len; i++) {
        const Finding *warning = finder->evidence->warnings->pdata[i];
        if (g_strcmp0(warning->file, finder->file) == 0 &&
            warning->line >= node_line(finder->tree, call) &&
            warning->line <= node_line(finder->tree, argument) &&
            g_regex_match_simple(pattern, warning->raw != NULL ? warning->raw : warning->what->text,
                                 0, 0)) {
            return !node_is(finder->tree, argument, NODE_PREFIX, "&");
        }
    }
    return false;
}

void scanf_without_address(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    for (guint i = 1; is_call_to(tree, node, "scanf fscanf sscanf") && i < node->parts->len; i++) {
        const Node *argument = node_part(node, i);
        if (value_type(tree, argument) != VALUE_OTHER) {
            propose(finder, SLIP_GLARING, argument->first, argument->last, "&%s",
                    node_text(tree, argument));
        }
        if (is_known_as_value(finder, node, i)) {
            explain(finder, node,
                    MESSAGE(MSG_SCANF_VALUE, node_text(tree, node_part(node, 0)),
                            node_text(tree, argument)));
        }
    }
}

/* No pointer comes of a product, nor of a sum that has a number on each side. */
static bool is_number(const Tree *tree, const Node *node) {
    node = without_brackets(node);
    if (node_is(tree, node, NODE_BINARY, "+ -")) {
        return is_number(tree, node_part(node, 0)) && is_number(tree, node_part(node, 1));
    }
    return node_is(tree, node, NODE_BINARY, "* / %") ||
           (node->kind == NODE_NAME && value_type(tree, node) == VALUE_WHOLE) ||
           (node->kind == NODE_LITERAL && !node_is(tree, node, NODE_LITERAL, "0") &&
            value_type(tree, node) == VALUE_WHOLE);
}

void moved_pointer(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *left = node_part(node, 0);
    const Variable *variable = variable_of(tree, left);
    if (variable == NULL || variable->scope != NULL || variable->depth != 1) {
        return;
    }
    const Node *right = node_part(node, 1);
    const Variable *target =
        node_is(tree, right, NODE_PREFIX, "&") ? variable_of(tree, node_part(right, 0)) : NULL;
    const guint since = finder->slips != NULL ? finder->slips->len : 0;
    if (target != NULL) {
        propose(finder, SLIP_GLARING, node->first, node->last, "*%s = %s", variable->name,
                target->name);
    } else {
        propose(finder, SLIP_GLARING, left->first, left->last, "*%s", variable->name);
    }
    if (finder->slips != NULL) {
        name_habit(finder, since, "unfollowed");
    }
    if (is_number(tree, right) || (target != NULL && node->parent->parent == tree->body &&
                                   !is_named_after(tree, variable, node))) {
        explain(finder, left, MESSAGE(MSG_MOVES_POINTER, variable->name));
    }
}

/* A parameter that points at one number is compared, stepped or added to as if it were that. */
void unfollowed_pointer(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Variable *variable = variable_of(tree, node);
    const Node *parent = node->parent;
    if (variable == NULL || variable->scope != NULL || variable->depth != 1 ||
        !g_regex_match_simple("int|long|size_t|float|double", variable->type, 0, 0) ||
        !(parent->kind == NODE_POSTFIX || node_is(tree, parent, NODE_BINARY, "+= -= < <= > >="))) {
        return;
    }
    const guint since = finder->slips->len;
    propose(finder, SLIP_COMMON, node->first, node->last,
            parent->kind == NODE_POSTFIX ? "(*%s)" : "*%s", variable->name);
    name_habit(finder, since, "unfollowed");
}

/* *count++ */
void stepped_pointer(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    if (node_part(node, 0)->kind == NODE_POSTFIX) {
        propose(finder, SLIP_COMMON, node->first, node->last - 1, "(%s)",
                tree_text(tree, node->first, node->last - 1));
    }
}

/* A walk along a list, by p = p->next, stops one node early or goes one too far. */
void list_end(const Finder *finder, const Node *step) {
    const Tree *tree = finder->tree;
    const Variable *cursor = variable_of(tree, node_part(step, 0));
    const Node *link = node_part(step, 1);
    const Node *loop = loop_around(step);
    if (cursor == NULL || loop == NULL || link->kind != NODE_MEMBER ||
        variable_of(tree, node_part(link, 0)) != cursor) {
        return;
    }
    FOR_EACH (const Node, use, tree->nodes) {
        if (!node_holds(node_condition(loop), use)) {
            continue;
        }
        if (node_text(tree, use) == node_text(tree, link)) {
            propose(finder, SLIP_COMMON, use->first, use->last, "%s", cursor->name);
        } else if (variable_of(tree, use) == cursor &&
                   node_text(tree, use->parent) != node_text(tree, link)) {
            propose(finder, SLIP_COMMON, use->first, use->last, "%s", node_text(tree, link));
        }
    }
}

/* realloc(p, n); and insert(head->next, x); give back where their first argument now is. */
void dropped_address(const Finder *finder, const Node *statement) {
    const Tree *tree = finder->tree;
    const Node *call = node_part(statement, 0);
    const Node *place = call->kind == NODE_CALL ? node_part(call, 1) : NULL;
    if (place == NULL || (place->kind != NODE_NAME && place->kind != NODE_MEMBER)) {
        return;
    }
    const Item *callee = source_definition(tree->source, node_text(tree, node_part(call, 0)));
    if (callee != NULL ? callee->returns_pointer : is_call_to(tree, call, "realloc")) {
        propose(finder, SLIP_GLARING, call->first, call->first, "%s = %s", node_text(tree, place),
                tree_text(tree, call->first, call->first));
    }
}

/* A pointer walks along what it points to, and is then returned as if it were still its start. */
void returned_end(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *value = without_brackets(node_part(node, 0));
    const Variable *cursor = variable_of(tree, value);
    FOR_EACH (const Node, loop, tree->body->parts) {
        if (cursor != NULL && cursor->depth == 1 && loop_body(loop) != NULL &&
            node->parent == tree->body && loop->last < node->first &&
            is_in_scope(tree, cursor, loop->first) && is_changed_in(tree, cursor, loop) &&
            !node_has_word(tree, tree->body, "start")) {
            const guint since = finder->slips->len;
            propose(finder, SLIP_COMMON, loop->first, loop->first, "%s *start = %s; %s",
                    cursor->type, cursor->name, tree_text(tree, loop->first, loop->first));
            propose_also(finder, since, node->first, node->last, "return start;");
        }
    }
}

void returned_local(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Node *value = without_brackets(node_part(node, 0));
    const bool is_address = node_is(tree, value, NODE_PREFIX, "&");
    value = is_address ? node_part(value, 0) : value;
    const bool is_cell = is_address && value->kind == NODE_INDEX;
    const Variable *variable = variable_of(tree, is_cell ? node_part(value, 0) : value);
    if (variable == NULL || variable->scope == NULL ||
        !(is_array(variable) || (is_address && !is_cell))) {
        return;
    }
    if (!is_address && variable->depth == 1) {
        const Node *declarator = variable->declarator;
        propose(finder, SLIP_GLARING, declarator->first, declarator->last,
                "*%s = calloc(%s, sizeof(%s))", variable->name,
                node_text(tree, node_part(declarator, 1)), variable->type);
    }
    if (!is_static_declaration(tree, variable->declarator->parent)) {
        explain(finder, node,
                MESSAGE(MSG_RETURNS_LOCAL, variable->name,
                        is_array(variable) ? "array" : "variable",
                        DIGITS(node_line(tree, variable->declarator)), item_name(tree->function)));
    }
}

/* A pointer is used, and never pointed at anything. An array in its place has nothing to free. */
void pointer_without_room(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const Variable *variable = variable_of(tree, node);
    if (variable == NULL || variable->depth != 1 || is_array(variable) ||
        node_part(node, 0)->kind != NODE_NOTHING) {
        return;
    }
    bool is_used = false;
    bool has_cells = g_str_equal(variable->type, "char");
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind == NODE_NAME && variable_of(tree, use) == variable) {
            if (is_changed(tree, use) || node_is(tree, outer_node(use), NODE_PREFIX, "&")) {
                return;
            }
            is_used = true;
            has_cells |=
                use->parent->kind == NODE_INDEX || node_is(tree, use->parent, NODE_BINARY, "+");
        }
    }
    if (is_used) {
        propose(finder, SLIP_GLARING, node->first, node->last, "%s[%d]", variable->name,
                has_cells ? 1000 : 1);
    }
}

/* ---- Sizes ---- */

/* The variable that receives what malloc returns, or NULL. */
static const Variable *owner_of(const Tree *tree, const Node *call) {
    const Node *value = call->parent->kind == NODE_CAST ? call->parent : call;
    return variable_of(tree, receiver_of(tree, value));
}

/* A size may have been worked out before, or with a number for the size of a cell. */
static bool surely_counts_cells(const Tree *tree, const Node *call, const Variable *owner) {
    const char *size = node_text(tree, node_part(call, call->parts->len - 1));
    return is_call_to(tree, call, "malloc realloc") && owner != NULL && owner->depth == 1 &&
           call->parts->len > 1 &&
           g_regex_match_simple("^(unsigned )?(int|long|float|double|short)", owner->type, 0, 0) &&
           strstr(node_text(tree, tree->body), "sizeof") == NULL &&
           !g_regex_match_simple("\\b[48]\\b|byte", size, G_REGEX_CASELESS, 0);
}

/* sizeof *p, which is right whatever the type. */
static bool measures_cell(const Tree *tree, const Node *size) {
    return token_is(tree_token(tree, size->sign + 1), "*") ||
           token_is(tree_token(tree, size->sign + 2), "*");
}

/* malloc counts bytes: its size may lack the sizeof, the count, or be that of the wrong type. */
void wrong_allocation(const Finder *finder, const Node *call) {
    const Tree *tree = finder->tree;
    const Node *size = node_part(call, call->parts->len - 1);
    const Node *receiver = receiver_of(tree, call->parent->kind == NODE_CAST ? call->parent : call);
    const Variable *variable = variable_of(tree, receiver);
    if (receiver == NULL || !is_call_to(tree, call, "malloc calloc realloc")) {
        return;
    }
    if (surely_counts_cells(tree, call, variable)) {
        explain(finder, call,
                MESSAGE(MSG_MALLOC_CELLS, node_text(tree, node_part(call, 0)),
                        node_text(tree, size), variable->type));
    }
    int depth = 0;
    const Variable *array = variable_of(tree, array_of_cell(tree, receiver, &depth));
    const int stars = array != NULL ? array->depth - depth - 1 : -1; /* Of a cell. */
    g_autofree char *cell =
        stars == 0 ? g_strdup_printf("sizeof(%s)", array->type)
                   : g_strdup_printf("sizeof(*%s)",
                                     variable != NULL ? variable->name : node_text(tree, receiver));
    g_autofree char *times_cell = g_strconcat("* ", cell, NULL);
    if (strstr(node_text(tree, size), "sizeof") == NULL) {
        propose_suffix(finder, SLIP_GLARING, size, BINDS_PRODUCT, times_cell);
    }
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_SIZEOF && node_holds(size, node) && !measures_cell(tree, node) &&
            !(stars > 0 && token_is(tree_token(tree, node->last - 1), "*"))) {
            propose(finder, SLIP_GLARING, node->first, node->last, "%s", cell);
        }
    }
    if (is_call_to(tree, call, "malloc") && finder->slips != NULL) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, call->first, call->sign, "calloc(1, ");
        put_last(finder, since);
    }
}

/* In a call, the size of a pointer is right for an array of pointers, and wrong for its own block.
 */
static bool measures_its_target(const Tree *tree, const Node *node, const Variable *variable) {
    const Node *call = node;
    while (call->kind != NODE_CALL && call->parent != NULL) {
        call = call->parent;
    }
    bool is_meant = call->kind != NODE_CALL || owner_of(tree, call) == variable ||
                    node_is(tree, outer_node(node), NODE_BINARY, "/");
    FOR_EACH (const Node, argument, call->parts) {
        is_meant |= variable_of(tree, argument) == variable;
    }
    return is_meant;
}

/* The length of an array comes with it, as another parameter. */
static void propose_length(const Finder *finder, const Node *measure) {
    FOR_EACH (const Variable, length, finder->tree->variables) {
        if (length->scope == NULL && value_type(finder->tree, length->declarator) == VALUE_WHOLE) {
            propose(finder, SLIP_GLARING, measure->first, measure->last, "%s", length->name);
        }
    }
}

void size_of_pointer(const Finder *finder, const Node *node) {
    const Tree *tree = finder->tree;
    const bool has_brackets = token_is(tree_token(tree, node->sign + 1), "(");
    const Token *name = tree_token(tree, node->sign + 1 + has_brackets);
    const Variable *variable = node->last == node->sign + 1 + 2 * has_brackets && name != NULL
                                   ? variable_named(tree, name->text, node->sign)
                                   : NULL;
    if (finder->slips != NULL && variable != NULL && variable->depth == 1 &&
        g_str_equal(variable->type, "char")) {
        const guint since = finder->slips->len;
        propose(finder, SLIP_COMMON, node->first, node->last, "strlen(%s)", variable->name);
        name_habit(finder, since, "length");
    }
    if (variable != NULL && variable->depth > 0 &&
        (variable->scope == NULL || !is_array(variable)) &&
        measures_its_target(tree, node, variable)) {
        explain(finder, node, MESSAGE(MSG_SIZE_OF_POINTER, variable->name, node_text(tree, node)));
        propose_length(finder, node_is(tree, node->parent, NODE_BINARY, "/") ? node->parent : node);
    }
}
