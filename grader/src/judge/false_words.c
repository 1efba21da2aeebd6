#include "judge/false_words.h"

#include "base/list.h"
#include "judge/line_order.h"

enum { STEM = 3 };

static bool has_answer_on(const Reading *reading, int line) {
    FOR_EACH (const Printed, answer, reading->answers) {
        if (answer->atom.line == line) {
            return true;
        }
    }
    return false;
}

/* The stems of the words that it adds, but for the echoes and debugging before its first answer. */
static GHashTable *added_words(const WordingStudy *study, const Reading *reading,
                               unsigned left_out) {
    GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int line = G_MAXINT;
    FOR_EACH (const Printed, answer, reading->answers) {
        line = answer->asides & left_out ? line : MIN(line, answer->atom.line);
    }
    FOR_EACH_ATOM (atom, reading->atoms) {
        if (!atom->is_prompt && is_foreign(study->lexicon, reading->transcript->example, atom) &&
            (atom->line >= line || !has_answer_on(reading, atom->line))) {
            g_hash_table_add(stems, g_strndup(atom->key, STEM));
        }
    }
    return stems;
}

static bool have_same_keys(GHashTable *one, GHashTable *other) {
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, one);
    bool are_same = g_hash_table_size(one) == g_hash_table_size(other);
    for (void *key; are_same && g_hash_table_iter_next(&keys, &key, NULL);) {
        are_same = g_hash_table_contains(other, key);
    }
    return are_same;
}

bool words_vary(const WordingStudy *study, unsigned left_out) {
    g_autoptr(GPtrArray) added = LIST_OF(g_hash_table_unref);
    bool vary = false;
    for (guint i = 0; i < study->given; i++) {
        const Reading *reading = study->readings->pdata[i];
        const Transcript *one = reading->transcript;
        list_add(added, added_words(study, reading, left_out));
        for (guint j = 0; j < i; j++) {
            const Transcript *other = ((const Reading *)study->readings->pdata[j])->transcript;
            vary |= one->is_right && other->is_right && one->example->numbers > 0 &&
                    other->example->numbers > 0 &&
                    have_same_keys(one->example->counts, other->example->counts) &&
                    !have_same_keys(added->pdata[i], added->pdata[j]);
        }
    }
    return vary;
}

static bool is_measure(const Atom *atom) {
    return atom->kind == ATOM_NUMBER || is_of_bar(atom);
}

/* How many numbers or marks of bars come before a word that stands once, prompts aside; or else -1.
 */
static int place_of_label(const GArray *atoms, const char *key) {
    int numbers = 0;
    int place = -1;
    int count = 0;
    FOR_EACH_ATOM (atom, atoms) {
        numbers += !atom->is_prompt && is_measure(atom);
        if (!atom->is_prompt && is_same_label(atom->key, key)) {
            place = numbers;
            count++;
        }
    }
    return count == 1 ? place : -1;
}

bool swaps_labels(const Reading *reading) {
    enum { MOST_ATOMS = 200 };
    const GArray *expected = reading->transcript->example->expected;
    int passed = -1; /* The last place at which a label of an earlier number was printed. */
    int furthest = -1;
    for (guint i = 0; i < MIN(expected->len, MOST_ATOMS); i++) {
        const Atom *atom = &g_array_index(expected, Atom, i);
        passed = is_measure(atom) ? furthest : passed;
        const int place = atom->kind == ATOM_WORD && strlen(atom->key) >= STEM &&
                                  place_of_label(expected, atom->key) >= 0
                              ? place_of_label(reading->atoms, atom->key)
                              : -1;
        if (place >= 0 && place < passed) {
            return true;
        }
        furthest = MAX(furthest, place);
    }
    return false;
}

static int count_word(const Reading *reading, const char *key) {
    int count = 0;
    FOR_EACH_ATOM (atom, reading->atoms) {
        count += !atom->is_prompt && atom->key == key;
    }
    return count;
}

/* The most often that it prints a word where no negation is expected. */
static int count_where_affirmed(const WordingStudy *study, const char *key) {
    int most = 0;
    for (guint i = 0; i < study->given; i++) {
        const Reading *reading = study->readings->pdata[i];
        if (!says_no(reading->transcript->example->expected)) {
            most = MAX(most, count_word(reading, key));
        }
    }
    return most;
}

bool gives_both_verdicts(const WordingStudy *study, const Reading *reading) {
    const Example *example = reading->transcript->example;
    if (example->lines > 1 || !says_no(example->expected)) {
        return false;
    }
    int shared = 0;
    int repeated = 0;
    FOR_EACH_ATOM (atom, example->expected) {
        const int usual =
            atom->kind == ATOM_WORD && g_hash_table_contains(example->counts, atom->key)
                ? count_where_affirmed(study, atom->key)
                : 0;
        shared += usual > 0;
        repeated += usual > 0 && count_word(reading, atom->key) > usual;
    }
    return shared > 0 && repeated == shared;
}

bool answers_in_remark(const Reading *reading, unsigned left_out) {
    const Printed *previous = NULL;
    FOR_EACH (const Printed, answer, reading->answers) {
        if (previous != NULL && previous->asides & left_out && !previous->is_remark &&
            previous->atom.line == answer->atom.line && answer->is_remark &&
            !(answer->asides & left_out)) {
            return true;
        }
        previous = answer;
    }
    return false;
}

bool denies_otherwise(const Reading *reading) {
    const Example *example = reading->transcript->example;
    return example->numbers > 0 && says_no(reading->atoms) != says_no(example->expected);
}

static bool has_text(const GArray *atoms, const char *text) {
    FOR_EACH_ATOM (atom, atoms) {
        if (atom->text == text) {
            return true;
        }
    }
    return false;
}

bool keeps_zeros(const Reading *reading) {
    const Example *example = reading->transcript->example;
    if (example->typed_numbers != 1) {
        return false;
    }
    FOR_EACH (const Printed, answer, reading->answers) {
        const char *text = answer->atom.text;
        if (text[0] == '0' && g_ascii_isdigit(text[1]) && !has_text(example->expected, text) &&
            !has_text(example->typed, text) &&
            strlen(text) == strlen(g_array_index(example->typed, Atom, 0).text)) {
            return true;
        }
    }
    return false;
}
