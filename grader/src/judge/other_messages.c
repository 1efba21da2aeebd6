#include "judge/other_messages.h"

#include "base/list.h"
#include "base/text.h"
#include "judge/other_words.h"
#include "judge/printed_atoms.h"

/* What a program prints in the given cases that expect numbers. */
typedef struct {
    const Lexicon *lexicon;
    GPtrArray *keys;      /* A set for each case. */
    GHashTable *harmless; /* The keys of those that are right as they stand. */
    guint right;          /* How many have the right numbers. */
} Routine;

static GArray *respelt_atoms(const Lexicon *lexicon, const Transcript *transcript) {
    GArray *atoms = cut_printed(lexicon, transcript->example, transcript->printed);
    FOR_EACH_ATOM (atom, atoms) {
        if (is_literal(lexicon, transcript->example, atom)) {
            respell_atom(lexicon, atom);
        }
    }
    return atoms;
}

static void learn_routine(Routine *routine, const Transcript *transcript) {
    GHashTable *keys = list_add(routine->keys, g_hash_table_new(NULL, NULL));
    g_autoptr(GArray) atoms = respelt_atoms(routine->lexicon, transcript);
    FOR_EACH_ATOM (atom, atoms) {
        if (!atom->is_prompt) {
            g_hash_table_add(keys, (char *)atom->key);
        }
        if (transcript->is_right) {
            g_hash_table_add(routine->harmless, (char *)atom->key);
        }
    }
    routine->right += transcript->has_right_data;
}

/* Whether a word tells nothing of its case: all that expect numbers have it. Where a message stands
 * in place of the numbers, one such case is enough. */
static bool is_routine(const Routine *routine, const Example *example, const Atom *atom) {
    guint cases = 0;
    FOR_EACH (GHashTable, keys, routine->keys) {
        cases += g_hash_table_contains(keys, atom->key);
    }
    return cases >= (example->numbers > 0 ? MAX(2, routine->keys->len) : 1);
}

static bool is_of_message(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return g_hash_table_contains(lexicon->vocabulary, atom->key) && !is_label(lexicon, atom) &&
           (atom->kind == ATOM_WORD || is_expected_answer(lexicon, example, atom));
}

/* Without its labels. NULL if the case expects marks of its input, or words of no given case. */
static char *expected_message(const Lexicon *lexicon, const Example *example) {
    g_autoptr(GString) words = g_string_new(NULL);
    FOR_EACH_ATOM (atom, example->expected) {
        if (atom->is_prompt || is_datum(lexicon, example, atom)) {
            continue;
        }
        if (count_of(example, atom->key) == 0 ||
            !g_hash_table_contains(lexicon->vocabulary, atom->key)) {
            return NULL;
        }
        if (is_of_message(lexicon, example, atom)) {
            g_string_append_printf(words, "%s ", atom->key);
        }
    }
    return g_strdup(words->str);
}

/* Whether the messages only say how many numbers there are: "one root", "two roots". */
static bool messages_only_count(const Lexicon *lexicon) {
    g_autoptr(GPtrArray) messages = LIST_OF(g_free);
    g_autoptr(GPtrArray) counts = LIST_OF(g_free);
    g_autoptr(GPtrArray) pairs = LIST_OF(g_free);
    FOR_EACH (const Example, example, lexicon->examples) {
        g_autofree char *message = expected_message(lexicon, example);
        if (example->numbers == 0) {
            continue;
        }
        if (message == NULL || *message == '\0') {
            return false;
        }
        g_autofree char *pair = g_strdup_printf("%d %s", example->numbers, message);
        names_add(messages, message);
        names_add(counts, DIGITS(example->numbers));
        names_add(pairs, pair);
    }
    return pairs->len > 1 && pairs->len == messages->len && pairs->len == counts->len;
}

/* What one case prints, but for prompts, labels and its input. */
typedef struct {
    GString *known; /* The words of the expected messages. */
    GString *own;   /* Those that are neither such, nor routine. */
    bool has_foreign;
    bool contradicts;      /* It has a word of another message, or one that is none of its own. */
    bool has_stray_number; /* On a line with none of its `own` words. */
} Saying;

static void saying_clear(Saying *saying) {
    g_string_free(saying->known, TRUE);
    g_string_free(saying->own, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Saying, saying_clear)

static void read_word(Saying *saying, const Routine *routine, const Example *example,
                      const Atom *atom, bool is_denied) {
    const Lexicon *lexicon = routine->lexicon;
    const bool is_expected = count_of(example, atom->key) > 0;
    if (!is_expected && !is_literal(lexicon, example, atom)) {
        saying->contradicts |= !g_hash_table_contains(example->typed_keys, atom->key);
    } else if (is_foreign(lexicon, example, atom)) {
        saying->has_foreign = true;
        g_string_append(saying->own, is_routine(routine, example, atom) ? "" : atom->key);
    } else if (is_of_message(lexicon, example, atom) && is_expected) {
        saying->contradicts |=
            (is_denied && !says_no(example->expected)) || !is_literal(lexicon, example, atom);
        g_string_append_printf(saying->known, "%s ", atom->key);
    } else if (is_of_message(lexicon, example, atom)) {
        saying->contradicts |= !is_denied && !is_routine(routine, example, atom);
    }
}

/* A program that answers as it goes prints its messages just before a read. */
static bool is_asking(const Routine *routine, const Atom *atom) {
    return atom->is_prompt &&
           (!atom->ends_line || atom->is_of_menu || g_hash_table_size(routine->harmless) == 0 ||
            g_hash_table_contains(routine->harmless, atom->key));
}

static Saying read_saying(const Routine *routine, const Transcript *transcript) {
    Saying saying = {g_string_new(NULL), .own = g_string_new(NULL)};
    g_autoptr(GArray) atoms = respelt_atoms(routine->lexicon, transcript);
    bool is_denied = false;
    bool has_number = false;
    gsize before_line = 0;
    FOR_EACH_ATOM (atom, atoms) {
        has_number |= atom->kind == ATOM_NUMBER && !atom->is_prompt;
        if (atom->kind != ATOM_NUMBER && !is_asking(routine, atom)) {
            read_word(&saying, routine, transcript->example, atom, is_denied);
        }
        is_denied = is_negation(atom);
        if (is_last_on_line(atoms, atom)) {
            saying.has_stray_number |= has_number && saying.own->len == before_line;
            has_number = is_denied = false;
            before_line = saying.own->len;
        }
    }
    saying.contradicts |= denies_wrongly(routine->lexicon, transcript->example, atoms);
    return saying;
}

static bool expects_data(const Lexicon *lexicon, const Example *example) {
    FOR_EACH_ATOM (atom, example->expected) {
        if (!atom->is_prompt && is_datum(lexicon, example, atom)) {
            return true;
        }
    }
    return false;
}

/* Then the message can only be about that number, whichever comes first. */
static bool always_expects_one_number(const Lexicon *lexicon) {
    bool has_one = true;
    FOR_EACH (const Example, example, lexicon->examples) {
        has_one &= example->numbers <= 1;
    }
    return has_one;
}

/* Either it has the expected message beside other words, or words of its own in its place. A
 * message in place of the numbers may quote some: "cannot divide 5 by 0". */
static bool may_mean(const Lexicon *lexicon, const Saying *saying, const char *expected,
                     const Transcript *transcript) {
    const bool has_data = expects_data(lexicon, transcript->example);
    return !saying->contradicts &&
           (transcript->has_right_data || !(has_data || saying->has_stray_number)) &&
           (g_str_equal(saying->known->str, expected)
                ? saying->has_foreign || !has_data || always_expects_one_number(lexicon)
                : saying->own->len > 0 && saying->known->len < strlen(expected));
}

/* Only cases that expect as many numbers are held against each other. */
static void add_verdict(GPtrArray *verdicts, const Routine *routine, Transcript *transcript,
                        bool is_given) {
    g_autofree char *expected = expected_message(routine->lexicon, transcript->example);
    if (expected == NULL) {
        return;
    }
    g_auto(Saying) saying = read_saying(routine, transcript);
    const int numbers = transcript->example->numbers;
    const bool is_needless =
        numbers > 0 && saying.known->len == 0 && messages_only_count(routine->lexicon);
    if (transcript->is_right ||
        may_mean(routine->lexicon, &saying, is_needless ? "" : expected, transcript)) {
        LIST_ADD(verdicts, Verdict, g_strdup_printf("%d %s", numbers, expected),
                 g_strdup_printf("%d %s%s", numbers, saying.known->str, saying.own->str),
                 transcript, is_given);
    }
}

bool forgive_other_messages(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    g_autoptr(GPtrArray) keys = LIST_OF(g_hash_table_unref);
    g_autoptr(GHashTable) harmless = g_hash_table_new(NULL, NULL);
    Routine routine = {lexicon, keys, harmless, 0};
    FOR_EACH (const Transcript, transcript, transcripts) {
        if (transcript_index < given && transcript->example->numbers > 0) {
            learn_routine(&routine, transcript);
        }
    }
    if (routine.right == 0 && keys->len > 0) {
        return false;
    }
    g_autoptr(GPtrArray) verdicts = LIST_OF(verdict_free);
    FOR_EACH (Transcript, transcript, transcripts) {
        add_verdict(verdicts, &routine, transcript, transcript_index < given);
    }
    bool is_doubtful = false;
    FOR_EACH (const Verdict, verdict, verdicts) {
        if (!verdict->transcript->is_right && !clashes(verdict, verdicts)) {
            verdict->transcript->is_right = true;
            /* A table with no row, under no heading, says nothing that could be false. */
            is_doubtful |= verdict->is_given && !g_str_equal(verdict->printed, "0 ");
        }
    }
    return is_doubtful;
}
