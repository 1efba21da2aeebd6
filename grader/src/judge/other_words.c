#include "judge/other_words.h"

#include "base/list.h"
#include "judge/printed_atoms.h"

void verdict_free(Verdict *verdict) {
    g_free(verdict->expected);
    g_free(verdict->printed);
    g_free(verdict);
}

bool denies_wrongly(const Lexicon *lexicon, const Example *example, const GArray *printed) {
    bool is_expected_elsewhere = false;
    FOR_EACH (const Example, other, lexicon->examples) {
        is_expected_elsewhere |= says_no(other->expected);
    }
    return is_expected_elsewhere && says_no(printed) && !says_no(example->expected);
}

bool clashes(const Verdict *verdict, const GPtrArray *verdicts) {
    FOR_EACH (const Verdict, other, verdicts) {
        if (other->is_given && g_str_equal(verdict->expected, other->expected) !=
                                   !g_strcmp0(verdict->printed, other->printed)) {
            return true;
        }
    }
    return false;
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

static bool is_consistent(const Verdict *verdict, const GPtrArray *verdicts) {
    bool has_peer = false;
    FOR_EACH (const Verdict, other, verdicts) {
        has_peer |= other->is_given && g_str_equal(verdict->expected, other->expected);
    }
    return has_peer && verdict->printed != NULL && !clashes(verdict, verdicts);
}

/* Each case expects a verdict and no data. There are several, and one comes twice or most are
 * right as they stand: or any words would do. */
static bool expects_verdicts(const GPtrArray *verdicts, guint given) {
    g_autoptr(GHashTable) different = g_hash_table_new(g_str_hash, g_str_equal);
    guint right = 0;
    for (guint i = 0; i < given; i++) {
        const Verdict *verdict = verdicts->pdata[i];
        char *expected = verdict->expected;
        right += verdict->transcript->is_right;
        if (*expected == '\0') {
            return false;
        }
        g_hash_table_add(different, expected);
    }
    return g_hash_table_size(different) > 1 &&
           (g_hash_table_size(different) < given || 2 * right > given);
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

/* Those after the first read that say something, without their prompts. The lexicon owns them. */
static GPtrArray *answer_lines(const Lexicon *lexicon, const char *text) {
    const char *first_read = strstr(text, READ_SIGN);
    g_auto(GStrv) all = g_strsplit(first_read != NULL ? first_read : text, "\n", -1);
    GPtrArray *lines = g_ptr_array_new();
    for (char **line = all; *line != NULL; line++) {
        char *read = g_strrstr(*line, READ_SIGN);
        const char *answer = g_strstrip(read != NULL ? read + strlen(READ_SIGN) : *line);
        if (*answer != '\0') {
            g_ptr_array_add(lines, g_string_chunk_insert_const(lexicon->texts, answer));
        }
    }
    return lines;
}

/* The last line, if every given case ends with it and none has it earlier; or NULL. */
static const char *find_farewell(const Lexicon *lexicon, const GPtrArray *transcripts,
                                 guint given) {
    const char *last = NULL;
    for (guint i = 0; i < given; i++) {
        g_autoptr(GPtrArray) lines =
            answer_lines(lexicon, ((const Transcript *)transcripts->pdata[i])->printed);
        last = i == 0 && lines->len > 0 ? lines->pdata[lines->len - 1] : last;
        guint place = 0;
        if (!g_ptr_array_find(lines, last, &place) || place + 1 < lines->len) {
            return NULL;
        }
    }
    return last;
}

/* Adds a Transcript and an Example for each line, if there are as many as expected, and few. */
static bool add_lines(GPtrArray *lines, GPtrArray *examples, const Lexicon *lexicon,
                      const Transcript *transcript, const char *farewell) {
    enum { MOST_LINES = 50 };
    g_autoptr(GPtrArray) printed = answer_lines(lexicon, transcript->printed);
    g_autoptr(GPtrArray) expected = answer_lines(lexicon, transcript->example->output);
    if (printed->len > expected->len) {
        g_ptr_array_remove(printed, (char *)farewell);
    }
    if (printed->len != expected->len || expected->len > MOST_LINES) {
        return false;
    }
    FOR_EACH (const char, line, expected) {
        LIST_ADD(lines, Transcript, list_add(examples, example_new(lexicon, "", line)),
                 printed->pdata[line_index], .is_right = transcript->is_right);
    }
    return true;
}

/* Each line is a verdict of its own. */
static bool forgive_each_line(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    g_autoptr(GPtrArray) examples = LIST_OF(example_free);
    g_autoptr(GPtrArray) lines = LIST_OF(g_free);
    g_autofree guint *starts = g_new0(guint, transcripts->len + 1);
    const char *farewell = find_farewell(lexicon, transcripts, given);
    FOR_EACH (const Transcript, transcript, transcripts) {
        if (!add_lines(lines, examples, lexicon, transcript, farewell) &&
            transcript_index < given) {
            return false;
        }
        starts[transcript_index + 1] = lines->len;
    }
    if (starts[given] <= given || !forgive_verdicts(lexicon, lines, starts[given])) {
        return false;
    }
    FOR_EACH (Transcript, transcript, transcripts) {
        bool is_right = starts[transcript_index] < starts[transcript_index + 1];
        for (guint i = starts[transcript_index]; i < starts[transcript_index + 1]; i++) {
            is_right &= ((const Transcript *)lines->pdata[i])->is_right;
        }
        transcript->is_right |= is_right;
    }
    return true;
}

bool forgive_other_words(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    guint right = 0;
    FOR_EACH (const Transcript, transcript, transcripts) {
        right += transcript_index < given && transcript->is_right;
    }
    return right < given && (forgive_verdicts(lexicon, transcripts, given) ||
                             forgive_each_line(lexicon, transcripts, given));
}
