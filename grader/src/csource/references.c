#include "csource/references.h"

#include "base/list.h"
#include "csource/header.h"
#include "csource/tree.h"

static void mark_range(bool *is_ignored, int first, int last) {
    for (int i = first; i <= last; i++) {
        is_ignored[i] = true;
    }
}

static bool is_never_true(const Tree *tree, const Node *condition) {
    return condition->first == condition->last &&
           token_among(tree_token(tree, condition->first), "0 false");
}

/* Only a label leads to what follows a `return`. */
static void mark_after_returns(const Tree *tree, const Node *block, bool *is_ignored) {
    bool runs = true;
    FOR_EACH (const Node, statement, block->parts) {
        runs |= statement->kind == NODE_LABEL;
        if (!runs) {
            mark_range(is_ignored, statement->first, statement->last);
        }
        runs &= !node_is(tree, statement, NODE_JUMP, "return");
    }
}

/* For each token, whether it never runs or is a label. The caller frees the array. */
static bool *find_ignored(const Tree *tree) {
    bool *is_ignored = g_new0(bool, tree->tokens->len + 1);
    FOR_EACH (const Node, node, tree->nodes) {
        const Node *condition = node->kind > NODE_BLOCK ? node_condition(node) : NULL;
        if (node->kind == NODE_BLOCK) {
            mark_after_returns(tree, node, is_ignored);
        } else if (node->kind == NODE_LABEL) {
            is_ignored[node->first] = true;
        } else if (condition != NULL && node->kind != NODE_FOR && is_never_true(tree, condition)) {
            mark_range(is_ignored,
                       node->kind == NODE_DO ? node_part(node, 0)->last + 1 : node->first,
                       node->kind == NODE_DO ? node->last : node_part(node, 1)->last);
        }
    }
    return is_ignored;
}

static bool leads_back(const Tree *tree, int jump) {
    const Token *target = tree_token(tree, jump + 1);
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_LABEL && node->first < jump &&
            token_is(target, tree_token(tree, node->first)->text)) {
            return true;
        }
    }
    return false;
}

/* An initial value is read as if it were a body. */
static Tree *tree_of_item(const Source *source, const Item *item) {
    if (item->kind == ITEM_FUNCTION) {
        return tree_parse(source, item);
    }
    g_auto(Code) code = code_between(source, item->first, item->last);
    const int value = find_outside(code.tokens, 0, code.count, "=");
    return tree_of_tokens(g_ptr_array_ref(code.tokens), value, value);
}

/* It goes by the tokens, so that nothing hides in what the tree has stepped over. */
References references_of(const Source *source, const Item *item) {
    const References found = {g_ptr_array_new(), g_ptr_array_new()};
    g_autoptr(Tree) tree = tree_of_item(source, item);
    g_autofree bool *is_ignored = find_ignored(tree);
    for (int i = tree->body->first; i <= tree->body->last; i++) {
        Token *token = tree->tokens->pdata[i];
        if (is_ignored[i]) {
            continue;
        }
        if (token_among(token, "for while") || (token_is(token, "goto") && leads_back(tree, i))) {
            g_ptr_array_add(found.loops, token);
        } else if (is_identifier(token) && variable_named(tree, token->text, i) == NULL &&
                   !token_among(tree_token(tree, i - 1), ". -> struct union enum goto")) {
            g_ptr_array_add(found.names, token);
        }
    }
    return found;
}

void references_clear(References *references) {
    g_clear_pointer(&references->names, g_ptr_array_unref);
    g_clear_pointer(&references->loops, g_ptr_array_unref);
}
