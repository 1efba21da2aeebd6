#include "judge/asking.h"

#include "base/list.h"

#include <stdlib.h>

/* Nothing tells where the reference reads, so a prompt of its own is known by its form: a few words
 * up to a colon or a question mark. Returns its words, and sets `end`; or NULL. */
static char *phrase_at(const Lexicon *lexicon, const Example *example, const Atom *first,
                       const Atom **end) {
    const Atom *limit = &g_array_index(example->expected, Atom, example->expected->len);
    g_autoptr(GString) words = g_string_new(NULL);
    const Atom *atom = first;
    for (; atom < limit && atom->line == first->line && !atom->is_of_menu &&
           !strchr(":?>", *atom->text);
         atom++) {
        g_string_append_printf(words, "%s ", atom->kind == ATOM_NUMBER ? "#" : atom->key);
    }
    const bool is_closed = atom < limit && atom->line == first->line && !atom->is_of_menu;
    *end = atom + is_closed;
    return first->kind == ATOM_WORD && is_closed
               ? g_string_chunk_insert_const(lexicon->texts, words->str)
               : NULL;
}

/* A prompt is learnt only where its numbers are small, like those of a count, or typed. */
static bool has_idle_numbers(const Example *example, const Atom *first, const Atom *end) {
    bool are_idle = true;
    for (const Atom *atom = first; atom < end; atom++) {
        are_idle &= atom->kind != ATOM_NUMBER ||
                    g_hash_table_contains(example->typed_keys, atom->key) ||
                    strtoull(atom->text, NULL, 10) <= example->typed->len;
    }
    return are_idle;
}

static bool starts_with(const Atom *first, const Atom *limit, const GArray *atoms) {
    FOR_EACH_ATOM (atom, atoms) {
        if (first == limit || (first++)->text != atom->text) {
            return false;
        }
    }
    return atoms->len > 0;
}

static void find_menus(const Lexicon *lexicon, const Example *example) {
    FOR_EACH_ATOM (atom, example->expected) {
        const guint length = starts_with(atom, atom_end, lexicon->menu) ? lexicon->menu->len : 0;
        for (guint i = 0; i < length; i++) {
            atom[i].is_of_menu = atom[i].is_prompt = true;
        }
    }
}

/* Marks the lexicon's prompts in an example, and adds the words of all its phrases to `phrases`. */
static void find_prompts(const Lexicon *lexicon, const Example *example, GHashTable *phrases) {
    const Atom *end = NULL;
    bool is_prompt = false;
    FOR_EACH_ATOM (atom, example->expected) {
        if (atom->is_of_menu) {
            end = NULL;
            continue;
        }
        if (end == NULL || atom == end) {
            char *words = phrase_at(lexicon, example, atom, &end);
            const bool is_learnt =
                words != NULL && phrases != NULL && has_idle_numbers(example, atom, end);
            if (is_learnt && end < atom_end && end->is_of_menu && end->line == atom->line) {
                g_hash_table_add(lexicon->prompts, words); /* Only a read can have come between. */
            }
            is_prompt = g_hash_table_contains(lexicon->prompts, words);
            if (is_learnt && end - atom > 2) { /* One word and its colon are a label. */
                g_hash_table_add(phrases, words);
            }
        }
        atom->is_prompt = is_prompt;
    }
}

void mark_expected_prompts(const Lexicon *lexicon, const Example *example) {
    find_menus(lexicon, example);
    find_prompts(lexicon, example, NULL);
}

/* All that the cases open with alike, if it is a title, numbered choices and a question. */
static GArray *learn_menu(const Lexicon *lexicon, const char *const *expected) {
    g_autoptr(GString) opening = g_string_new(expected[0]);
    FOR_EACH_TEXT (text, expected) {
        size_t same = 0;
        while (same < opening->len && text[same] == opening->str[same]) {
            same++;
        }
        g_string_truncate(opening, same);
    }
    g_autoptr(GRegex) form = g_regex_new(
        "^(?:\\D*\\n)?(?:\\W*\\d+ ?[-.)\\]] *[^\\d\\n]+\\n){2,}[^:?>]*[:?>]", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *menu = g_regex_match(form, opening->str, 0, &match) && expected[1] != NULL
                                ? g_match_info_fetch(match, 0)
                                : NULL;
    return cut_atoms(lexicon->texts, menu != NULL ? menu : "");
}

/* A loop that asks for each number may have no turn in one case. */
void learn_prompts(Lexicon *lexicon, const char *const *typed, const char *const *expected) {
    lexicon->menu = learn_menu(lexicon, expected);
    g_autoptr(GPtrArray) sets = LIST_OF(g_hash_table_unref);
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    for (int i = 0; expected[i] != NULL; i++) {
        Example *example = example_new(lexicon, typed[i], expected[i]);
        find_prompts(lexicon, example, list_add(sets, g_hash_table_new(NULL, NULL)));
        find_prompts(lexicon, example, all);
        example_free(example);
    }
    GHashTableIter phrases;
    g_hash_table_iter_init(&phrases, all);
    for (void *phrase; g_hash_table_iter_next(&phrases, &phrase, NULL);) {
        guint cases = 0;
        FOR_EACH (GHashTable, set, sets) {
            cases += g_hash_table_contains(set, phrase);
        }
        if (cases > 1 && cases + (sets->len > 3) >= sets->len) {
            g_hash_table_add(lexicon->prompts, phrase);
        }
    }
}

/* Unless something follows the first read, that may only be a pause at the end. */
void mark_printed_menu(const GArray *atoms, const char *printed) {
    const char *read = strstr(printed, READ_SIGN);
    int last = read != NULL ? 0 : -1;
    for (const char *at = printed; read != NULL && at < read; at++) {
        last += *at == '\n';
    }
    if (atoms->len == 0 || g_array_index(atoms, Atom, atoms->len - 1).line <= last) {
        return;
    }
    g_autoptr(GHashTable) menu = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    Atom *first = (Atom *)(void *)atoms->data;
    FOR_EACH_ATOM (atom, atoms) {
        g_string_append_c(g_string_append(line, atom->text), ' ');
        if (!is_last_on_line(atoms, atom)) {
            continue;
        }
        if (atom->line <= last) {
            g_hash_table_add(menu, g_strdup(line->str));
        }
        for (const bool is_known = g_hash_table_contains(menu, line->str); first <= atom; first++) {
            first->is_of_menu = is_known;
            first->is_prompt |= is_known;
        }
        g_string_truncate(line, 0);
    }
}
