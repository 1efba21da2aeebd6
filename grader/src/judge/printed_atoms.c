#include "judge/printed_atoms.h"

#include "base/list.h"
#include "base/names.h"
#include "judge/asking.h"
#include "judge/joined_words.h"

#include <stdlib.h>

/* The "a" of "Enter a word" is not the input "a". Outside a prompt, a word that no other case
 * expects may be, as often as this one expects it. */
static void mark_quoted(const Lexicon *lexicon, const Example *example, const GArray *atoms) {
    g_autoptr(GHashTable) surplus = g_hash_table_new(NULL, NULL);
    FOR_EACH_ATOM (atom, atoms) {
        tally(surplus, atom->key, 1);
    }
    FOR_EACH_ATOM (atom, example->expected) {
        tally(surplus, atom->key, -1);
    }
    FOR_EACH_ATOM (atom, atoms) {
        const bool has_pair = !is_last_on_line(atoms, atom) &&
                              may_be_typed(example, atom) != may_be_typed(example, atom + 1);
        for (int i = 0; has_pair && i < 2 && is_literal_pair(lexicon, atom); i++) {
            if (!atom[i].is_quoted && (atom->is_prompt || tally(surplus, atom[i].key, 0) > 0 ||
                                       g_hash_table_contains(lexicon->vocabulary, atom[i].key))) {
                atom[i].is_quoted = true;
                tally(surplus, atom[i].key, -1);
            }
        }
    }
}

/* Whether a number stands beside a word as it does in the program's own strings. */
static bool is_written_out(const Lexicon *lexicon, const GArray *atoms, const Atom *number) {
    const Atom *all = (const Atom *)(void *)atoms->data;
    bool is_written = false;
    for (const Atom *first = number - (number > all);
         first <= number && first + 1 < all + atoms->len; first++) {
        is_written |= first[0].line == first[1].line &&
                      (first[0].kind == ATOM_WORD || first[1].kind == ATOM_WORD) &&
                      is_literal_pair(lexicon, first);
    }
    return is_written;
}

/* Where nothing is to be denied, a word that the cases only ever deny just names what the answer is
 * about. */
static bool names_subject(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_WORD && count_of(example, atom->key) == 0 &&
           g_hash_table_contains(lexicon->vocabulary, atom->key) &&
           is_literal(lexicon, example, atom) &&
           !g_hash_table_contains(lexicon->affirmed, atom->key);
}

GArray *cut_printed(const Lexicon *lexicon, const Example *example, const char *printed) {
    g_autoptr(GArray) atoms = cut_atoms(lexicon->texts, printed);
    part_words(lexicon, example, atoms);
    mark_printed_menu(atoms, printed);
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(Atom), atoms->len + 1);
    int denied_line = -1;
    mark_quoted(lexicon, example, atoms);
    FOR_EACH_ATOM (atom, atoms) {
        if (names_subject(lexicon, example, atom) ||
            (lexicon->ignores_words && atom->kind == ATOM_NUMBER &&
             is_written_out(lexicon, atoms, atom))) {
            continue;
        }
        const bool denies = is_negation(atom) && is_literal(lexicon, example, atom);
        if (!denies || atom->line != denied_line ||
            g_hash_table_contains(lexicon->vocabulary, atom->key)) {
            g_array_append_val(kept, *atom);
        }
        denied_line = denies && atom + 1 < atom_end && strchr(",:.!", *atom[1].text) != NULL
                          ? atom->line
                          : denied_line;
    }
    return kept;
}

/* The first letters tell "valid" from "invalid", and "increase" from "decrease". An ending may be
 * added: "passed". */
static bool is_misspelling(const char *word, const char *right) {
    const size_t length = strlen(right);
    const int most = length >= 8 ? 2 : length >= 4;
    return (*word == *right && length < 40 && labs((long)strlen(word) - (long)length) <= most &&
            edit_distance(word, right) <= most) ||
           (length >= 4 && g_str_has_prefix(word, right) && g_str_equal(word + length, "ed"));
}

void respell_atom(const Lexicon *lexicon, Atom *atom) {
    if (atom->kind != ATOM_WORD || g_hash_table_contains(lexicon->vocabulary, atom->key)) {
        return;
    }
    GHashTableIter words;
    g_hash_table_iter_init(&words, lexicon->vocabulary);
    const char *meant = NULL;
    int count = 0;
    for (void *word; g_hash_table_iter_next(&words, &word, NULL);) {
        if (is_misspelling(atom->key, word)) {
            meant = word;
            count++;
        }
    }
    atom->key = count == 1 ? meant : atom->key;
}
