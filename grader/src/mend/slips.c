#include "mend/slips.h"

#include "base/list.h"
#include "mend/slip_rules.h"

/* ---- Suspects ---- */

static bool is_small_number(const Token *token) {
    enum { MOST_DIGITS = 4 };
    return token != NULL && strlen(token->text) <= MOST_DIGITS &&
           token->text[strspn(token->text, G_CSET_DIGITS)] == '\0';
}

/* `#define N 8`, or `N = 8` in an enum or in the declaration of a variable. */
static bool is_constant(const Source *source, const Name *name) {
    if (name->kind != NAME_MACRO) {
        return token_is(source_token(source, name->token + 1), "=") &&
               is_small_number(source_token(source, name->token + 2));
    }
    g_autoptr(GPtrArray) words = lex_directive(source_token(source, name->token));
    return words->len == 3 && is_small_number(words->pdata[2]);
}

Suspect *suspect_new(const char *file, const Source *source, const Item *function,
                     const GPtrArray *visible) {
    const Suspect suspect = {file, tree_parse(source, function), LIST_OF(g_free), false};
    if (suspect.tree == NULL) {
        g_ptr_array_unref(suspect.constants);
        return NULL;
    }
    FOR_EACH (const Source, seen, visible) {
        FOR_EACH (const Item, item, seen->items) {
            FOR_EACH (const Name, name, item->names) {
                if (is_constant(seen, name) && (seen != source || item->first < function->first)) {
                    names_add(suspect.constants, name->text);
                }
            }
        }
    }
    return g_memdup2(&suspect, sizeof suspect);
}

void suspect_free(Suspect *suspect) {
    tree_free(suspect->tree);
    g_ptr_array_unref(suspect->constants);
    g_free(suspect);
}

bool suspect_holds(const Suspect *suspect, const Edit *edit) {
    const Tree *tree = suspect->tree;
    return g_str_equal(edit->file, suspect->file) &&
           edit->offset > tree_token(tree, tree->body->first)->offset &&
           edit->offset < tree_token(tree, tree->body->last)->offset;
}

bool is_inert(const Tree *tree, const Node *node) {
    for (; node->parent != NULL; node = node->parent) {
        if (node->kind == NODE_CAST && g_str_has_prefix(node_text(tree, node), "(void)") &&
            node_part(node, 0)->kind == NODE_NAME) {
            return true;
        }
    }
    return node != tree->body;
}

/* It must compute something from what it is given, or call something. */
bool is_an_attempt(const Suspect *suspect) {
    const Tree *tree = suspect->tree;
    bool computes = false;
    bool uses_parameter = false;
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *variable = variable_of(tree, node);
        if (!is_inert(tree, node)) {
            computes |= node->kind >= NODE_PREFIX && node->kind <= NODE_MEMBER;
            computes |= node->kind >= NODE_IF;
            uses_parameter |= node->kind == NODE_CALL || (variable && variable->scope == NULL);
        }
    }
    return computes && uses_parameter;
}

/* ---- What the rules share ---- */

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

static Slip *add_slip(GPtrArray *slips, Likelihood likelihood, const char *rule, const char *before,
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

/* ---- The list ---- */

bool edits_overlap(const GPtrArray *some, const GPtrArray *others) {
    FOR_EACH (const Edit, a, some) {
        FOR_EACH (const Edit, b, others) {
            if (g_str_equal(a->file, b->file) && a->offset < b->offset + (int)strlen(b->old_text) &&
                b->offset < a->offset + (int)strlen(a->old_text)) {
                return true;
            }
        }
    }
    return false;
}

static void join_repeat(GHashTable *by_key, GPtrArray *repeats, const Slip *slip,
                        const char *before, const char *after) {
    const Edit *edit = slip->edits->pdata[0];
    char *key = g_strjoin("\n", before, edit->old_text, edit->new_text, after, NULL);
    Slip *repeat = g_hash_table_lookup(by_key, key);
    repeat =
        repeat != NULL ? repeat : add_slip(repeats, slip->likelihood, slip->rule, before, after);
    g_hash_table_insert(by_key, key, repeat);
    if (!edits_overlap(repeat->edits, slip->edits)) {
        repeat->likelihood = MAX(repeat->likelihood, slip->likelihood);
        list_add(repeat->edits, edit_copy(edit));
    }
}

/* A habit is one slip: the same change wherever the same token comes before it, or after it; and
 * everywhere, if it is glaring or changes a type. */
static void add_repeats(GPtrArray *slips) {
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *repeats = LIST_OF(slip_free);
    FOR_EACH (const Slip, slip, slips) {
        join_repeat(by_key, repeats, slip, slip->before, "");
        join_repeat(by_key, repeats, slip, "", slip->after);
        const Edit *edit = slip->edits->pdata[0];
        if (slip->likelihood == SLIP_GLARING || g_str_equal(edit->new_text, "double")) {
            join_repeat(by_key, repeats, slip, "", "");
        }
    }
    g_ptr_array_extend_and_steal(slips, repeats);
}

/* So is a glaring one that is made twice on a line, as in scanf("%d %d", a, b). */
static void join_on_lines(GPtrArray *slips, const char *text) {
    const guint count = slips->len;
    for (guint i = 0; i < count; i++) {
        const Slip *slip = slips->pdata[i];
        const Edit *first = slip->edits->pdata[0];
        g_autoptr(GString) joined = g_string_new(first->new_text);
        int end = first->offset + (int)strlen(first->old_text);
        for (guint j = i + 1; j < count && slip->likelihood == SLIP_GLARING; j++) {
            const Slip *other = slips->pdata[j];
            const Edit *next = other->edits->pdata[0];
            if (other->likelihood == SLIP_GLARING && other->rule == slip->rule &&
                next->line == first->line && next->offset >= end) {
                g_string_append_printf(joined, "%.*s%s", next->offset - end, text + end,
                                       next->new_text);
                end = next->offset + (int)strlen(next->old_text);
            }
        }
        if (joined->len > strlen(first->new_text)) {
            list_add(add_slip(slips, SLIP_GLARING, NULL, "", "")->edits,
                     edit_new(EDIT_SLIP, first->file, text, first->offset, end, joined->str));
        }
    }
}

static int compare_likelihoods(const void *first, const void *second) {
    return (int)(*(const Slip *const *)first)->likelihood -
           (int)(*(const Slip *const *)second)->likelihood;
}

static GPtrArray *in_order_and_once(GPtrArray *slips) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *kept = LIST_OF(slip_free);
    g_ptr_array_sort(slips, compare_likelihoods);
    g_ptr_array_set_free_func(slips, NULL);
    FOR_EACH (Slip, slip, slips) {
        GString *key = g_string_new(NULL);
        FOR_EACH (const Edit, edit, slip->edits) {
            g_string_append_printf(key, "%s %d %s\n%s\n", edit->file, edit->offset, edit->old_text,
                                   edit->new_text);
        }
        if (g_hash_table_add(seen, g_string_free(key, FALSE))) {
            g_ptr_array_add(kept, slip);
        } else {
            slip_free(slip);
        }
    }
    g_ptr_array_unref(slips);
    return kept;
}

GPtrArray *propose_slips(const GPtrArray *suspects, const char *complaints) {
    GPtrArray *slips = LIST_OF(slip_free);
    FOR_EACH (const Suspect, suspect, suspects) {
        const Proposer proposer = {suspect, suspect->tree, complaints, LIST_OF(slip_free)};
        FOR_EACH (const Node, node, suspect->tree->nodes) {
            if (!suspect->is_borrowed && node->first <= node->last &&
                !is_inert(suspect->tree, node)) {
                propose_for_statement(&proposer, node);
                propose_for_operator(&proposer, node);
                propose_for_value(&proposer, node);
                propose_for_string(&proposer, node);
            }
        }
        join_on_lines(proposer.slips, suspect->tree->source->text);
        g_ptr_array_extend_and_steal(slips, proposer.slips);
    }
    slips = in_order_and_once(slips);
    add_repeats(slips);
    return in_order_and_once(slips);
}
