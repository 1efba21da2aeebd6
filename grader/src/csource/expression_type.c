#include "csource/expression_type.h"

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

static Sort sort_of_type(const char *type) {
    if (strstr(type, "double") != NULL || strstr(type, "float") != NULL) {
        return SORT_REAL;
    }
    if (g_str_equal(type, "bool") || g_str_equal(type, "_Bool")) {
        return SORT_TRUTH;
    }
    FOR_EACH_TEXT (ending, TEXTS("int", "long", "short", "char", "signed", "_t")) {
        if (g_str_has_suffix(type, ending)) {
            return SORT_WHOLE;
        }
    }
    return SORT_OTHER;
}

static Sort sort_of_place(const Tree *tree, const Node *node) {
    int depth = 0;
    for (; node->kind == NODE_INDEX || node_is(tree, node, NODE_PREFIX, "*"); depth++) {
        node = node_part(node, 0);
    }
    const Variable *variable = variable_of(tree, node);
    if (variable == NULL) {
        return node_is(tree, node, NODE_NAME, "true false") ? SORT_TRUTH
               : node_is(tree, node, NODE_NAME, "NULL")     ? SORT_OTHER
                                                            : SORT_UNKNOWN;
    }
    return variable->depth == depth ? sort_of_type(variable->type) : SORT_OTHER;
}

static Sort sort_of_binary(const Tree *tree, const Node *node) {
    if (node_is(tree, node, NODE_BINARY, "|| && == != < <= > >=")) {
        return SORT_TRUTH;
    }
    const Sort left = sort_of(tree, node_part(node, 0));
    const Sort right = sort_of(tree, node_part(node, 1));
    return left == SORT_REAL || right == SORT_REAL ? SORT_REAL
           : left == right                         ? left
                                                   : SORT_UNKNOWN;
}

Sort sort_of(const Tree *tree, const Node *node) {
    const Token *sign = tree_token(tree, node->sign);
    switch (node->kind) {
    case NODE_LITERAL:
        return sign->kind == TOKEN_STRING                              ? SORT_OTHER
               : sign->kind == TOKEN_NUMBER && strchr(sign->text, '.') ? SORT_REAL
                                                                       : SORT_WHOLE;
    case NODE_BINARY:
        return sort_of_binary(tree, node);
    case NODE_CAST:
        return sort_of_type(tree_text(tree, node->first + 1, node->sign - 1));
    case NODE_PREFIX:
        return token_is(sign, "!")   ? SORT_TRUTH
               : token_is(sign, "&") ? SORT_OTHER
               : token_is(sign, "*") ? sort_of_place(tree, node)
                                     : sort_of(tree, node_part(node, 0));
    case NODE_BRACKETS:
    case NODE_POSTFIX:
        return sort_of(tree, node_part(node, 0));
    case NODE_NOTHING:
    case NODE_LIST:
    case NODE_SIZEOF:
        return SORT_OTHER;
    default:
        return sort_of_place(tree, node);
    }
}

Sort result_sort(const Tree *tree) {
    int name = 0;
    while (name < tree->body->first &&
           !token_is(tree_token(tree, name), item_name(tree->function))) {
        name++;
    }
    return sort_of_type(tree_text(tree, name > 0 ? name - 1 : 0, name - 1));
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
