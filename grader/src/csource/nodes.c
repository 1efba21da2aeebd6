#include "csource/nodes.h"

#include "base/list.h"

bool is_inert(const Tree *tree, const Node *node) {
    for (; node->parent != NULL; node = node->parent) {
        if (node->kind == NODE_CAST && g_str_has_prefix(node_text(tree, node), "(void)") &&
            node_part(node, 0)->kind == NODE_NAME) {
            return true;
        }
    }
    return node != tree->body;
}

static ValueType type_named(const char *type) {
    if (strstr(type, "double") != NULL || strstr(type, "float") != NULL) {
        return VALUE_REAL;
    }
    if (g_str_equal(type, "bool") || g_str_equal(type, "_Bool")) {
        return VALUE_TRUTH;
    }
    FOR_EACH_TEXT (ending, TEXTS("int", "long", "short", "char", "signed", "_t")) {
        if (g_str_has_suffix(type, ending)) {
            return VALUE_WHOLE;
        }
    }
    return VALUE_OTHER;
}

const Node *array_of_cell(const Tree *tree, const Node *node, int *depth) {
    for (*depth = 0; node->kind == NODE_INDEX || node_is(tree, node, NODE_PREFIX, "*"); ++*depth) {
        node = node_part(node, 0);
    }
    return node;
}

static ValueType type_of_place(const Tree *tree, const Node *node) {
    int depth = 0;
    node = array_of_cell(tree, node, &depth);
    const Variable *variable = variable_of(tree, node);
    if (variable == NULL) {
        return node_is(tree, node, NODE_NAME, "true false") ? VALUE_TRUTH
               : node_is(tree, node, NODE_NAME, "NULL")     ? VALUE_OTHER
                                                            : VALUE_UNKNOWN;
    }
    return variable->depth == depth ? type_named(variable->type) : VALUE_OTHER;
}

static ValueType type_of_binary(const Tree *tree, const Node *node) {
    if (node_is(tree, node, NODE_BINARY, "|| && == != < <= > >=")) {
        return VALUE_TRUTH;
    }
    const ValueType left = value_type(tree, node_part(node, 0));
    const ValueType right = value_type(tree, node_part(node, 1));
    return left == VALUE_REAL || right == VALUE_REAL ? VALUE_REAL
           : left == right                           ? left
                                                     : VALUE_UNKNOWN;
}

ValueType value_type(const Tree *tree, const Node *node) {
    const Token *sign = tree_token(tree, node->sign);
    switch (node->kind) {
    case NODE_LITERAL:
        return sign->kind == TOKEN_STRING                              ? VALUE_OTHER
               : sign->kind == TOKEN_NUMBER && strchr(sign->text, '.') ? VALUE_REAL
                                                                       : VALUE_WHOLE;
    case NODE_BINARY:
        return type_of_binary(tree, node);
    case NODE_CAST:
        return type_named(tree_text(tree, node->first + 1, node->sign - 1));
    case NODE_PREFIX:
        return token_is(sign, "!")   ? VALUE_TRUTH
               : token_is(sign, "&") ? VALUE_OTHER
               : token_is(sign, "*") ? type_of_place(tree, node)
                                     : value_type(tree, node_part(node, 0));
    case NODE_BRACKETS:
    case NODE_POSTFIX:
        return value_type(tree, node_part(node, 0));
    case NODE_NOTHING:
    case NODE_LIST:
    case NODE_SIZEOF:
        return VALUE_OTHER;
    default:
        return type_of_place(tree, node);
    }
}

ValueType result_type(const Tree *tree) {
    int name = 0;
    while (name < tree->body->first &&
           !token_is(tree_token(tree, name), item_name(tree->function))) {
        name++;
    }
    return type_named(tree_text(tree, name > 0 ? name - 1 : 0, name - 1));
}

bool is_call_to(const Tree *tree, const Node *node, const char *names) {
    return node->kind == NODE_CALL && node_is(tree, node_part(node, 0), NODE_NAME, names);
}

const Node *receiver_of(const Tree *tree, const Node *node) {
    const Node *parent = node->parent;
    if (parent->kind == NODE_DECLARATOR) {
        return node_part(parent, 0) == node ? parent : NULL;
    }
    const bool is_assigned =
        node_is(tree, parent, NODE_BINARY, "=") && node_part(parent, 1) == node;
    return is_assigned ? node_part(parent, 0) : NULL;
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

const Node *outer_statement(const Node *node) {
    const Node *parent = node->parent;
    return parent != NULL && parent->kind == NODE_BLOCK ? parent->parent : parent;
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

bool is_whole_number(const Tree *tree, const Node *node, gint64 *value) {
    return g_ascii_string_to_signed(node_text(tree, node), 10, G_MININT, G_MAXINT, value, NULL);
}

bool is_constant_node(const Tree *tree, const Node *node) {
    return node->kind == NODE_LITERAL ||
           (node->kind == NODE_NAME && variable_of(tree, node) == NULL &&
            g_regex_match_simple("^[A-Z][A-Z0-9_]*$", node_text(tree, node), 0, 0));
}

bool is_array(const Variable *variable) {
    return variable->declarator->parts->len > 1;
}

bool node_has_word(const Tree *tree, const Node *node, const char *words) {
    bool has_one = false;
    for (int i = node->first; i <= node->last; i++) {
        has_one |= token_among(tree_token(tree, i), words);
    }
    return has_one;
}

const Node *loop_around(const Node *node) {
    const Node *loop = node->parent;
    while (loop != NULL && loop_body(loop) == NULL) {
        loop = loop->parent;
    }
    return loop;
}

bool uses_parameter(const Tree *tree, const Variable *parameter) {
    for (int i = tree->body->first; i <= tree->body->last; i++) {
        if (token_is(tree_token(tree, i), parameter->name) &&
            !token_is(tree_token(tree, i - 2), "void")) {
            return true;
        }
    }
    return false;
}

bool is_changed_in(const Tree *tree, const Variable *variable, const Node *scope) {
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

bool is_read_after(const Tree *tree, const Variable *variable, const Node *node) {
    const Node *next = NULL;
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->kind == NODE_NAME && use->first > node->last &&
            variable_of(tree, use) == variable && (next == NULL || use->first < next->first)) {
            next = use;
        }
    }
    return next != NULL &&
           !(node_is(tree, next->parent, NODE_BINARY, "=") && is_changed(tree, next));
}

bool is_named_after(const Tree *tree, const Variable *variable, const Node *node) {
    FOR_EACH (const Node, use, tree->nodes) {
        if (use->first > node->last && variable_of(tree, use) == variable) {
            return true;
        }
    }
    return false;
}

const Variable *parameter_of(const Tree *tree, guint index) {
    const Variable *variable =
        tree != NULL && index < tree->variables->len ? tree->variables->pdata[index] : NULL;
    return variable != NULL && variable->scope == NULL ? variable : NULL;
}

bool has_type(const Tree *tree, const Node *node, const char *type) {
    int depth = 0;
    const Variable *variable = variable_of(tree, array_of_cell(tree, node, &depth));
    return variable != NULL && variable->depth == depth && g_str_equal(variable->type, type);
}

bool is_static_declaration(const Tree *tree, const Node *node) {
    if (node == NULL || node->kind != NODE_DECLARATION || node->parts->len == 0) {
        return false;
    }
    for (int i = node->first; i < node_part(node, 0)->first; i++) {
        if (token_is(tree_token(tree, i), "static")) {
            return true;
        }
    }
    return false;
}

bool is_in_main(const Tree *tree) {
    return g_str_equal(item_name(tree->function), "main");
}

GPtrArray *uses_of(const Tree *tree, const Variable *variable) {
    GPtrArray *uses = g_ptr_array_new();
    FOR_EACH (Node, node, tree->nodes) {
        if (node->kind == NODE_NAME && variable_of(tree, node) == variable) {
            g_ptr_array_add(uses, node);
        }
    }
    return uses;
}
