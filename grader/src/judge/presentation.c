#include "judge/presentation.h"

#include "base/list.h"
#include "judge/drawn_part.h"
#include "judge/line_order.h"
#include "judge/other_messages.h"
#include "judge/other_words.h"

enum { MOST_ASIDES = 8, STEM = 3 };

/* For a run that opens its line, where the words vary with the case: "# + # = #", "# / # = #". */
#define ANY_SHAPE "..."

/* Printed answers that may be none: all on the lines of one shape, or one run of them there. */
typedef struct {
    char *shape; /* The line without its answers: "sum of # and # is #"; or ANY_SHAPE. */
    int run;     /* Which # that is, from 1; or 0 for all of them. */
} Aside;

typedef struct {
    Atom atom;
    bool is_literal;
    const char *shape; /* Of its line. */
    int run;
    bool opens_line; /* Another run follows there, and it is no prompt. */
    bool is_passing; /* Its line looks like a prompt, or like debugging. */
    unsigned asides; /* A bit for each that holds it. */
} Printed;

/* One transcript, taken apart. */
typedef struct {
    Transcript *transcript;
    GArray *atoms;
    GPtrArray *answers; /* Printed */
    bool is_further;    /* Its input was made at random, and may have led to a tie. */
    bool was_reordered;
} Reading;

typedef struct {
    const Lexicon *lexicon;
    GPtrArray *readings;
    guint given;
    GPtrArray *asides;
    bool may_omit_echoes; /* Of those that are expected. */
    bool is_about_form;   /* The spaces between the answers count, and so does their padding. */
} WordingStudy;

static void reading_free(Reading *reading) {
    g_array_unref(reading->atoms);
    g_ptr_array_unref(reading->answers);
    g_free(reading);
}

static void aside_free(Aside *aside) {
    g_free(aside->shape);
    g_free(aside);
}

/* ---- Taking apart ---- */

/* Adds the answers of one line, which ends before `end`. */
static void read_line(const Lexicon *lexicon, const Reading *reading, const Atom *first,
                      const Atom *end) {
    const Example *example = reading->transcript->example;
    const guint known = reading->answers->len;
    g_autoptr(GString) shape = g_string_new(NULL);
    bool has_words = false;
    bool has_label = false;
    bool has_verdict = false;
    int runs = 0;
    for (const Atom *atom = first; atom < end; atom++) {
        const bool is_own = is_literal(lexicon, example, atom);
        has_words |= is_own && atom->kind == ATOM_WORD;
        has_label |= is_foreign(lexicon, example, atom);
        if (is_printed_answer(lexicon, example, atom)) {
            const bool starts_run = !g_str_has_suffix(shape->str, "\n");
            g_string_append(shape, starts_run ? "\n" : "");
            has_verdict |= is_own && atom->kind == ATOM_WORD;
            runs += starts_run;
            LIST_ADD(reading->answers, Printed, *atom, is_own, .run = runs);
        } else if (*atom->text != ',') {
            g_string_append_printf(shape, "%s ", atom->key);
        }
    }
    char *kept = g_string_chunk_insert_const(lexicon->texts, shape->str);

    for (guint i = known; i < reading->answers->len; i++) {
        Printed *answer = reading->answers->pdata[i];
        answer->shape = kept;
        answer->opens_line = answer->run < runs && !first->is_prompt;
        answer->is_passing = first->is_prompt ? has_words : has_label && !has_verdict;
    }
}

static void add_reading(const WordingStudy *study, Transcript *transcript) {
    Reading *reading = LIST_ADD(
        study->readings, Reading, transcript,
        cut_printed(study->lexicon, transcript->example, transcript->printed), LIST_OF(g_free),
        .is_further = !g_ptr_array_find(study->lexicon->examples, transcript->example, NULL));
    reading->was_reordered = order_by_labels(study->lexicon, transcript->example, reading->atoms);

    const Atom *first = (const Atom *)(void *)reading->atoms->data;
    FOR_EACH_ATOM (atom, reading->atoms) {
        if (is_literal(study->lexicon, transcript->example, atom)) {
            respell_atom(study->lexicon, atom);
        }
        if (atom + 1 == atom_end || atom[1].line != atom->line) {
            read_line(study->lexicon, reading, first, atom + 1);
            first = atom + 1;
        }
    }
}

/* ---- What may be left out ---- */

static bool holds(const Aside *aside, const Printed *answer) {
    return (aside->run == 0 || aside->run == answer->run) &&
           (g_str_equal(aside->shape, answer->shape) ||
            (answer->opens_line && g_str_equal(aside->shape, ANY_SHAPE)));
}

/* What is worked out and printed last is an answer, whatever its label. */
static bool is_passing_line(const WordingStudy *study, const Aside *aside) {
    for (guint i = 0; i < study->given; i++) {
        const GPtrArray *answers = ((const Reading *)study->readings->pdata[i])->answers;
        FOR_EACH (const Printed, answer, answers) {
            const bool is_last = answer_index + 1 == answers->len && !answer->atom.is_prompt;
            if (holds(aside, answer) && (!answer->is_passing || is_last)) {
                return false;
            }
        }
    }
    return true;
}

/* The Printed answers of a reading that an aside holds. */
static GPtrArray *held_by(const Aside *aside, const Reading *reading) {
    GPtrArray *held = g_ptr_array_new();
    FOR_EACH (Printed, answer, reading->answers) {
        if (holds(aside, answer)) {
            g_ptr_array_add(held, answer);
        }
    }
    return held;
}

/* Whether the nth answer that it holds is the same in every case, for a `place` of 0; or else is
 * what was typed at that place: 1 is the first, and -1 the last. */
static bool is_copy(const WordingStudy *study, const GPtrArray *all_held, guint nth, int place) {
    const Atom *source = NULL;
    FOR_EACH (const GPtrArray, held, all_held) {
        const Reading *reading = study->readings->pdata[held_index];
        const GArray *typed = reading->transcript->example->typed;
        if (nth >= held->len) {
            continue;
        }
        const Atom *atom = &((const Printed *)held->pdata[nth])->atom;
        const guint index = place > 0 ? (guint)place - 1 : typed->len + place;
        source = place == 0           ? source != NULL ? source : atom
                 : index < typed->len ? &g_array_index(typed, Atom, index)
                                      : NULL;
        if (source == NULL || !atoms_agree(study->lexicon, atom, source)) {
            return false;
        }
    }
    return true;
}

/* Whether a run with a label only repeats a constant, or the input. A constant word, which might be
 * a verdict, must be there in every case. */
static bool is_repeated_run(const WordingStudy *study, const Aside *aside) {
    enum { MOST_PLACES = 64, LAST_PLACES = 2 };
    g_autoptr(GPtrArray) all_held = LIST_OF(g_ptr_array_unref);
    guint longest = 0;
    guint cases = 0;
    bool has_verdict = false;
    for (guint i = 0; i < study->given; i++) {
        const GPtrArray *held = list_add(all_held, held_by(aside, study->readings->pdata[i]));
        longest = MAX(longest, held->len);
        cases += held->len > 0;
        FOR_EACH (const Printed, answer, held) {
            has_verdict |= answer->is_literal;
        }
    }
    bool is_repeated = !g_str_equal(aside->shape, "\n") &&
                       cases >= (has_verdict ? study->given : MIN(2, study->given));
    for (guint nth = 0; is_repeated && nth < MIN(longest, MOST_PLACES / 2); nth++) {
        is_repeated = false;
        for (int place = -LAST_PLACES; !is_repeated && place <= MOST_PLACES; place++) {
            is_repeated = is_copy(study, all_held, nth, place);
        }
    }
    return is_repeated;
}

static void consider(const WordingStudy *study, const char *shape, int run, GHashTable *tried) {
    const Aside aside = {(char *)shape, run};
    if (study->asides->len == MOST_ASIDES || g_hash_table_size(tried) > 8 * MOST_ASIDES ||
        !g_hash_table_add(tried, g_strdup_printf("%d %s", run, shape)) ||
        !(run == 0 ? is_passing_line(study, &aside) : is_repeated_run(study, &aside))) {
        return;
    }
    FOR_EACH (const Reading, reading, study->readings) {
        FOR_EACH (Printed, other, reading->answers) {
            other->asides |= (unsigned)holds(&aside, other) << study->asides->len;
        }
    }
    LIST_ADD(study->asides, Aside, g_strdup(shape), run);
}

static void find_asides(const WordingStudy *study) {
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < study->given; i++) {
        FOR_EACH (const Printed, answer, ((const Reading *)study->readings->pdata[i])->answers) {
            consider(study, answer->shape, 0, tried);
            if (answer->asides == 0 || !answer->atom.is_prompt) {
                consider(study, answer->shape, answer->run, tried);
            }
            if (answer->asides == 0 && answer->opens_line) {
                consider(study, ANY_SHAPE, answer->run, tried);
            }
        }
    }
}

/* ---- One case ---- */

static bool has_key(const Reading *reading, const char *key) {
    FOR_EACH_ATOM (atom, reading->atoms) {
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

static bool answers_agree(const WordingStudy *study, const Reading *reading, const Printed *answer,
                          const Atom *expected) {
    return answer->is_literal ? answer->atom.key == expected->key
           : study->is_about_form
               ? answer->atom.text == expected->text
               : atoms_agree(study->lexicon, &answer->atom, expected) ||
                     (reading->is_further && differ_by_rounding(&answer->atom, expected));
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
        if (atom->kind == ATOM_WORD && !atom->is_prompt && !has_key(reading, atom->key) &&
            !is_understood(lexicon, reading, atom)) {
            return false;
        }
    }
    return has_words || example->lines == 0;
}

typedef struct {
    GPtrArray *all;      /* Atom */
    GPtrArray *computed; /* Those that do not repeat the input. */
    bool has_sentence;   /* It has no other answer, and the program has said it. */
} Expectation;

static void expectation_free(Expectation *expectation) {
    g_ptr_array_unref(expectation->all);
    g_ptr_array_unref(expectation->computed);
    g_free(expectation);
}

static void add_expectation(GPtrArray *expectations, const Lexicon *lexicon,
                            const Reading *reading) {
    const Example *example = reading->transcript->example;
    Expectation *own =
        LIST_ADD(expectations, Expectation, g_ptr_array_new(), g_ptr_array_new(), false);
    int numbers = 0;
    FOR_EACH_ATOM (atom, example->expected) {
        if (is_expected_answer(lexicon, example, atom)) {
            g_ptr_array_add(own->all, atom);
            if (!atom->is_prompt &&
                (atom->kind != ATOM_NUMBER || !is_expected_echo(lexicon, numbers++))) {
                g_ptr_array_add(own->computed, atom);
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

/* A program may repeat more of its input than is expected, or
 * less; but one number in place of another is wrong. */
static bool is_right_without(const WordingStudy *study, const Reading *reading,
                             const Expectation *expected, unsigned left_out) {
    bool may_omit_echoes = study->may_omit_echoes;
    g_autoptr(GPtrArray) printed = answers_without(reading, left_out);
    FOR_EACH (const Printed, answer, reading->answers) {
        may_omit_echoes &= !(answer->asides & left_out) || answer->atom.is_prompt;
    }
    const bool picks_from_input = !study->may_omit_echoes && expected->all->len > 0 &&
                                  expected->all->len < reading->transcript->example->typed->len;
    const bool is_worded = expected->computed->len == 0 && !picks_from_input &&
                           !(study->lexicon->ignores_words && expected->all->len == 0) &&
                           !(study->lexicon->standard.comparison & COMPARE_NUMBERS_ONLY);
    return (!is_worded || expected->has_sentence) && reading->atoms->len > 0 &&
           (agree_in_order(study, reading, printed, expected->all) ||
            (may_omit_echoes && agree_in_order(study, reading, printed, expected->computed)) ||
            (!study->is_about_form && agree_but_for_gaps(printed, expected->all)));
}

/* Where other words may come before it, and the answers are so many as expected. */
static void note_wrong_answer(const WordingStudy *study, const Reading *reading,
                              const Expectation *expected, unsigned left_out) {
    g_autoptr(GPtrArray) printed = answers_without(reading, left_out);
    if (printed->len != expected->all->len ||
        !(reading->was_reordered ||
          has_foreign(study->lexicon, reading->transcript->example, reading->atoms))) {
        return;
    }
    FOR_EACH (const Printed, answer, printed) {
        const Atom *wanted = expected->all->pdata[answer_index];
        if (!answers_agree(study, reading, answer, wanted)) {
            reading->transcript->wrong_answer =
                answer->atom.kind == wanted->kind ? answer->atom.text : NULL;
            reading->transcript->right_answer = wanted->text;
            return;
        }
    }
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
            if (!g_hash_table_contains(study->lexicon->marks, atom->key)) {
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

/* The stems of the words that it adds, from the line of its first answer on. */
static GHashTable *added_words(const WordingStudy *study, const Reading *reading,
                               unsigned left_out) {
    GHashTable *stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int line = G_MAXINT;
    FOR_EACH (const Printed, answer, reading->answers) {
        line = answer->asides & left_out ? line : MIN(line, answer->atom.line);
    }
    FOR_EACH_ATOM (atom, reading->atoms) {
        if (atom->line >= line && !atom->is_prompt &&
            is_foreign(study->lexicon, reading->transcript->example, atom)) {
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

static bool words_vary(const WordingStudy *study, unsigned left_out) {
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

/* How many numbers come before a word that stands once, prompts aside; or else -1. */
static int place_of_label(const GArray *atoms, const char *key) {
    int numbers = 0;
    int place = -1;
    int count = 0;
    FOR_EACH_ATOM (atom, atoms) {
        numbers += !atom->is_prompt && atom->kind == ATOM_NUMBER;
        if (!atom->is_prompt && is_same_label(atom->key, key)) {
            place = numbers;
            count++;
        }
    }
    return count == 1 ? place : -1;
}

/* Whether the numbers are in order and their labels are not: "least 9, most 2". */
static bool swaps_labels(const Reading *reading) {
    enum { MOST_ATOMS = 200 };
    const GArray *expected = reading->transcript->example->expected;
    int passed = -1; /* The last place at which a label of an earlier number was printed. */
    int furthest = -1;
    for (guint i = 0; i < MIN(expected->len, MOST_ATOMS); i++) {
        const Atom *atom = &g_array_index(expected, Atom, i);
        passed = atom->kind == ATOM_NUMBER ? furthest : passed;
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

/* Where a negation is all that tells two verdicts apart, "Not prime, prime" gives both: each word
 * that they share comes once more than when it says yes. */
static bool gives_both_verdicts(const WordingStudy *study, const Reading *reading) {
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

/* As forgive_wording, for a program that has the expected words wherever they are answers. */
static bool forgive_around_answers(const Lexicon *lexicon, const GPtrArray *transcripts,
                                   guint given) {
    g_autoptr(GPtrArray) readings = LIST_OF(reading_free);
    g_autoptr(GPtrArray) asides = LIST_OF(aside_free);
    g_autoptr(GPtrArray) expectations = LIST_OF(expectation_free);
    WordingStudy study = {lexicon, readings, given, .asides = asides};
    FOR_EACH (Transcript, transcript, transcripts) {
        add_reading(&study, transcript);
        add_expectation(expectations, lexicon, readings->pdata[transcript_index]);
    }
    study.may_omit_echoes = computes_more_than_echoes(expectations);
    study.is_about_form = only_reshapes_input(&study, expectations);
    find_asides(&study);
    const unsigned left_out = choose_asides(&study, expectations);
    bool swaps = false;
    FOR_EACH (const Reading, reading, readings) {
        reading->transcript->is_right |=
            is_right_without(&study, reading, expectations->pdata[reading_index], left_out) &&
            keeps_layout(lexicon, reading->transcript) && !gives_both_verdicts(&study, reading);
        swaps |= reading_index < given && reading->transcript->is_right &&
                 (reading->was_reordered || swaps_labels(reading));
        if (!reading->transcript->is_right) {
            note_wrong_answer(&study, reading, expectations->pdata[reading_index], left_out);
        }
    }
    return swaps || words_vary(&study, left_out);
}

static void compare_numbers(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    Lexicon of_numbers = *lexicon;
    of_numbers.ignores_words = true;
    g_autoptr(GPtrArray) copies = LIST_OF(g_free);
    FOR_EACH (const Transcript, transcript, transcripts) {
        list_add(copies, g_memdup2(transcript, sizeof *transcript));
    }
    forgive_around_answers(&of_numbers, copies, given);
    FOR_EACH (Transcript, transcript, transcripts) {
        transcript->has_right_numbers =
            ((const Transcript *)copies->pdata[transcript_index])->is_right;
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
    compare_numbers(lexicon, transcripts, given);
    return forgive_other_messages(lexicon, transcripts, given) || is_doubtful;
}
