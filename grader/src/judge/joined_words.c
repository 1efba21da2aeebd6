#include "judge/joined_words.h"

enum { SHORTEST = 2, LONGEST = 40 };

static Atom part_of(const Lexicon *lexicon, const Atom *whole, size_t from, size_t to) {
    g_autofree char *text = g_strndup(whole->text + from, to - from);
    g_autofree char *key = g_strndup(whole->key + from, to - from);
    return (Atom){ATOM_WORD,
                  g_string_chunk_insert_const(lexicon->texts, text),
                  g_string_chunk_insert_const(lexicon->texts, key),
                  whole->line,
                  .is_prompt = whole->is_prompt,
                  .ends_line = whole->ends_line};
}

static bool is_known(const Lexicon *lexicon, const Example *example, const Atom *word) {
    return g_hash_table_contains(lexicon->literals, word->key) ||
           g_hash_table_contains(lexicon->vocabulary, word->key) ||
           g_hash_table_contains(example->typed_keys, word->key) ||
           count_of(example, word->key) > 0;
}

/* Both are the program's own words; or they are the x and the FF of 0xFF. */
static bool append_parts(GArray *atoms, const Lexicon *lexicon, const Atom *word) {
    const size_t length = strlen(word->text);
    for (size_t cut = 1; cut < length && length <= LONGEST; cut++) {
        const Atom first = part_of(lexicon, word, 0, cut);
        if (g_hash_table_contains(lexicon->literals, first.key)) {
            const Atom both[] = {first, part_of(lexicon, word, cut, length)};
            const bool follows_zero =
                atoms->len > 0 && g_str_equal(first.key, "x") &&
                g_str_equal(g_array_index(atoms, Atom, atoms->len - 1).text, "0");
            if (follows_zero || (MIN(cut, length - cut) >= SHORTEST &&
                                 g_hash_table_contains(lexicon->literals, both[1].key))) {
                g_array_append_vals(atoms, both, G_N_ELEMENTS(both));
                return true;
            }
        }
    }
    return false;
}

void part_words(const Lexicon *lexicon, const Example *example, GArray *printed) {
    g_autoptr(GArray) whole = g_array_copy(printed);
    g_array_set_size(printed, 0);
    FOR_EACH_ATOM (atom, whole) {
        if (atom->kind != ATOM_WORD || !g_str_is_ascii(atom->text) ||
            is_known(lexicon, example, atom) || !append_parts(printed, lexicon, atom)) {
            g_array_append_val(printed, *atom);
        }
    }
}
