#include "judge/own_order.h"

#include "base/list.h"

/* How many answers make the run that starts at `first`, if they are those expected from `next` on
 * and no prompt; or else 0. */
static guint match_run(const WordingStudy *study, const Reading *reading, guint first,
                       const GPtrArray *expected, guint next) {
    const Printed *const *answers = (const Printed *const *)reading->answers->pdata;
    const Atom *start = &answers[first]->atom;
    if (!answers[first]->starts_run || (start->is_prompt && !start->ends_line)) {
        return 0;
    }
    guint length = 0;
    for (guint i = first; i < reading->answers->len && (i == first || !answers[i]->starts_run);
         i++, length++) {
        if (next + length == expected->len ||
            !answers_agree(study, reading, answers[i], expected->pdata[next + length])) {
            return 0;
        }
    }
    return length;
}

bool has_among_runs(const WordingStudy *study, const Reading *reading, const GPtrArray *expected) {
    enum { MOST_ANSWERS = 200 };
    bool is_used[MOST_ANSWERS] = {false};
    guint next = 0;
    for (guint longest = 1; longest > 0 && next < expected->len; next += longest) {
        guint best = 0;
        longest = 0;
        for (guint i = 0; i < MIN(reading->answers->len, MOST_ANSWERS); i++) {
            const guint length = is_used[i] ? 0 : match_run(study, reading, i, expected, next);
            best = length > longest ? i : best;
            longest = MAX(longest, length);
        }
        for (guint i = best; i < MIN(best + longest, MOST_ANSWERS); i++) {
            is_used[i] = true;
        }
    }
    bool has_other_verdict = false;
    for (guint i = 0; i < MIN(reading->answers->len, MOST_ANSWERS); i++) {
        const Printed *answer = reading->answers->pdata[i];
        has_other_verdict |= !is_used[i] && answer->is_literal && !answer->atom.is_prompt;
    }
    return next > 0 && next == expected->len && !has_other_verdict;
}

enum { MOST_REORDERED = 4 };

/* Whether each answer stands apart, under words of the program's own, and `order` has in each pair
 * of bits the place of one among those expected. */
static bool agrees_as_ordered(const WordingStudy *study, const Reading *reading,
                              const GPtrArray *expected, unsigned order) {
    unsigned seen = 0;
    guint count = 0;
    const Printed *previous = NULL;
    FOR_EACH (const Printed, answer, reading->answers) {
        if (answer->atom.is_prompt) {
            continue;
        }
        const guint place = order >> (2 * (count++ % MOST_REORDERED)) & 3;
        const bool is_labelled =
            strpbrk(answer->shape, G_CSET_a_2_z) != NULL &&
            (previous == NULL || previous->shape != answer->shape || previous->run < answer->run);
        if (!is_labelled || place >= expected->len ||
            !answers_agree(study, reading, answer, expected->pdata[place])) {
            return false;
        }
        seen |= 1U << place;
        previous = answer;
    }
    return count > 1 && count <= MOST_REORDERED && count == expected->len &&
           seen + 1 == 1U << count;
}

bool forgive_own_order(const WordingStudy *study, const GPtrArray *expected) {
    guint wrong = 0;
    for (guint i = 0; i < study->given; i++) {
        wrong += !((const Reading *)study->readings->pdata[i])->transcript->is_right;
    }
    const bool may_be = 2 * wrong > study->given && study->given > 1 &&
                        g_hash_table_size(study->lexicon->vocabulary) == 0 &&
                        !study->lexicon->ignores_words;
    for (unsigned order = 0; may_be && order < 1U << (2 * MOST_REORDERED); order++) {
        guint right = 0;
        while (right < study->given && agrees_as_ordered(study, study->readings->pdata[right],
                                                         expected->pdata[right], order)) {
            right++;
        }
        if (right == study->given) {
            FOR_EACH (const Reading, reading, study->readings) {
                reading->transcript->is_right |=
                    agrees_as_ordered(study, reading, expected->pdata[reading_index], order);
            }
            return true;
        }
    }
    return false;
}
