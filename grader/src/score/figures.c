#include "score/figures.h"

#include "base/list.h"
#include "base/text.h"

static bool is_step(const ExamResult *result, Figure figure, const Decision *decision) {
    const bool is_theirs = decision->student == NULL
                               ? !figure.is_exempt
                               : g_str_equal(decision->student, result->student) ||
                                     g_strcmp0(decision->student, figure.member) == 0;
    return decision->standing == STANDING_APPLIED && is_theirs &&
           bears_on(decision, figure.target, figure.question) &&
           (decision->kind == DECIDE_POINTS || decision->amount != 0);
}

static int usual_place(const Decision *step, const ExamResult *result) {
    const bool sets = step->kind == DECIDE_POINTS;
    return step->student == NULL                         ? (sets ? 0 : 3)
           : g_str_equal(step->student, result->student) ? 2 - sets
                                                         : 5 - sets;
}

static int compare_places(const void *a, const void *b, void *result) {
    return usual_place(*(const Decision *const *)a, result) -
           usual_place(*(const Decision *const *)b, result);
}

/* Takes out the first that waits for no other. */
static const Decision *next_step(GPtrArray *pending) {
    FOR_EACH (const Decision, step, pending) {
        bool waits = false;
        FOR_EACH (const Decision, other, pending) {
            waits |= other != step && comes_after(step, other);
        }
        if (!waits) {
            return g_ptr_array_steal_index(pending, step_index);
        }
    }
    return g_ptr_array_steal_index(pending, 0);
}

/* A comment costs once, on however many lines it stands; so does what two markers each decided. */
static bool repeats(const GPtrArray *steps, const Decision *step) {
    FOR_EACH (const Decision, earlier, steps) {
        if (step->kind == DECIDE_COMMENT
                ? g_strcmp0(step->comment, earlier->comment) == 0
                : same_matter(step, earlier) && decisions_agree(step, earlier) &&
                      !comes_after(step, earlier)) {
            return true;
        }
    }
    return false;
}

GPtrArray *steps_on(const ExamResult *result, Figure figure) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    FOR_EACH (Decision, decision, result->decisions) {
        if (is_step(result, figure, decision)) {
            g_ptr_array_add(pending, decision);
        }
    }
    g_ptr_array_sort_with_data(pending, compare_places, (void *)result);
    GPtrArray *steps = g_ptr_array_new();
    while (pending->len > 0) {
        const Decision *step = next_step(pending);
        if (step->kind == DECIDE_POINTS) {
            g_ptr_array_set_size(steps, 0);
        }
        if (!repeats(steps, step)) {
            g_ptr_array_add(steps, (void *)step);
        }
    }
    return steps;
}

const Decision *setting_among(const GPtrArray *steps) {
    const Decision *first = steps->len > 0 ? steps->pdata[0] : NULL;
    return first != NULL && first->kind == DECIDE_POINTS ? first : NULL;
}

static Message *words_of_step(const Decision *step, double before) {
    enum { LONGEST_QUOTE = 70 };
    const char *name = step->question != NULL ? "this mark" : TARGET_NAMES[step->target];
    const bool is_own = step->student != NULL;
    if (step->kind == DECIDE_COMMENT) {
        const glong length = g_utf8_strlen(step->text, (gssize)strcspn(step->text, "\n"));
        g_autofree char *start = g_utf8_substring(step->text, 0, MIN(length, LONGEST_QUOTE));
        g_autofree char *quote = g_strconcat(start, step->text[strlen(start)] ? "..." : "", NULL);
        return MESSAGE(MSG_TEACHER_SAYS, quote);
    }
    return step->kind == DECIDE_POINTS
               ? MESSAGE(is_own ? MSG_FIGURE_SET : MSG_FIGURE_SET_FOR_ALL, name,
                         format_points(step->amount).text, format_points(before).text)
               : MESSAGE(is_own ? MSG_ADJUSTED : MSG_ADJUSTED_FOR_ALL, name,
                         format_change(step->amount).text);
}

double take_steps(const GPtrArray *steps, Figure figure, double start, GPtrArray *receipt) {
    double now = start;
    FOR_EACH (const Decision, step, steps) {
        const double before = now;
        now = step->kind == DECIDE_POINTS ? step->amount : now + step->amount;
        now = round_points(CLAMP(now, 0, figure.most));
        receipt_add(receipt, figure.target >= ON_PENALTY ? before - now : now - before,
                    words_of_step(step, before));
    }
    return now;
}
