#include "student/next_question.h"

#include "base/list.h"
#include "report/wording.h"
#include "student/questions.h"

typedef enum { NOT_URGENT, BONUS_TO_DO, POLISHING, TO_DO, WAITING, FAILING, BROKEN } Urgency;

/* The ids of the earlier questions that a mark waits for. They are borrowed. */
static GPtrArray *awaited_by(const Exam *exam, const Mark *mark) {
    GPtrArray *ids = g_ptr_array_new();
    FOR_EACH (const Question, earlier, exam->questions) {
        if (exam->has_reference || g_str_equal(earlier->id, mark->id)) {
            break;
        }
        if (names_have(mark->prerequisites, earlier->id)) {
            g_ptr_array_add(ids, earlier->id);
        }
    }
    return ids;
}

char *explain_wait(const Assessment *assessment, const Mark *mark) {
    g_autoptr(GPtrArray) awaited = awaited_by(assessment->work->exam, mark);
    g_autofree char *ids = in_words(awaited, "and");
    return awaited->len == 0 ? NULL : WORDS(MSG_FINISH_FIRST, ids, mark->id, DIGITS(awaited->len));
}

static Urgency urgency_of(const Exam *exam, const Mark *mark) {
    g_autoptr(GPtrArray) awaited = awaited_by(exam, mark);
    if (earned_everything(mark)) {
        return NOT_URGENT;
    }
    if (mark->is_quality) {
        return POLISHING;
    }
    if (mark->state == MARK_TODO) {
        return mark->bonus ? BONUS_TO_DO : TO_DO;
    }
    if (awaited->len > 0) {
        return WAITING;
    }
    const bool has_typo = mark->mends->len > count_slips(mark);
    return mark->state == MARK_BROKEN || has_typo ? BROKEN : FAILING;
}

const Mark *most_urgent(const Assessment *assessment) {
    const Mark *urgent = NULL;
    Urgency highest = NOT_URGENT;
    FOR_EACH (const Mark, mark, assessment->result->marks) {
        const Urgency urgency = urgency_of(assessment->work->exam, mark);
        urgent = urgency > highest ? mark : urgent;
        highest = MAX(highest, urgency);
    }
    return urgent;
}

const Question *next_question(const Assessment *assessment) {
    const Exam *exam = assessment->work->exam;
    const Mark *urgent = most_urgent(assessment);
    g_autoptr(GPtrArray) awaited = urgent != NULL ? awaited_by(exam, urgent) : NULL;
    return urgent == NULL ? NULL
                          : exam_question(exam, awaited->len > 0 ? awaited->pdata[0] : urgent->id);
}
