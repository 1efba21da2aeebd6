#include "judge/readings.h"

#include "base/list.h"
#include "judge/drawing.h"
#include "judge/line_order.h"
#include "judge/printed_atoms.h"

enum { MOST_ASIDES = 8 };

/* For a run that opens its line, where the words vary with the case: "# + # = #", "# / # = #". */
#define ANY_SHAPE "..."

/* For all the lines of a menu, which go or stay together. */
#define MENU_SHAPE "menu"

/* Printed answers that may be none: all on the lines of one shape, or one run of them there. */
typedef struct {
    char *shape; /* The line without its answers: "sum of # and # is #"; or ANY_SHAPE. */
    int run;     /* Which # that is, from 1; or 0 for all of them. */
} Aside;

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

/* Adds the answers of one line, which ends before `end`. If they stand alone there, they are
 * labelled by the `heading`: the last line of the program's own words that had none. */
static void read_line(const Lexicon *lexicon, const Reading *reading, const Atom *first,
                      const Atom *end, GString *heading) {
    const Example *example = reading->transcript->example;
    const guint known = reading->answers->len;
    g_autoptr(GString) shape = g_string_new(NULL);
    bool has_words = false;
    bool has_label = false;
    bool has_verdict = false;
    int runs = 0;
    bool is_bare_verdict = true;
    bool is_in_brackets = false;
    bool has_outside = false;
    for (const Atom *atom = first; atom < end; atom++) {
        const bool is_own = is_literal(lexicon, example, atom);
        has_words |= is_own && (atom->kind == ATOM_WORD || atom->is_of_menu);
        has_label |= is_foreign(lexicon, example, atom);
        is_bare_verdict &= atom->kind == ATOM_WORD && is_printed_answer(lexicon, example, atom);
        if (is_printed_answer(lexicon, example, atom)) {
            const bool starts_run = !g_str_has_suffix(shape->str, "\n");
            g_string_append(shape, starts_run ? "\n" : "");
            has_verdict |= is_own && atom->kind == ATOM_WORD;
            runs += starts_run;
            LIST_ADD(reading->answers, Printed, *atom, is_own, .run = runs, starts_run,
                     .is_remark = is_in_brackets && atom->kind == ATOM_NUMBER);
            has_outside |= !is_in_brackets;
        } else if (*atom->text != ',') {
            is_in_brackets = *atom->text == '(' || (is_in_brackets && *atom->text != ')');
            g_string_append_printf(shape, "%s ", atom->key);
        }
    }
    if (g_str_equal(shape->str, "\n")) {
        g_string_prepend(shape, heading->str);
    } else if (runs > 0 || has_words) {
        g_string_assign(heading, runs == 0 && has_label && !first->is_prompt ? shape->str : "");
    }
    char *kept = g_string_chunk_insert_const(
        lexicon->texts,
        first->is_of_menu && has_words && !is_bare_verdict ? MENU_SHAPE : shape->str);

    for (guint i = known; i < reading->answers->len; i++) {
        Printed *answer = reading->answers->pdata[i];
        answer->shape = kept;
        answer->has_company = runs > 1 && !first->is_of_menu;
        answer->opens_line = answer->run < runs && !first->is_prompt && !answer->is_literal;
        answer->is_remark &= has_outside;
        answer->is_passing =
            first->is_prompt ? has_words && !is_bare_verdict : has_label && !has_verdict;
    }
}

/* The mark of which the expected bars are made, if the program has no such mark; or NULL. */
static const char *missing_bar(const Lexicon *lexicon) {
    FOR_EACH (const Example, example, lexicon->examples) {
        FOR_EACH_ATOM (atom, example->expected) {
            if (is_of_bar(atom) && count_of(example, atom->key) > 0 &&
                !g_hash_table_contains(lexicon->literals, atom->key)) {
                if (is_picture(example->output)) {
                    return atom->key;
                }
                break;
            }
        }
    }
    return NULL;
}

static bool is_other_bar(const Lexicon *lexicon, const Atom *atom) {
    return is_of_bar(atom) && !g_hash_table_contains(lexicon->vocabulary, atom->key);
}

static void add_reading(const WordingStudy *study, Transcript *transcript, const char *bar) {
    Reading *reading = LIST_ADD(
        study->readings, Reading, transcript,
        cut_printed(study->lexicon, transcript->example, transcript->printed), LIST_OF(g_free),
        .is_further = !g_ptr_array_find(study->lexicon->examples, transcript->example, NULL));
    reading->was_reordered = order_by_labels(study->lexicon, transcript->example, reading->atoms);

    g_autoptr(GString) heading = g_string_new(NULL);
    const Atom *first = (const Atom *)(void *)reading->atoms->data;
    FOR_EACH_ATOM (atom, reading->atoms) {
        if (is_literal(study->lexicon, transcript->example, atom)) {
            respell_atom(study->lexicon, atom);
            atom->key = bar != NULL && is_other_bar(study->lexicon, atom) ? bar : atom->key;
        }
        if (is_last_on_line(reading->atoms, atom)) {
            read_line(study->lexicon, reading, first, atom + 1, heading);
            first = atom + 1;
        }
    }
}

/* ---- What may be left out ---- */

/* The list that ends a line may be empty, or have a message in its place. */
static bool holds(const Aside *aside, const Printed *answer) {
    const size_t length = strlen(aside->shape) - 1;
    const bool lacks_list = aside->run > 0 && aside->shape[length] == '\n' &&
                            strncmp(aside->shape, answer->shape, length) == 0 &&
                            strchr(answer->shape + length, '\n') == NULL;
    return (aside->run == 0 || aside->run == answer->run) &&
           (g_str_equal(aside->shape, answer->shape) || lacks_list ||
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

/* Where a repeated answer may come from: one and the same value in every case, a place in the input
 * from its start or from its end, or an earlier answer. */
typedef enum { FROM_CONSTANT, FROM_INPUT, FROM_END_OF_INPUT, FROM_ANSWERS, SOURCES } CopySource;

static const guint PLACES_IN[SOURCES] = {1, 64, 2, 8};

static const Atom *typed_at(const Reading *reading, CopySource source, guint place) {
    const GArray *typed = reading->transcript->example->typed;
    return place < typed->len
               ? &g_array_index(typed, Atom, source == FROM_INPUT ? place : typed->len - 1 - place)
               : NULL;
}

/* A number at a place before `copy`, prompts aside; or NULL. */
static const Atom *answered_at(const Reading *reading, const Printed *copy, guint place) {
    FOR_EACH (const Printed, earlier, reading->answers) {
        if (earlier == copy) {
            break;
        }
        if (!earlier->atom.is_prompt && earlier->atom.kind == ATOM_NUMBER && place-- == 0) {
            return &earlier->atom;
        }
    }
    return NULL;
}

/* Whether the nth answer that an aside holds comes from there in every case. */
static bool is_copy(const WordingStudy *study, const GPtrArray *all_held, guint nth,
                    CopySource source, guint place) {
    const Atom *original = NULL;
    FOR_EACH (const GPtrArray, held, all_held) {
        if (nth >= held->len) {
            continue;
        }
        const Reading *reading = study->readings->pdata[held_index];
        const Printed *copy = held->pdata[nth];
        original = source == FROM_ANSWERS    ? answered_at(reading, copy, place)
                   : source != FROM_CONSTANT ? typed_at(reading, source, place)
                   : original != NULL        ? original
                                             : &copy->atom;
        if (original == NULL || !atoms_agree(study->lexicon->standard, &copy->atom, original)) {
            return false;
        }
    }
    return true;
}

/* Whether it is, in every case, how many answers follow it: "Found 2 primes: 11 13". */
static bool is_tally(const WordingStudy *study, const GPtrArray *all_held) {
    bool tallies = true;
    FOR_EACH (const GPtrArray, held, all_held) {
        GPtrArray *answers = ((const Reading *)study->readings->pdata[held_index])->answers;
        FOR_EACH (const Printed, count, held) {
            guint place = 0;
            g_ptr_array_find(answers, count, &place);
            tallies &=
                held->len == 1 && g_str_equal(count->atom.text, DIGITS(answers->len - 1 - place));
        }
    }
    return tallies;
}

static bool is_any_copy(const WordingStudy *study, const GPtrArray *all_held, guint nth) {
    for (CopySource source = FROM_CONSTANT; source < SOURCES; source++) {
        for (guint place = 0; place < PLACES_IN[source]; place++) {
            if (is_copy(study, all_held, nth, source, place)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether a run with a label is only a copy, or a tally. A constant word, which might be a verdict,
 * must be there as often in every case. */
static bool is_repeated_run(const WordingStudy *study, const Aside *aside) {
    enum { LONGEST_RUN = 32 };
    g_autoptr(GPtrArray) all_held = LIST_OF(g_ptr_array_unref);
    guint longest = 0;
    guint shortest = G_MAXUINT;
    guint cases = 0;
    bool has_verdict = false;
    for (guint i = 0; i < study->given; i++) {
        const GPtrArray *held = list_add(all_held, held_by(aside, study->readings->pdata[i]));
        longest = MAX(longest, held->len);
        shortest = MIN(shortest, held->len);
        cases += held->len > 0;
        FOR_EACH (const Printed, answer, held) {
            has_verdict |= answer->is_literal;
        }
    }
    bool is_repeated = !g_str_equal(aside->shape, "\n") &&
                       (has_verdict ? shortest == longest : cases >= MIN(2, study->given));
    for (guint nth = 0; is_repeated && nth < MIN(longest, LONGEST_RUN); nth++) {
        is_repeated = is_any_copy(study, all_held, nth) || is_tally(study, all_held);
    }
    return is_repeated;
}

static bool is_remark(const WordingStudy *study, const Aside *aside) {
    bool is_always = true;
    for (guint i = 0; i < study->given; i++) {
        g_autoptr(GPtrArray) held = held_by(aside, study->readings->pdata[i]);
        FOR_EACH (const Printed, answer, held) {
            is_always &= answer->is_remark;
        }
    }
    return is_always;
}

static void consider(const WordingStudy *study, const char *shape, int run, GHashTable *tried) {
    const Aside aside = {(char *)shape, run};
    if (study->asides->len == MOST_ASIDES || g_hash_table_size(tried) > 8 * MOST_ASIDES ||
        !g_hash_table_add(tried, g_strdup_printf("%d %s", run, shape)) ||
        !(run == 0 ? is_passing_line(study, &aside)
                   : is_remark(study, &aside) || is_repeated_run(study, &aside))) {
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
            if (answer->asides == 0 || !answer->atom.is_prompt ||
                (answer->has_company && answer->atom.ends_line)) {
                consider(study, answer->shape, answer->run, tried);
            }
            if (answer->asides == 0 && answer->opens_line) {
                consider(study, ANY_SHAPE, answer->run, tried);
            }
        }
    }
}

/* "No discount" for 0.00, unless a case expects a denial: "not found" is no index 0. And the
 * reverse, beside another amount. */
static bool agree_on_nothing(const Lexicon *lexicon, const Example *example, const Atom *printed,
                             const Atom *expected) {
    if (is_zero(printed)) {
        return g_str_equal(expected->key, "no") && example->numbers > 0;
    }
    bool agree = g_str_equal(printed->key, "no") && is_zero(expected);
    FOR_EACH (const Example, other, lexicon->examples) {
        agree = agree && !says_no(other->expected);
    }
    return agree;
}

bool answers_agree(const WordingStudy *study, const Reading *reading, const Printed *answer,
                   const Atom *expected) {
    if (answer->atom.kind != expected->kind && !study->is_about_form) {
        return agree_on_nothing(study->lexicon, reading->transcript->example, &answer->atom,
                                expected);
    }
    return answer->is_literal ? answer->atom.key == expected->key
           : study->is_about_form
               ? answer->atom.text == expected->text
               : atoms_agree(study->lexicon->standard, &answer->atom, expected) ||
                     (reading->is_further && differ_by_rounding(&answer->atom, expected));
}

WordingStudy study_transcripts(const Lexicon *lexicon, const GPtrArray *transcripts, guint given) {
    const WordingStudy study = {lexicon, LIST_OF(reading_free), given,
                                .asides = LIST_OF(aside_free)};
    const char *bar = missing_bar(lexicon);
    FOR_EACH (Transcript, transcript, transcripts) {
        add_reading(&study, transcript, bar);
    }
    find_asides(&study);
    return study;
}

void wording_study_clear(WordingStudy *study) {
    g_ptr_array_unref(study->readings);
    g_ptr_array_unref(study->asides);
}
