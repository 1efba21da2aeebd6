#include "mend/slip_rules.h"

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

bool is_in_scope(const Tree *tree, const Variable *variable, int token) {
    return variable->declarator->last < token &&
           variable_named(tree, variable->name, token) == variable;
}

const char *operand_text(const Tree *tree, const Node *node, Binding binding) {
    g_autofree char *bracketed = g_strdup_printf("(%s)", node_text(tree, node));
    return node_binding(tree, node) >= binding ? node_text(tree, node)
                                               : g_string_chunk_insert(tree->texts, bracketed);
}

Slip *add_slip(GPtrArray *slips, Likelihood likelihood, const char *rule, const char *before,
               const char *after) {
    return LIST_ADD(slips, Slip, likelihood, LIST_OF(edit_free), rule, g_strdup(before),
                    g_strdup(after));
}

void slip_free(Slip *slip) {
    g_ptr_array_unref(slip->edits);
    g_free(slip->before);
    g_free(slip->after);
    g_free(slip);
}

/* Names that start with __ are the grader's, from the repair of a function without a return. */
void propose(const Proposer *proposer, Likelihood likelihood, int first, int last,
             const char *format, ...) {
    const Tree *tree = proposer->tree;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (first > last || first <= tree->body->first || last >= tree->body->last) {
        return;
    }
    const char *old = tree_text(tree, first, last);
    if (!g_str_equal(text, old) && strstr(text, "__") == NULL && strstr(old, "__") == NULL) {
        const Slip *slip =
            add_slip(proposer->slips, likelihood, format, tree_token(tree, first - 1)->text,
                     tree_token(tree, last + 1)->text);
        list_add(slip->edits,
                 edit_new(EDIT_SLIP, proposer->suspect->file, tree->source->text,
                          tree_token(tree, first)->offset, tree_token(tree, last)->end, text));
    }
}

void propose_words(const Proposer *proposer, Likelihood likelihood, int token, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    FOR_EACH_TEXT (word, list) {
        propose(proposer, likelihood, token, token, "%s", word);
    }
}

void propose_exchange(const Proposer *proposer, Likelihood likelihood, const Node *left,
                      const Node *right) {
    const Tree *tree = proposer->tree;
    if (left->kind != NODE_NOTHING && right->kind != NODE_NOTHING) {
        const char *whole = tree_text(tree, left->first, right->last);
        const char *between = whole + strlen(node_text(tree, left));
        propose(proposer, likelihood, left->first, right->last, "%s%.*s%s", node_text(tree, right),
                (int)(strlen(between) - strlen(node_text(tree, right))), between,
                node_text(tree, left));
    }
}

void propose_suffix(const Proposer *proposer, Likelihood likelihood, const Node *node,
                    Binding binding, const char *suffix) {
    const Tree *tree = proposer->tree;
    const Binding outer = node_binding(tree, node->parent);
    if (outer >= binding && outer < BINDS_TIGHTEST) {
        propose(proposer, likelihood, node->first, node->last, "(%s %s)",
                operand_text(tree, node, binding), suffix);
    } else if (node_binding(tree, node) < binding) {
        propose(proposer, likelihood, node->first, node->last, "(%s) %s", node_text(tree, node),
                suffix);
    } else {
        propose(proposer, likelihood, node->last, node->last, "%s %s",
                tree_text(tree, node->last, node->last), suffix);
    }
}
