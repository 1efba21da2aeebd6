#include "mend/slips.h"

#include "base/list.h"
#include "csource/nodes.h"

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
    if (!is_short_function(function)) {
        return NULL;
    }
    const Suspect suspect = {file, tree_parse(source, function), LIST_OF(g_free), false};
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
            Edit *both = edit_new(EDIT_SLIP, first->file, text, first->offset, end, joined->str);
            both->hint = first->hint;
            list_add(add_slip(slips, SLIP_GLARING, NULL, "", "")->edits, both);
        }
    }
}

/* Among equals, one wrong operator comes first, wherever in the code it is. */
static int rank_of(const Slip *slip) {
    const Edit *edit = slip->edits->pdata[0];
    const bool is_operator = edit->old_text[strspn(edit->old_text, "<>=!&|+-*/%^")] == '\0';
    return 2 * (int)slip->likelihood + !(is_operator && slip->edits->len == 1);
}

static int compare_likelihoods(const void *first, const void *second) {
    return rank_of(*(const Slip *const *)first) - rank_of(*(const Slip *const *)second);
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
        const Finder finder = {suspect->file, suspect->tree, suspect, complaints,
                               .slips = LIST_OF(slip_free)};
        FOR_EACH (const Node, node, suspect->tree->nodes) {
            if (!suspect->is_borrowed && node->first <= node->last &&
                !is_inert(suspect->tree, node)) {
                find_mistakes(finder, node);
            }
        }
        join_on_lines(finder.slips, suspect->tree->source->text);
        g_ptr_array_extend_and_steal(slips, finder.slips);
    }
    slips = in_order_and_once(slips);
    add_repeats(slips);
    return in_order_and_once(slips);
}
