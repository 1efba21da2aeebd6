#include "mend/slip_rules.h"

#include "base/list.h"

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
