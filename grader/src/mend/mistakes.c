#include "mend/mistakes.h"
#include "base/list.h"
#include "csource/nodes.h"
#include "model/edit.h"
#include "model/finding.h"

enum { ANY_STATEMENT = -1, ANY_NODE = -2 };

static const struct {
    Matcher *matcher;
    const char *signs;
    int kind;
    MessageId hint;
    bool explains;
} MISTAKES[] = {
#define SLIP(matcher, kind, signs, hint) {matcher, signs, kind, hint, false},
#define CLASSIC(matcher, kind, signs, hint) {matcher, signs, kind, hint, true},
#include "mend/mistakes.def"
};

/* Whether a node is a term of what is returned or stored, other than a number alone. */
static bool is_in_result(const Tree *tree, const Node *node) {
    const Node *value = node;
    while (value->parent != NULL && (value->parent->kind == NODE_BRACKETS ||
                                     node_binding(tree, value->parent) == BINDS_SUM)) {
        value = value->parent;
    }
    return value->parent != NULL && value->kind != NODE_LITERAL &&
           (value->parent->kind == NODE_JUMP || receiver_of(tree, value) != NULL);
}

void find_mistakes(Finder finder, const Node *node) {
    const int broadly = node->kind >= NODE_DECLARATION ? ANY_STATEMENT : ANY_NODE;
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        const int kind = MISTAKES[i].kind;
        if ((finder.slips != NULL || MISTAKES[i].explains) &&
            (kind == (int)node->kind || kind == broadly || kind == ANY_NODE) &&
            (MISTAKES[i].signs == NULL ||
             node_is(finder.tree, node, node->kind, MISTAKES[i].signs))) {
            finder.hint = MISTAKES[i].hint;
            /* It would merely bend a value which is already worked out. */
            finder.needs_evidence =
                (finder.hint == MSG_HINT_SLIGHTLY_OFF || finder.hint == MSG_HINT_VALUE) &&
                is_in_result(finder.tree, node);
            MISTAKES[i].matcher(&finder, node);
        }
    }
}

void explain(const Finder *finder, const Node *node, Message *what) {
    bool is_new = finder->findings != NULL;
    for (guint i = 0; is_new && i < finder->findings->len; i++) {
        is_new = ((const Finding *)finder->findings->pdata[i])->what->id != what->id;
    }
    if (is_new) {
        list_add(finder->findings,
                 finding_new(FINDING_CAUSE, finder->file, node_line(finder->tree, node), what));
    } else {
        message_unref(what);
    }
}

bool is_in_scope(const Tree *tree, const Variable *variable, int token) {
    return variable->declarator->last < token &&
           variable_named(tree, variable->name, token) == variable;
}

bool can_be_written_at(const Tree *tree, const Node *node, int token) {
    const Variable *variable = node->kind == NODE_NAME ? variable_of(tree, node) : NULL;
    bool can = variable == NULL || is_in_scope(tree, variable, token);
    FOR_EACH (const Node, part, node->parts) {
        can &= can_be_written_at(tree, part, token);
    }
    return can;
}

const char *operand_text(const Tree *tree, const Node *node, Binding binding) {
    g_autofree char *bracketed = g_strdup_printf("(%s)", node_text(tree, node));
    return node_binding(tree, node) >= binding ? node_text(tree, node)
                                               : g_string_chunk_insert(tree->texts, bracketed);
}

Slip *add_slip(GPtrArray *slips, Likelihood likelihood, const char *rule) {
    return LIST_ADD(slips, Slip, likelihood, LIST_OF(edit_free), rule,
                    .is_likely = likelihood <= SLIP_COMMON);
}

void slip_free(Slip *slip) {
    g_ptr_array_unref(slip->edits);
    g_free(slip->habit);
    g_free(slip);
}

/* Names that start with __ are the grader's, from the repair of a function without a return. */
static Edit *edit_of(const Finder *finder, int first, int last, const char *text) {
    const Tree *tree = finder->tree;
    if (finder->slips == NULL || first > last || first <= tree->body->first ||
        last >= tree->body->last) {
        return NULL;
    }
    const char *old = tree_text(tree, first, last);
    if (g_str_equal(text, old) || strstr(text, "__") != NULL || strstr(old, "__") != NULL) {
        return NULL;
    }
    Edit *edit = edit_new(EDIT_SLIP, finder->file, tree->source->text,
                          tree_token(tree, first)->offset, tree_token(tree, last)->end, text);
    edit->hint = finder->hint;
    return edit;
}

void propose(const Finder *finder, Likelihood likelihood, int first, int last, const char *format,
             ...) {
    if (likelihood > finder->rarest) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Edit *edit = edit_of(finder, first, last, text);
    if (edit != NULL) {
        Slip *slip = add_slip(finder->slips, likelihood, format);
        slip->subject = tree_token(finder->tree, first - 2)->text;
        slip->before = tree_token(finder->tree, first - 1)->text;
        slip->after = tree_token(finder->tree, last + 1)->text;
        slip->is_likely &= !finder->needs_evidence;
        g_ptr_array_add(slip->edits, edit);
    }
}

void propose_also(const Finder *finder, guint since, int first, int last, const char *text) {
    if (finder->slips == NULL || finder->slips->len == since) {
        return;
    }
    Slip *slip = finder->slips->pdata[since];
    Edit *edit = edit_of(finder, first, last, text);
    slip->is_whole = true;
    if (edit != NULL) {
        g_ptr_array_add(slip->edits, edit);
    } else {
        g_ptr_array_remove_index(finder->slips, since);
    }
}

void name_habit(const Finder *finder, guint since, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *habit = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (guint i = since; i < finder->slips->len; i++) {
        ((Slip *)finder->slips->pdata[i])->habit = g_strdup(habit);
    }
}

void put_last(const Finder *finder, guint since) {
    for (guint i = since; i < finder->slips->len; i++) {
        ((Slip *)finder->slips->pdata[i])->comes_last = true;
    }
}

void propose_move(const Finder *finder, Likelihood likelihood, const Node *statement, int token) {
    const guint since = finder->slips->len;
    g_autofree char *text = g_strdup_printf("%s %s", tree_text(finder->tree, token, token),
                                            node_text(finder->tree, statement));
    propose(finder, likelihood, statement->first, statement->last, "%s", "");
    propose_also(finder, since, token, token, text);
}

void propose_words(const Finder *finder, Likelihood likelihood, int token, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    FOR_EACH_TEXT (word, list) {
        propose(finder, likelihood, token, token, "%s", word);
    }
}

void propose_exchange(const Finder *finder, Likelihood likelihood, const Node *left,
                      const Node *right) {
    const Tree *tree = finder->tree;
    if (left->kind != NODE_NOTHING && right->kind != NODE_NOTHING) {
        const char *whole = tree_text(tree, left->first, right->last);
        const char *between = whole + strlen(node_text(tree, left));
        propose(finder, likelihood, left->first, right->last, "%s%.*s%s", node_text(tree, right),
                (int)(strlen(between) - strlen(node_text(tree, right))), between,
                node_text(tree, left));
    }
}

void propose_suffix(const Finder *finder, Likelihood likelihood, const Node *node, Binding binding,
                    const char *suffix) {
    const Tree *tree = finder->tree;
    const Binding outer = node_binding(tree, node->parent);
    if (outer >= binding && outer < BINDS_TIGHTEST) {
        propose(finder, likelihood, node->first, node->last, "(%s %s)",
                operand_text(tree, node, binding), suffix);
    } else if (node_binding(tree, node) < binding) {
        propose(finder, likelihood, node->first, node->last, "(%s) %s", node_text(tree, node),
                suffix);
    } else {
        propose(finder, likelihood, node->last, node->last, "%s %s",
                tree_text(tree, node->last, node->last), suffix);
    }
}
