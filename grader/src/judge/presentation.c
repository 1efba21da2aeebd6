#include "judge/presentation.h"

#include "base/list.h"
#include "judge/drawn_part.h"
#include "judge/echoes.h"
#include "judge/false_words.h"
#include "judge/other_messages.h"
#include "judge/other_words.h"
#include "judge/own_order.h"

/* ---- One case ---- */

static bool has_key(const GArray *atoms, const char *key) {
    FOR_EACH_ATOM (atom, atoms) {
        if (atom->key == key) {
            return true;
        }
    }
    return false;
}

/* Whether a word that was left out is implied by one that was printed, with none in its place. */
static bool is_understood(const Lexicon *lexicon, const Reading *reading, const Atom *word) {
    const Example *example = reading->transcript->example;
    int line = -1;
    FOR_EACH_ATOM (atom, reading->atoms) {
        if (line < 0 && atom->kind == ATOM_WORD && is_literal(lexicon, example, atom) &&
            !atom->is_prompt && goes_with(lexicon, example, word, atom->key)) {
            line = atom->line;
        }
    }
    FOR_EACH_ATOM (atom, reading->atoms) {
        line = atom->line == line && is_foreign(lexicon, example, atom) ? -1 : line;
    }
    return line >= 0;
}

static bool agree_in_order(const WordingStudy *study, const Reading *reading,
                           const GPtrArray *printed, const GPtrArray *expected) {
    guint next = 0;
    FOR_EACH (const Atom, wanted, expected) {
        if (next < printed->len && answers_agree(study, reading, printed->pdata[next], wanted)) {
            next++;
        } else if (wanted->kind != ATOM_WORD || !is_understood(study->lexicon, reading, wanted)) {
            return false;
        }
    }
    return next == printed->len;
}

/* Whether one side has no space where the other has: 654 for 6 5 4, but never 11 1 for 1 11. A word
 * is parted into all its letters, or not at all: "h llo" is no "hllo". */
static bool agree_but_for_gaps(const GPtrArray *printed, const GPtrArray *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new(NULL);
    bool has_word = false;
    FOR_EACH (const Printed, answer, printed) {
        has_word |= answer->atom.kind == ATOM_WORD && g_utf8_strlen(answer->atom.text, -1) > 1;
        const bool is_sign = g_str_equal(answer->atom.text, "-"); /* As in 2-3, for 2 -3. */
        g_string_append_printf(found, is_sign ? "%s" : "%s ", answer->atom.text);
    }
    FOR_EACH (const Atom, atom, expected) {
        g_string_append_printf(wanted, "%s ", atom->text);
    }
    const char *joined = found->len < wanted->len ? found->str : wanted->str;
    for (const char *apart = found->len < wanted->len ? wanted->str : found->str; *apart; apart++) {
        if (*apart != *joined && *apart != ' ') {
            return false;
        }
        joined += *apart == *joined;
    }
    return *joined == '\0' && !(has_word && found->len > wanted->len);
}

/* An output with no other answer is its own: "Hello, world". */
static bool says_fixed_words(const Lexicon *lexicon, const Reading *reading) {
    const Example *example = reading->transcript->example;
    bool has_words = false;
    FOR_EACH_ATOM (atom, example->expected) {
        has_words |= atom->kind == ATOM_WORD;
        if (atom->kind == ATOM_WORD && !atom->is_prompt && !has_key(reading->atoms, atom->key) &&
            !is_understood(lexicon, reading, atom)) {
            return false;
        }
    }
    return has_words || example->lines == 0;
}

typedef struct {
    GPtrArray *all;         /* Atom */
    GPtrArray *beside_menu; /* Those that are not of one. */
    GPtrArray *computed;    /* Those that do not repeat the input. */
    GPtrArray *echoes;      /* Those that do, outside prompts. */
    bool has_sentence;      /* It has no other answer, and the program has said it. */
} Expectation;

static void expectation_free(Expectation *expectation) {
    g_ptr_array_unref(expectation->all);
    g_ptr_array_unref(expectation->beside_menu);
    g_ptr_array_unref(expectation->computed);
    g_ptr_array_unref(expectation->echoes);
    g_free(expectation);
}

static void add_expectation(GPtrArray *expectations, const Lexicon *lexicon,
                            const Reading *reading) {
    const Example *example = reading->transcript->example;
    Expectation *own = LIST_ADD(expectations, Expectation, g_ptr_array_new(), g_ptr_array_new(),
                                g_ptr_array_new(), g_ptr_array_new(), false);
    int numbers = 0;
    FOR_EACH_ATOM (atom, example->expected) {
        if (is_expected_answer(lexicon, example, atom)) {
            g_ptr_array_add(own->all, atom);
            if (!atom->is_of_menu) {
                g_ptr_array_add(own->beside_menu, atom);
            }
            if (!atom->is_prompt) {
                const bool is_echo =
                    atom->kind == ATOM_NUMBER && is_expected_echo(lexicon, numbers++);
                g_ptr_array_add(is_echo ? own->echoes : own->computed, atom);
            }
        }
    }
    own->has_sentence = own->computed->len == 0 && says_fixed_words(lexicon, reading);
}

/* The Printed answers that none of some asides holds. `left_out` has a bit for each. */
static GPtrArray *answers_without(const Reading *reading, unsigned left_out) {
    GPtrArray *kept = g_ptr_array_new();
    FOR_EACH (Printed, answer, reading->answers) {
        if (!(answer->asides & left_out)) {
            g_ptr_array_add(kept, answer);
        }
    }
    return kept;
}

static void add_to_bars(GString *bars, const Atom *atom, int *line) {
    if (is_of_bar(atom)) {
        g_string_append(bars, atom->line == *line ? "*" : "\n*");
        *line = atom->line;
    }
}

/* Under other labels, only the rows tell one bar from the next. */
static bool keeps_bars(const GPtrArray *printed, const GPtrArray *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new(NULL);
    int lines[] = {-1, -1};
    FOR_EACH (const Printed, answer, printed) {
        add_to_bars(found, &answer->atom, &lines[0]);
    }
    FOR_EACH (const Atom, atom, expected) {
        add_to_bars(wanted, atom, &lines[1]);
    }
    const bool has_bar = wanted->len > 0 && (strstr(wanted->str, "**") || strstr(found->str, "**"));
    return !has_bar || g_string_equal(found, wanted);
}

/* A read parts two numbers, but leaves no gap between them on the screen. */
static bool joins_numbers(const char *printed) {
    return g_regex_match_simple("[0-9](" READ_SIGN ")+[0-9]", printed, G_REGEX_RAW, 0);
}

/* A program may repeat more of its input than is expected, or less, or elsewhere; but one number in
 * place of another is wrong. */
static bool is_right_without(const WordingStudy *study, const Reading *reading,
                             const Expectation *expected, unsigned left_out) {
    g_autoptr(GPtrArray) printed = answers_without(reading, left_out);
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    FOR_EACH (Printed, answer, reading->answers) {
        if (answer->asides & left_out && !answer->atom.is_prompt) {
            g_ptr_array_add(moved, answer);
        }
    }
    const bool may_omit_echoes =
        study->may_omit_echoes &&
        (moved->len == 0 || agree_in_order(study, reading, moved, expected->echoes));
    const bool picks_from_input = !study->may_omit_echoes && expected->all->len > 0 &&
                                  expected->all->len < reading->transcript->example->typed->len;
    const bool is_worded = expected->computed->len == 0 && !picks_from_input &&
                           !(study->lexicon->ignores_words && expected->all->len == 0) &&
                           !(study->lexicon->standard.comparison & COMPARE_NUMBERS_ONLY);
    return (!is_worded || expected->has_sentence) && reading->atoms->len > 0 &&
           keeps_bars(printed, expected->all) &&
           (agree_in_order(study, reading, printed, expected->all) ||
            (expected->beside_menu->len < expected->all->len &&
             agree_in_order(study, reading, printed, expected->beside_menu)) ||
            (may_omit_echoes && agree_in_order(study, reading, printed, expected->computed)) ||
            (!study->is_about_form && agree_but_for_gaps(printed, expected->all)));
}

/* Whether it has a foreign word that is not even in a prompt of the reference. */
static bool has_own_word(const Lexicon *lexicon, const Reading *reading, bool counts_prompts) {
    const Example *example = reading->transcript->example;
    FOR_EACH_ATOM (atom, reading->atoms) {
        if ((counts_prompts || !atom->is_prompt) && is_foreign(lexicon, example, atom) &&
            !has_key(example->expected, atom->key)) {
            return true;
        }
    }
    return false;
}

/* Where other words may come before it, and the answers are so many as expected. */
static void note_wrong_answer(const WordingStudy *study, const Reading *reading,
                              const Expectation *expected, unsigned left_out) {
    g_autoptr(GPtrArray) printed = answers_without(reading, left_out);
    if (printed->len != expected->all->len ||
        !(reading->was_reordered || has_own_word(study->lexicon, reading, true))) {
        return;
    }
    FOR_EACH (const Printed, answer, printed) {
        const Atom *wanted = expected->all->pdata[answer_index];
        if (!answers_agree(study, reading, answer, wanted)) {
            const bool may_be_synonym =
                wanted->kind == ATOM_WORD &&
                ((is_negation(&answer->atom) && is_negation(wanted)) ||
                 count_of(reading->transcript->example, answer->atom.key) > 0);
            reading->transcript->wrong_answer =
                answer->atom.kind == wanted->kind && !may_be_synonym && answer->asides == 0
                    ? answer->atom.text
                    : NULL;
            reading->transcript->right_answer = wanted->text;
            return;
        }
    }
}

static void note_all_answers(const WordingStudy *study, const Reading *reading,
                             const Expectation *expected) {
    const bool has_label = has_own_word(study->lexicon, reading, false);
    reading->transcript->has_all_answers = has_label && !reading->is_further &&
                                           (has_among_runs(study, reading, expected->all) ||
                                            has_among_runs(study, reading, expected->computed));
}

/* ---- All the cases ---- */

/* If the echoes were all that told the cases apart, they would be the answers. */
static bool computes_more_than_echoes(const GPtrArray *expectations) {
    FOR_EACH (const Expectation, expectation, expectations) {
        if (expectation->computed->len > 0) {
            return true;
        }
    }
    return expectations->len == 1;
}

/* The fewest asides without which most cases are right. But none, if some case is right only with
 * another choice: then the answer is now here and now there. */
static unsigned choose_asides(const WordingStudy *study, const GPtrArray *expectations) {
    g_autofree bool *ever = g_new0(bool, study->given);
    unsigned best = 0;
    guint most = 0;
    for (unsigned choice = 0; choice < 1U << study->asides->len && most < study->given; choice++) {
        guint right = 0;
        for (guint i = 0; i < study->given; i++) {
            const Reading *reading = study->readings->pdata[i];
            const bool is_right = is_right_without(study, reading, expectations->pdata[i], choice);
            right += is_right;
            ever[i] |= is_right;
        }
        best = right > most ? choice : best;
        most = MAX(most, right);
    }
    guint possible = 0;
    for (guint i = 0; i < study->given; i++) {
        possible += ever[i];
    }
    return possible == most ? best : 0;
}

/* Whether a copy of the input would pass for the answer in every case. Then the task is to part
 * digits, to join words or to take zeros away. */
static bool only_reshapes_input(const WordingStudy *study, const GPtrArray *expectations) {
    for (guint i = 0; i < study->given; i++) {
        const Reading *reading = study->readings->pdata[i];
        const GPtrArray *expected = ((const Expectation *)expectations->pdata[i])->all;
        g_autoptr(GPtrArray) copy = LIST_OF(g_free);
        FOR_EACH_ATOM (atom, reading->transcript->example->typed) {
            if (!g_hash_table_contains(study->lexicon->scaffolding, atom->key)) {
                LIST_ADD(copy, Printed, .atom = *atom);
            }
        }
        if (!agree_in_order(study, reading, copy, expected) &&
            !agree_but_for_gaps(copy, expected)) {
            return false;
        }
    }
    return true;
}

static bool expects_zero(const Expectation *expected) {
    FOR_EACH (const Atom, atom, expected->all) {
        if (is_zero(atom)) {
            return true;
        }
    }
    return false;
}

/* Whether there are given cases that expect no zero, and none of them prints this. */
static bool comes_only_with_zero(const WordingStudy *study, const GPtrArray *expectations,
                                 const Atom *word) {
    bool has_other = false;
    bool is_printed = false;
    for (guint i = 0; i < study->given; i++) {
        const bool has_zero = expects_zero(expectations->pdata[i]);
        has_other |= !has_zero;
        is_printed |=
            !has_zero && has_key(((const Reading *)study->readings->pdata[i])->atoms, word->key);
    }
    return has_other && !is_printed;
}

static bool lacks_one_zero(const WordingStudy *study, const Reading *reading,
                           const GPtrArray *printed, GPtrArray *expected) {
    guint place = 0;
    while (place < MIN(printed->len, expected->len) &&
           answers_agree(study, reading, printed->pdata[place], expected->pdata[place])) {
        place++;
    }
    g_autoptr(GPtrArray) others = g_ptr_array_copy(expected, NULL, NULL);
    return place < others->len && is_zero(g_ptr_array_remove_index(others, place)) &&
           agree_in_order(study, reading, printed, others);
}

/* "Free parking" for "Fee: 0.00". What the message means is for a reader to say, and so is the
 * "never" or the "30 minutes" that it spells out. */
static bool says_zero_in_words(const WordingStudy *study, const GPtrArray *expectations,
                               guint index, unsigned left_out) {
    const Reading *reading = study->readings->pdata[index];
    const Expectation *expected = expectations->pdata[index];
    if (!expects_zero(expected)) {
        return false;
    }
    const Atom *word = NULL;
    FOR_EACH_ATOM (atom, reading->atoms) {
        if (word == NULL && !atom->is_prompt &&
            is_foreign(study->lexicon, reading->transcript->example, atom) &&
            comes_only_with_zero(study, expectations, atom)) {
            word = atom;
        }
    }
    if (word == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) kept = answers_without(reading, left_out);
    g_autoptr(GPtrArray) printed = g_ptr_array_new();
    FOR_EACH (Printed, answer, kept) {
        const char *key = answer->atom.key;
        if (answer->atom.line != word->line ||
            !g_hash_table_contains(study->lexicon->literals, key) ||
            g_hash_table_contains(study->lexicon->vocabulary, key)) {
            g_ptr_array_add(printed, answer);
        }
    }
    return lacks_one_zero(study, reading, printed, expected->all);
}

/* As forgive_wording, for a program that has the expected words wherever they are answers. */
static bool forgive_around_answers(const Lexicon *lexicon, const GPtrArray *transcripts,
                                   guint given) {
    g_auto(WordingStudy) study = study_transcripts(lexicon, transcripts, given);
    g_autoptr(GPtrArray) expectations = LIST_OF(expectation_free);
    FOR_EACH (const Reading, reading, study.readings) {
        add_expectation(expectations, lexicon, reading);
    }
    study.may_omit_echoes = computes_more_than_echoes(expectations);
    study.is_about_form = only_reshapes_input(&study, expectations);
    const unsigned left_out = choose_asides(&study, expectations);
    bool swaps = false;
    g_autoptr(GPtrArray) expected = g_ptr_array_new();
    FOR_EACH (const Reading, reading, study.readings) {
        g_ptr_array_add(expected, ((Expectation *)expectations->pdata[reading_index])->all);
        reading->transcript->is_right |=
            is_right_without(&study, reading, expectations->pdata[reading_index], left_out) &&
            keeps_layout(lexicon, reading->transcript) && !gives_both_verdicts(&study, reading) &&
            !(study.is_about_form && joins_numbers(reading->transcript->printed));
        swaps |= reading_index < given && reading->transcript->is_right &&
                 (reading->was_reordered || swaps_labels(reading) ||
                  answers_in_remark(reading, left_out) || denies_otherwise(reading) ||
                  keeps_zeros(reading));
        if (!reading->transcript->is_right &&
            says_zero_in_words(&study, expectations, reading_index, left_out)) {
            reading->transcript->is_right = true;
            swaps |= reading_index < given;
        }
        if (!reading->transcript->is_right) {
            note_wrong_answer(&study, reading, expectations->pdata[reading_index], left_out);
            note_all_answers(&study, reading, expectations->pdata[reading_index]);
        }
    }
    return forgive_own_order(&study, expected) || swaps || words_vary(&study, left_out);
}

static void compare_data(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    Lexicon of_data = *lexicon;
    of_data.ignores_words = true;
    g_autoptr(GPtrArray) copies = LIST_OF(g_free);
    FOR_EACH (const Transcript, transcript, transcripts) {
        list_add(copies, g_memdup2(transcript, sizeof *transcript));
    }
    forgive_around_answers(&of_data, copies, given);
    FOR_EACH (Transcript, transcript, transcripts) {
        const Transcript *copy = copies->pdata[transcript_index];
        transcript->has_right_data = copy->is_right;
        if (copy->wrong_answer != NULL) {
            transcript->wrong_answer = copy->wrong_answer;
            transcript->right_answer = copy->right_answer;
        }
    }
}

bool forgive_wording(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    if (is_drawing(lexicon)) {
        FOR_EACH (Transcript, transcript, transcripts) {
            transcript->is_right |= is_right_drawing(lexicon, transcript);
        }
        return false;
    }
    const bool is_doubtful = forgive_around_answers(lexicon, transcripts, given);
    if (!lexicon->has_numbers) {
        return forgive_other_words(lexicon, transcripts, given) || is_doubtful;
    }
    bool has_failure = false;
    FOR_EACH (const Transcript, transcript, transcripts) {
        has_failure |= !transcript->is_right;
    }
    if (!has_failure) {
        return is_doubtful;
    }
    compare_data(lexicon, transcripts, given);
    return forgive_other_messages(lexicon, transcripts, given) || is_doubtful;
}
