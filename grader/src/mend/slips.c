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

static bool is_whole_variable(const Source *source, const Item *item, const Name *name) {
    return name->kind == NAME_VARIABLE &&
           token_among(source_token(source, item->first), "int long") &&
           token_among(source_token(source, name->token + 1), ", ; =") &&
           !token_is(source_token(source, name->token - 1), "*");
}

static void add_members(GPtrArray *members, const GPtrArray *tokens) {
    enum { MOST_MEMBERS = 12 };
    const Token *previous = NULL;
    FOR_EACH (const Token, token, tokens) {
        if (members->len < MOST_MEMBERS && token_among(previous, ". ->")) {
            names_add(members, token->text);
        }
        previous = token;
    }
}

static bool has_square(const Tree *tree) {
    FOR_EACH (const Node, node, tree->nodes) {
        if (is_call_to(tree, node, "pow") ||
            (node_is(tree, node, NODE_BINARY, "*") &&
             node_text(tree, node_part(node, 0)) == node_text(tree, node_part(node, 1)))) {
            return true;
        }
    }
    return false;
}

Suspect *suspect_new(const char *file, const Source *source, const Item *function,
                     const GPtrArray *visible) {
    if (!is_short_function(function)) {
        return NULL;
    }
    Tree *tree = tree_parse(source, function);
    const Suspect suspect = {file,
                             tree,
                             LIST_OF(g_free),
                             LIST_OF(g_free),
                             LIST_OF(g_free),
                             .has_square = has_square(tree)};
    add_members(suspect.members, tree->tokens);
    add_members(suspect.members, source->tokens);
    FOR_EACH (const Source, seen, visible) {
        FOR_EACH (const Item, item, seen->items) {
            FOR_EACH (const Name, name, item->names) {
                if (is_constant(seen, name) && (seen != source || item->first < function->first)) {
                    names_add(suspect.constants, name->text);
                } else if (seen == source && item->first < function->first &&
                           is_whole_variable(source, item, name)) {
                    names_add(suspect.globals, name->text);
                }
            }
        }
    }
    return g_memdup2(&suspect, sizeof suspect);
}

void suspect_free(Suspect *suspect) {
    tree_free(suspect->tree);
    g_ptr_array_unref(suspect->constants);
    g_ptr_array_unref(suspect->globals);
    g_ptr_array_unref(suspect->members);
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
    bool uses_input = false;
    FOR_EACH (const Node, node, tree->nodes) {
        const Variable *variable = variable_of(tree, node);
        if (!is_inert(tree, node)) {
            computes |= node->kind >= NODE_PREFIX && node->kind <= NODE_MEMBER;
            computes |= node->kind >= NODE_IF;
            uses_input |= node->kind == NODE_CALL || (variable && variable->scope == NULL);
        }
    }
    return computes && uses_input;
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

/* Adds a slip to the habit that a key names, which it takes over. */
static void join_habit(GHashTable *by_key, GPtrArray *habits, const Slip *slip,
                       Likelihood likeliest, char *key) {
    Slip *habit = g_hash_table_lookup(by_key, key);
    habit = habit != NULL ? habit : add_slip(habits, likeliest, slip->rule);
    g_hash_table_insert(by_key, key, habit);
    if (!edits_overlap(habit->edits, slip->edits)) {
        habit->likelihood = MAX(habit->likelihood, slip->likelihood);
        habit->is_likely &= slip->is_likely;
        habit->comes_last |= slip->comes_last;
        list_add(habit->edits, edit_copy(slip->edits->pdata[0]));
    }
}

/* What an edit does, wherever it is: "+ 1" is added, or a bound is made strict. */
static char *change_of(const Edit *edit) {
    const size_t length = strlen(edit->old_text);
    const bool is_operator = !g_ascii_isalnum(edit->old_text[length - 1]);
    return !is_operator && g_str_has_prefix(edit->new_text, edit->old_text)
               ? g_strdup(edit->new_text + length)
               : g_strdelimit(g_strconcat(edit->old_text, "\n", edit->new_text, NULL), ">", '<');
}

/* Of three places on a line, one may be right as it stands. */
static void add_lesser_habits(GPtrArray *slips, const GPtrArray *habits) {
    FOR_EACH (const Slip, habit, habits) {
        const Edit *const *edits = (const Edit *const *)habit->edits->pdata;
        const bool has_three = habit->edits->len == 3 && edits[0]->line == edits[1]->line &&
                               edits[0]->line == edits[2]->line;
        for (int spared = 0; has_three && habit->likelihood <= SLIP_COMMON && spared < 3;
             spared++) {
            const Slip *pair = add_slip(slips, SLIP_RARE, habit->rule);
            list_add(pair->edits, edit_copy(edits[spared == 0]));
            list_add(pair->edits, edit_copy(edits[2 - (spared == 2)]));
        }
    }
}

/* A habit is one slip. It is the same change all along a line, or wherever the same token comes
 * before it or after it; or one glaring mistake, in whatever form; or one wrong type or value. */
static void add_habits(GPtrArray *slips) {
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *habits = LIST_OF(slip_free);
    FOR_EACH (const Slip, slip, slips) {
        const Edit *edit = slip->edits->pdata[0];
        if (slip->is_whole) {
            continue;
        }
        g_autofree char *change = change_of(edit);
        g_autofree char *exact = g_strconcat(edit->old_text, "\n", edit->new_text, NULL);
        const bool is_glaring = slip->likelihood == SLIP_GLARING;
        join_habit(by_key, habits, slip, SLIP_GLARING,
                   g_strconcat(slip->before, "\n", exact, NULL));
        if (!g_str_equal(slip->before, "return")) {
            join_habit(by_key, habits, slip, SLIP_GLARING,
                       g_strconcat("\n", exact, "\n", slip->after, NULL));
        }
        join_habit(by_key, habits, slip, SLIP_GLARING,
                   g_strdup_printf("%s:%d %s", edit->file, edit->line, change));
        if (slip->habit != NULL) {
            join_habit(by_key, habits, slip, SLIP_GLARING, g_strconcat("\f", slip->habit, NULL));
        }
        if (is_glaring) {
            join_habit(by_key, habits, slip, SLIP_GLARING,
                       g_strdup_printf("%d %s", edit->hint, slip->rule));
            join_habit(by_key, habits, slip, SLIP_GLARING,
                       g_strdup_printf("%s:%d %d", edit->file, edit->line, edit->hint));
        }
        if (is_glaring || g_str_equal(edit->new_text, "double")) {
            join_habit(by_key, habits, slip, SLIP_GLARING, g_steal_pointer(&exact));
        } else if (g_ascii_isdigit(*edit->old_text) && g_ascii_isalpha(*edit->new_text)) {
            join_habit(by_key, habits, slip, SLIP_REMOTE, g_steal_pointer(&exact));
        } else if (g_ascii_isalpha(*edit->old_text) && strchr("<>=!", *slip->before) != NULL) {
            join_habit(by_key, habits, slip, SLIP_RARE,
                       g_strconcat(slip->subject, "\n\n", exact, NULL));
        }
    }
    add_lesser_habits(slips, habits);
    g_ptr_array_extend_and_steal(slips, habits);
}

static int compare_offsets(const void *first, const void *second) {
    const Edit *a = *(const Edit *const *)first;
    const Edit *b = *(const Edit *const *)second;
    return g_str_equal(a->file, b->file) ? a->offset - b->offset : strcmp(a->file, b->file);
}

/* So that a line is shown once, with all its changes. */
static void join_on_lines(GPtrArray *edits, const GPtrArray *suspects) {
    for (guint i = edits->len - 1; i > 0; i--) {
        const Edit *a = edits->pdata[i - 1];
        const Edit *b = edits->pdata[i];
        const char *text = NULL;
        FOR_EACH (const Suspect, suspect, suspects) {
            text = suspect_holds(suspect, a) && suspect_holds(suspect, b)
                       ? suspect->tree->source->text
                       : text;
        }
        const int gap = a->offset + (int)strlen(a->old_text);
        if (text != NULL && a->line == b->line && gap <= b->offset) {
            g_autofree char *both =
                g_strdup_printf("%s%.*s%s", a->new_text, b->offset - gap, text + gap, b->new_text);
            Edit *joined = edit_new(EDIT_SLIP, a->file, text, a->offset,
                                    b->offset + (int)strlen(b->old_text), both);
            joined->hint = a->hint;
            g_ptr_array_remove_range(edits, i - 1, 2);
            g_ptr_array_insert(edits, (int)i - 1, joined);
        }
    }
}

/* What is suspect in any code is mended wherever it stands, even if the tests meet it only once. */
static bool is_glaring_throughout(const Slip *slip) {
    bool is_repeated =
        slip->likelihood == SLIP_GLARING && slip->edits->len > 1 && !slip->comes_last;
    FOR_EACH (const Edit, edit, slip->edits) {
        is_repeated &= edits_are_alike(edit, slip->edits->pdata[0]);
    }
    return is_repeated;
}

/* Among equals, one wrong operator comes first, wherever in the code it is. */
static int rank_of(const Slip *slip) {
    if (is_glaring_throughout(slip)) {
        return -1;
    }
    const Edit *edit = slip->edits->pdata[0];
    const bool is_operator = edit->old_text[strspn(edit->old_text, "<>=!&|+-*/%^")] == '\0';
    return 3 * (int)slip->likelihood +
           (slip->comes_last ? 2 : !(is_operator && slip->edits->len == 1));
}

static int compare_likelihoods(const void *first, const void *second) {
    return rank_of(*(const Slip *const *)first) - rank_of(*(const Slip *const *)second);
}

static GPtrArray *in_order_and_once(GPtrArray *slips, Likelihood rarest) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *kept = LIST_OF(slip_free);
    g_ptr_array_sort(slips, compare_likelihoods);
    g_ptr_array_set_free_func(slips, NULL);
    FOR_EACH (Slip, slip, slips) {
        GString *key = g_string_new(NULL);
        g_ptr_array_sort(slip->edits, compare_offsets);
        FOR_EACH (const Edit, edit, slip->edits) {
            g_string_append_printf(key, "%s %d %s\n%s\n", edit->file, edit->offset, edit->old_text,
                                   edit->new_text);
        }
        if (g_hash_table_add(seen, g_string_free(key, FALSE)) && slip->likelihood <= rarest) {
            g_ptr_array_add(kept, slip);
        } else {
            slip_free(slip);
        }
    }
    g_ptr_array_unref(slips);
    return kept;
}

/* Past so many proposals, no budget reaches the least likely, and they only take memory. */
enum { MOST_TO_BORROW = 8000 };

GPtrArray *propose_slips(const GPtrArray *suspects, const char *complaints, Likelihood rarest) {
    GPtrArray *slips = LIST_OF(slip_free);
    FOR_EACH (const Suspect, suspect, suspects) {
        Finder finder = {suspect->file, suspect->tree, suspect,
                         complaints,    rarest,        .slips = LIST_OF(slip_free)};
        FOR_EACH (const Node, node, suspect->tree->nodes) {
            if (slips->len + finder.slips->len > MOST_TO_BORROW) {
                finder.rarest = MIN(rarest, SLIP_REMOTE);
            }
            if (!suspect->is_borrowed && node->first <= node->last &&
                !is_inert(suspect->tree, node)) {
                find_mistakes(finder, node);
            }
        }
        g_ptr_array_extend_and_steal(slips, finder.slips);
    }
    slips = in_order_and_once(slips, rarest);
    add_habits(slips);
    slips = in_order_and_once(slips, rarest);
    FOR_EACH (const Slip, slip, slips) {
        join_on_lines(slip->edits, suspects);
        FOR_EACH (Edit, edit, slip->edits) {
            edit->mistake = (int)slip_index + 1;
        }
    }
    return slips;
}
