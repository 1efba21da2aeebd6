#include "judge/other_words.h"

#include "base/list.h"

/* The words of one case, but for prompts and for those that were typed. */
typedef struct {
    char *expected;
    char *printed; /* NULL if they cannot be the expected verdict, whatever the others mean. */
    Transcript *transcript;
    bool is_given;
} Verdict;

static void verdict_free(Verdict *verdict) {
    g_free(verdict->expected);
    g_free(verdict->printed);
    g_free(verdict);
}

/* Whether it says no, where that is expected of other cases and not of this one. */
static bool denies_wrongly(const Lexicon *lexicon, const Example *example, const GArray *printed) {
    bool is_expected_elsewhere = false;
    FOR_EACH (const Example, other, lexicon->examples) {
        is_expected_elsewhere |= says_no(other->expected);
    }
    return is_expected_elsewhere && says_no(printed) && !says_no(example->expected);
}

static char *expected_words(const Example *example) {
    GString *words = g_string_new(NULL);
    FOR_EACH_ATOM (atom, example->expected) {
        if (g_hash_table_contains(example->counts, atom->key)) {
            g_string_append_printf(words, "%s ", atom->key);
        }
    }
    return g_string_free(words, FALSE);
}

/* Whether every case expects a word, so that it is no verdict. */
static bool is_shared(const Lexicon *lexicon, const Atom *atom) {
    bool is_everywhere = true;
    FOR_EACH (const Example, example, lexicon->examples) {
        is_everywhere &= count_of(example, atom->key) > 0;
    }
    return is_everywhere;
}

static char *printed_words(const Lexicon *lexicon, const Transcript *transcript) {
    const Example *example = transcript->example;
    g_autoptr(GArray) atoms = cut_printed(lexicon, example, transcript->printed);
    g_autoptr(GString) words = g_string_new(NULL);
    bool may_be_right = transcript->is_right;
    int denied_line = -1; /* "not valid" is no "valid". */
    FOR_EACH_ATOM (atom, atoms) {
        const bool is_own = is_literal(lexicon, example, atom);
        if (atom->is_prompt || atom->kind != ATOM_WORD || atom->noun != NULL ||
            (!is_own && g_hash_table_contains(example->typed_keys, atom->key))) {
            continue;
        }
        respell_atom(lexicon, atom);
        const bool is_known = g_hash_table_contains(lexicon->vocabulary, atom->key);
        const bool is_denied =
            atom->line == denied_line && !says_no(example->expected) && !is_shared(lexicon, atom);
        const bool is_expected = count_of(example, atom->key) > 0;
        may_be_right |= !is_known;
        if (is_known ? is_expected == is_denied : !is_own) {
            return NULL;
        }
        denied_line = is_negation(atom) ? atom->line : is_known && is_denied ? -1 : denied_line;
        g_string_append_printf(words, "%s ", atom->key);
    }
    return may_be_right && !denies_wrongly(lexicon, example, atoms) ? g_strdup(words->str) : NULL;
}

/* Whether a given case has its words with another verdict, or other words with the same. */
static bool clashes(const Verdict *verdict, const GPtrArray *verdicts) {
    FOR_EACH (const Verdict, other, verdicts) {
        if (other->is_given && g_str_equal(verdict->expected, other->expected) !=
                                   !g_strcmp0(verdict->printed, other->printed)) {
            return true;
        }
    }
    return false;
}

static bool is_consistent(const Verdict *verdict, const GPtrArray *verdicts) {
    bool has_peer = false;
    FOR_EACH (const Verdict, other, verdicts) {
        has_peer |= other->is_given && g_str_equal(verdict->expected, other->expected);
    }
    return has_peer && verdict->printed != NULL && !clashes(verdict, verdicts);
}

/* Each case expects a verdict and no data. There are several, and one comes twice: or any words
 * would do. */
static bool expects_verdicts(const GPtrArray *verdicts, guint given) {
    g_autoptr(GHashTable) different = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < given; i++) {
        char *expected = ((const Verdict *)verdicts->pdata[i])->expected;
        if (*expected == '\0') {
            return false;
        }
        g_hash_table_add(different, expected);
    }
    return g_hash_table_size(different) > 1 && g_hash_table_size(different) < given;
}

static bool forgive_verdicts(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    g_autoptr(GPtrArray) verdicts = LIST_OF(verdict_free);
    FOR_EACH (Transcript, transcript, transcripts) {
        LIST_ADD(verdicts, Verdict, expected_words(transcript->example),
                 printed_words(lexicon, transcript), transcript, transcript_index < given);
    }
    bool holds = expects_verdicts(verdicts, given);
    for (guint i = 0; holds && i < given; i++) {
        holds = is_consistent(verdicts->pdata[i], verdicts);
    }
    FOR_EACH (const Verdict, verdict, verdicts) {
        verdict->transcript->is_right |= holds && is_consistent(verdict, verdicts);
    }
    return holds;
}

/* ---- A case with no number, among cases with some ---- */

/* The keys that a program prints where numbers are expected. NULL if it gets all of those wrong. */
static GHashTable *usual_keys(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    guint cases = 0;
    guint right = 0;
    FOR_EACH (const Transcript, transcript, transcripts) {
        if (transcript_index < given && transcript->example->numbers > 0) {
            g_autoptr(GArray) atoms =
                cut_printed(lexicon, transcript->example, transcript->printed);
            FOR_EACH_ATOM (atom, atoms) {
                g_hash_table_add(keys, (char *)atom->key);
            }
            cases++;
            right += transcript->is_right;
        }
    }
    return right > 0 || cases == 0 ? g_steal_pointer(&keys) : NULL;
}

/* The words that are expected in this case alone; "" for a table with no row; NULL if it has data.
 */
static char *expected_message(const Lexicon *lexicon, const Example *example) {
    g_autoptr(GString) words = g_string_new(NULL);
    FOR_EACH_ATOM (atom, example->expected) {
        if (!atom->is_prompt && count_of(example, atom->key) == 0) {
            return NULL;
        }
        if (!atom->is_prompt && atom->kind == ATOM_WORD && !is_label(lexicon, atom)) {
            g_string_append_printf(words, "%s ", atom->key);
        }
    }
    return g_strdup(words->str);
}

/* Likewise for what is printed. It may quote a number among its words: "cannot divide 5 by 0". */
static char *printed_message(const Lexicon *lexicon, const Transcript *transcript,
                             GHashTable *usual) {
    const Example *example = transcript->example;
    g_autoptr(GArray) atoms = cut_printed(lexicon, example, transcript->printed);
    g_autoptr(GString) words = g_string_new(NULL);
    int line = -1;
    FOR_EACH_ATOM (atom, atoms) {
        const bool is_own = g_hash_table_contains(lexicon->literals, atom->key);
        const bool is_quoted =
            atom->line == line && (is_own || g_hash_table_contains(example->typed_keys, atom->key));
        const bool is_other_verdict = g_hash_table_contains(lexicon->vocabulary, atom->key) &&
                                      count_of(example, atom->key) == 0 && !is_label(lexicon, atom);
        if (atom->is_prompt) {
            continue;
        }
        if (atom->kind == ATOM_NUMBER ? !is_quoted
                                      : !is_own || (atom->kind == ATOM_WORD && is_other_verdict)) {
            return NULL;
        }
        if (atom->kind == ATOM_WORD && !g_hash_table_contains(usual, atom->key)) {
            g_string_append_printf(words, "%s ", atom->key);
            line = atom->line;
        }
    }
    return g_strdup(words->str);
}

/* An error message in other words, or an empty table under another heading. */
static bool forgive_messages(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    g_autoptr(GHashTable) usual = usual_keys(lexicon, transcripts, given);
    g_autoptr(GPtrArray) messages = LIST_OF(verdict_free);
    bool is_doubtful = false;
    for (guint i = 0; usual != NULL && i < transcripts->len; i++) {
        Transcript *transcript = transcripts->pdata[i];
        char *expected = expected_message(lexicon, transcript->example);
        if (expected != NULL) {
            LIST_ADD(messages, Verdict, expected, printed_message(lexicon, transcript, usual),
                     transcript, i < given);
        }
    }
    FOR_EACH (const Verdict, message, messages) {
        const bool is_empty = *message->expected == '\0';
        if (!message->transcript->is_right && message->printed != NULL &&
            (is_empty || (*message->printed != '\0' && !clashes(message, messages)))) {
            message->transcript->is_right = true;
            is_doubtful |= message->is_given && *message->printed != '\0';
        }
    }
    return is_doubtful;
}

bool forgive_other_words(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    bool has_wrong_message = false;
    guint right = 0;
    FOR_EACH (const Transcript, transcript, transcripts) {
        right += transcript_index < given && transcript->is_right;
        has_wrong_message |= !transcript->is_right && transcript->example->numbers == 0;
    }
    return lexicon->has_numbers ? has_wrong_message && forgive_messages(lexicon, transcripts, given)
                                : right < given && forgive_verdicts(lexicon, transcripts, given);
}
