#include "score/score.h"

#include "base/list.h"
#include "base/text.h"
#include "score/breaches.h"

#include <math.h>

/* Past this many different typos in one answer, mending is more of a guess. */
enum { MOST_TYPOS = 3 };

typedef struct {
    const Exam *exam;
    const Record *record;
    const Overrides *overrides;
    Result *result;
    GPtrArray *charged; /* Charge: the faults that have cost points so far. */
} Sheet;

static Result *start_result(const Submission *submission) {
    Result *result = result_new();
    result->exam = g_strdup(submission->exam->name);
    result->exam_title = g_strdup(submission->exam->title);
    result->student = g_strdup(submission->student);
    result->participant = g_strdup(submission->participant);
    result->platform_prefix = g_strdup(submission->platform_prefix);
    result->out_of = submission->exam->out_of;
    remarks_extend(result->reasons, submission->reviews);
    FOR_EACH (const SourceFile, file, submission->files) {
        LIST_ADD(result->sources, SourceFile, g_strdup(file->name), g_strdup(file->origin),
                 g_strdup(file->text));
    }
    return result;
}

/* Every test passes once a slip is mended, so the failures to learn from are those without it. */
static void show_as_written(Mark *mended, Mark *written) {
    GPtrArray *passes = mended->outcomes;
    mended->outcomes = written->outcomes;
    written->outcomes = passes;
}

/* The better whole run stands; on a tie, the first. It goes to `chosen`, if there is any. */
static Mark *score_best_run(const Sheet *sheet, const Question *question,
                            const QuestionRecord *recorded, const TestRun **chosen) {
    Mark *best = mark_new();
    g_autoptr(GPtrArray) best_charges = LIST_OF(g_free);
    FOR_EACH (const TestRun, run, recorded->runs) {
        g_autoptr(Mark) mark = mark_new();
        g_autoptr(GPtrArray) charges = score_run(mark, sheet->exam, question, run, sheet->charged);
        charge_mends(mark, question, run->slips, sheet->charged);
        if (*chosen == NULL || mark->points > best->points) {
            if (*chosen != NULL && run->slips->len > 0) {
                show_as_written(mark, best);
            }
            mark_free(best);
            g_ptr_array_unref(best_charges);
            best = g_steal_pointer(&mark);
            best_charges = g_steal_pointer(&charges);
            *chosen = run;
        }
    }
    g_ptr_array_extend_and_steal(sheet->charged, g_steal_pointer(&best_charges));
    return best;
}

static void remember_mends(const Sheet *sheet, const Question *question, const GPtrArray *edits) {
    FOR_EACH (const Edit, edit, edits) {
        LIST_ADD(sheet->charged, Charge, question, NULL, edit);
    }
}

/* A slip has cost this question even where its mark as written was the better one. */
static void settle_mends(const Sheet *sheet, const Question *question,
                         const QuestionRecord *recorded, Mark *mark) {
    const guint typos = charge_mends(mark, question, recorded->typos, sheet->charged);
    if (typos > MOST_TYPOS) {
        add_remark(sheet->result->reasons, CAUSE_MANY_TYPOS, question->id, DIGITS(typos));
    }
    remember_mends(sheet, question, recorded->typos);
    FOR_EACH (const TestRun, run, recorded->runs) {
        remember_mends(sheet, question, run->slips);
    }
}

/* A question may share a function with an earlier one, and have its other names written. */
static bool awaits_shared_function(const Sheet *sheet, const Question *question) {
    FOR_EACH_TEXT (name, question->defines) {
        const QuestionRecord *owner =
            record_question(sheet->record, exam_question_defining(sheet->exam, name)->id);
        if (owner != NULL && owner->readiness == ANSWER_TODO && !g_str_equal(name, "main")) {
            return true;
        }
    }
    return false;
}

/* What the tests cannot explain goes to a person. An exam asks for that with slip_penalty. */
static bool needs_a_reader(const Question *question, const Mark *mark) {
    bool is_explained = mark->groups->len > 0;
    FOR_EACH (const GroupShare, group, mark->groups) {
        is_explained &= group->share == 1;
    }
    return question->penalties.slip != PENALTY_OFF && mark->state >= MARK_BROKEN && !is_explained &&
           mark->points < mark->out_of / 2 && mark->override_comment == NULL;
}

/* A question that is worth nothing still passes or fails. */
static MarkState state_of_tests(const Mark *mark, const Question *question) {
    bool is_unanswered = true;
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        is_unanswered &= outcome->unanswered;
    }
    bool has_passed = mark->points >= round_points(question->points);
    FOR_EACH (const GroupShare, group, mark->groups) {
        has_passed &= question->points > 0 || group->share == 1;
    }
    if (is_unanswered) {
        return MARK_TODO;
    }
    return has_passed ? MARK_PASSED : mark->points > 0 ? MARK_PARTIAL : MARK_FAILED;
}

static void note_prerequisites(const Sheet *sheet, const QuestionRecord *recorded, Mark *mark) {
    FOR_EACH (const char, id, recorded->prerequisites) {
        names_add(mark->prerequisites, id);
        add_remark(mark->notes, CAUSE_PREREQUISITE, id, exam_question(sheet->exam, id)->title);
    }
}

static void note_reviews(const Sheet *sheet, const Question *question, const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->review != NULL && *outcome->review != '\0') {
            add_remark(sheet->result->reasons, CAUSE_QUOTED, outcome->review);
        }
    }
    if (run->too_slow) {
        add_remark(sheet->result->reasons, CAUSE_TOO_SLOW, question->id);
    }
}

static Mark *score_tested(const Sheet *sheet, const Question *question) {
    static const MarkState UNTESTED[] = {
        [ANSWER_MISSING] = MARK_MISSING, [ANSWER_TODO] = MARK_TODO, [ANSWER_BROKEN] = MARK_BROKEN};
    const QuestionRecord *recorded = record_question(sheet->record, question->id);
    if (recorded == NULL) {
        return mark_new();
    }
    const TestRun *run = NULL;
    Mark *mark = score_best_run(sheet, question, recorded, &run);
    settle_mends(sheet, question, recorded, mark);
    charge_breaches(mark, question, recorded->breaches, sheet->charged);
    mark->state = recorded->readiness == ANSWER_READY ? state_of_tests(mark, question)
                                                      : UNTESTED[recorded->readiness];
    mark->with_stand_ins = run != NULL && run->with_stand_ins;
    if (mark->with_stand_ins) {
        FOR_EACH (const char, name, recorded->reaches) {
            names_add(mark->stand_ins, name);
        }
    } else if ((run != NULL || !sheet->exam->has_reference) &&
               mark->points < round_points(question->points)) {
        note_prerequisites(sheet, recorded, mark);
    }
    if (run != NULL) {
        note_reviews(sheet, question, run);
    }
    findings_extend(mark->findings, recorded->findings);
    return mark;
}

/* Gives a mark its heading, and the teacher the last word. */
static void complete(const Sheet *sheet, const Question *question, Mark *mark) {
    mark->id = g_strdup(question->id);
    mark->title = g_strdup(question->title);
    mark->file = g_strdup(question->file);
    mark->bonus = question->bonus;
    mark->is_quality = question->kind == KIND_QUALITY;
    mark->out_of = round_points(question->points);
    const Override *override =
        overrides_find(sheet->overrides, sheet->result->student, question->id);
    if (override != NULL) {
        mark->override_comment = g_strdup(override->comment);
        mark->tested_points = mark->points;
        mark->points = round_points(override->points);
    }
}

/* Quality comes last, since it depends on the share of the other points that was earned. */
static void score_questions(const Sheet *sheet) {
    double earned = 0;
    double available = 0;
    FOR_EACH (const Question, question, sheet->exam->questions) {
        const bool is_tested = question->kind != KIND_QUALITY;
        Mark *mark =
            list_add(sheet->result->marks, is_tested ? score_tested(sheet, question) : mark_new());
        if (is_tested) {
            complete(sheet, question, mark);
            if (needs_a_reader(question, mark) && !awaits_shared_function(sheet, question)) {
                add_remark(sheet->result->reasons, CAUSE_UNEXPLAINED, question->id);
            }
            earned += question->bonus ? 0 : mark->points;
            available += question->bonus ? 0 : question->points;
        }
    }
    const double progress = available > 0 ? earned / available : 1;
    FOR_EACH (const Question, question, sheet->exam->questions) {
        Mark *mark = sheet->result->marks->pdata[question_index];
        if (question->kind == KIND_QUALITY) {
            if (progress > 0 && sheet->record->style->len > 0) {
                score_quality(mark, question, sheet->record->style, progress);
            }
            mark->state = state_of_tests(mark, question);
            complete(sheet, question, mark);
        }
    }
}

static void keep_only(Result *result, const Question *only) {
    for (guint i = result->marks->len; i-- > 0;) {
        if (result->marks->pdata[i] != result_mark(result, only->id)) {
            g_ptr_array_remove_index(result->marks, i);
        }
    }
    result->out_of = only->points;
}

/* The points that style costs, before they are held to what the student has. */
static double style_penalty(const Exam *exam, const Record *record) {
    double shortfall = 0;
    FOR_EACH (const StyleCheck, check, record->style) {
        shortfall += 1 - check->share;
    }
    return exam->style_penalty * (shortfall / STYLE_CHECKS);
}

static void add_up(Result *result, double penalty) {
    double sum = 0;
    double bonus = 0;
    FOR_EACH (const Mark, mark, result->marks) {
        sum += mark->points;
        bonus += mark->bonus ? mark->points : 0;
    }
    const double capped = fmin(sum, result->out_of);
    result->penalty = round_points(fmin(capped, penalty));
    result->total = round_points(capped - result->penalty);
    result->bonus = round_points(bonus);
}

Result *score_submission(const Submission *submission, const Record *record, const Question *only,
                         const Overrides *overrides) {
    g_autoptr(GPtrArray) charged = LIST_OF(g_free);
    Result *result = start_result(submission);
    remarks_extend(result->reasons, record->reviews);
    score_questions(&(Sheet){submission->exam, record, overrides, result, charged});
    if (only != NULL) {
        keep_only(result, only);
    }
    add_up(result, only == NULL ? style_penalty(submission->exam, record) : 0);
    findings_extend(result->findings, record->findings);
    FOR_EACH (const StyleCheck, check, record->style) {
        findings_extend(result->findings, check->findings);
    }
    result->memory_checked = record->memory_checked;
    result->sandboxed = record->sandboxed;
    result->status = result->reasons->len > 0 ? STATUS_REVIEW : STATUS_OK;
    return result;
}

Result *score_unmarked(const Submission *submission, const char *cause,
                       const Overrides *overrides) {
    FOR_EACH (const Question, question, submission->exam->questions) {
        if (overrides_find(overrides, submission->student, question->id) != NULL) {
            g_autoptr(Record) nothing = record_new();
            add_remark(nothing->reviews, CAUSE_ONLY_OVERRIDES, cause);
            return score_submission(submission, nothing, NULL, overrides);
        }
    }
    Result *result = start_result(submission);
    add_remark(result->reasons, CAUSE_QUOTED, cause);
    return result;
}
