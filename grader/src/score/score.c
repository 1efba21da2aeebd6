#include "score/score.h"

#include "base/list.h"
#include "base/text.h"
#include "model/finding.h"
#include "model/record.h"
#include "model/result.h"
#include "score/decided.h"
#include "score/points.h"

#include <math.h>

/* ---- Places of reviews ----
 *
 * Where a reason for a review leads: to which question, and to which line. */

/* The question that a reason names, by its id or by something that it defines. */
static const Question *question_named(const Exam *exam, const Message *reason) {
    FOR_EACH_TEXT (particular, reason->arguments) {
        const Question *question = exam_question(exam, particular);
        question = question != NULL ? question : exam_question_defining(exam, particular);
        if (question != NULL) {
            return question;
        }
    }
    return NULL;
}

static const char *file_named(const ExamResult *result, const Message *reason) {
    FOR_EACH (const SourceFile, file, result->sources) {
        if (reason->file != NULL ? g_str_equal(reason->file, file->name)
                                 : list_contains(reason->arguments, file->name)) {
            return file->name;
        }
    }
    return NULL;
}

static bool says_the_same(const Finding *finding, const Message *reason) {
    return finding->what->id == reason->id &&
           g_strv_equal((const char *const *)finding->what->arguments,
                        (const char *const *)reason->arguments);
}

/* The line of the first finding in a file that says the same. */
static int first_line(const GPtrArray *findings, const char *file, const Message *reason) {
    FOR_EACH (const Finding, finding, findings) {
        if (finding->line > 0 && g_strcmp0(finding->file, file) == 0 &&
            says_the_same(finding, reason)) {
            return finding->line;
        }
    }
    return 0;
}

/* The place that has cost most so far. */
typedef struct {
    const char *file;
    int line;
    double cost;
} Dearest;

static void weigh_place(Dearest *dearest, const char *file, int line, double cost) {
    if (line > 0 && cost > dearest->cost && g_strcmp0(file, dearest->file) == 0) {
        *dearest = (Dearest){dearest->file, line, cost};
    }
}

/* `lost` is what failed tests cost, which is laid on the first finding that may explain them. */
static void weigh_findings(Dearest *dearest, const Mark *mark, const GPtrArray *findings,
                           double lost) {
    FOR_EACH (const Finding, finding, findings) {
        weigh_place(dearest, finding->file, finding->line,
                    finding->kind == FINDING_LEAK     ? mark->leak_penalty
                    : finding->kind == FINDING_RULE   ? mark->rule_penalty
                    : finding->kind == FINDING_MEMORY ? MAX(lost, mark->memory_penalty)
                                                      : lost);
    }
}

/* The line of the fault that cost an answer most; or 0 if no line is known to explain that. */
static int dearest_line(const Mark *mark, const char *file) {
    double lost = mark->out_of - mark->points - mark->leak_penalty - mark->memory_penalty -
                  mark->wording_penalty - mark->rule_penalty;
    FOR_EACH (const Mend, mend, mark->mends) {
        lost -= mend_counts(mend) ? mend->cost : 0;
    }
    Dearest dearest = {file, 0, -1};
    FOR_EACH (const Mend, mend, mark->mends) {
        weigh_place(&dearest, mend->file, mend->line, mend_counts(mend) ? mend->cost : lost);
    }
    weigh_findings(&dearest, mark, mark->findings, lost);
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        weigh_findings(&dearest, mark, outcome->findings, lost);
    }
    return dearest.cost >= lost ? dearest.line : 0;
}

static void place_item(const ExamResult *result, const Exam *exam, ReviewItem *item) {
    const Question *question = item->origin == ITEM_OF_MARKING && item->question == NULL
                                   ? question_named(exam, item->reason)
                                   : NULL;
    if (question != NULL) {
        item->question = g_strdup(question->id);
    }
    const Mark *mark = result_mark(result, item->question);
    const char *file = file_named(result, item->reason);
    item->file = g_strdup(file == NULL && mark != NULL && item->reason->file == NULL &&
                                  result_source(result, mark->file) != NULL
                              ? mark->file
                              : file);
    item->line = first_line(result->findings, item->file, item->reason);
    if (item->line == 0 && mark != NULL) {
        item->line = dearest_line(mark, item->file);
    }
    if (item->line == 0 && mark != NULL) {
        item->line =
            result_line_defining(result, item->file, exam_question(exam, mark->id)->defines);
    }
}

/* Gives each item of a scored result its question, file and line, as far as they can be told. */
static void place_items(ExamResult *result, const Exam *exam) {
    FOR_EACH (ReviewItem, item, result->items) {
        place_item(result, exam, item);
    }
}

/* ---- Scoring ---- */

/* Past this many different typos in one answer, mending is more of a guess. */
enum { MOST_TYPOS = 3 };

typedef struct {
    const Exam *exam;
    const Record *record;
    ExamResult *result;
    GPtrArray *charged; /* Charge: the faults that have cost points so far. */
} ScoreSheet;

/* What the class list and the worksheet give is made again on each run, even with --add. */
static ItemOrigin origin_of(const Message *review) {
    switch (review->id) {
    case MSG_NOT_LISTED:
    case MSG_MAY_BE_LISTED:
    case MSG_MAY_NOT_BE_ABSENT:
    case MSG_GROUP_SPLIT:
    case MSG_GROUP_OR_SECTION:
    case MSG_EXTENSIONS_DIFFER:
    case MSG_GROUPS_DIFFER:
    case MSG_DRAFT:
    case MSG_HANDED_IN_AGAIN:
        return ITEM_OF_ATTENDANCE;
    default:
        return ITEM_OF_INTAKE;
    }
}

static ExamResult *start_result(const Submission *submission) {
    ExamResult *result = result_new();
    result->exam = g_strdup(submission->exam->name);
    result->exam_title = g_strdup(submission->exam->title);
    result->student = g_strdup(submission->student);
    result->participant = g_strdup(submission->participant);
    result->platform_prefix = g_strdup(submission->platform_prefix);
    result->out_of = submission->exam->out_of;
    hand_in_free(result->hand_in);
    result->hand_in = hand_in_copy(submission->hand_in);
    result->work = fingerprint_of_work(submission->files);
    FOR_EACH (const Message, review, submission->reviews) {
        result_add_item(result, review, origin_of(review), NULL);
    }
    FOR_EACH (const SourceFile, file, submission->files) {
        LIST_ADD(result->sources, SourceFile, g_strdup(file->name), g_strdup(file->origin),
                 g_strdup(file->text));
    }
    return result;
}

/* Takes over `reason`. */
static void ask_for_review(const ScoreSheet *sheet, const Question *question, Message *reason) {
    result_add_item(sheet->result, reason, ITEM_OF_MARKING, question->id);
    message_unref(reason);
}

/* A run, with what it earns. */
typedef struct {
    const TestRun *run;
    Mark *mark;
    GPtrArray *charges;
} ScoredRun;

static void scored_run_free(ScoredRun *scored) {
    g_clear_pointer(&scored->mark, mark_free);
    g_clear_pointer(&scored->charges, g_ptr_array_unref);
    g_free(scored);
}

static bool is_counted(const TestRun *run) {
    return !run->is_offered;
}

static bool is_unmended(const TestRun *run) {
    return run->slips->len == 0;
}

static bool has_slip(const TestRun *run) {
    return !is_unmended(run) &&
           ((const Edit *)run->slips->pdata[run->slips->len - 1])->kind == EDIT_SLIP;
}

static bool has_sure_slip(const TestRun *run) {
    return has_slip(run) && is_counted(run);
}

static bool is_offered(const TestRun *run) {
    return run->is_offered;
}

/* Of those that qualify, the one that earns most; on a tie, the first. Or NULL. */
static ScoredRun *best_of(const GPtrArray *all, bool (*qualifies)(const TestRun *run)) {
    ScoredRun *best = NULL;
    FOR_EACH (ScoredRun, scored, all) {
        if (qualifies(scored->run) && (best == NULL || scored->mark->points > best->mark->points)) {
            best = scored;
        }
    }
    return best;
}

/* The failures to learn from are those without the mends. */
static void show_as_written(Mark *mended, Mark *written) {
    FOR_EACH (Mend, slip, mended->mends) {
        slip->unmended = written->points;
    }
    GPtrArray *passes = mended->outcomes;
    mended->outcomes = written->outcomes;
    written->outcomes = passes;
}

/* Shows the slips of a run that does not count: it earns less, or lacks evidence. */
static void show_slips(Mark *mark, const ScoredRun *scored) {
    while (scored->mark->mends->len > 0) {
        Mend *slip = list_add(mark->mends, g_ptr_array_steal_index(scored->mark->mends, 0));
        slip->is_offered = scored->run->is_offered;
        slip->is_unused = !slip->is_offered;
        slip->cost = slip->is_offered ? slip->cost : 0;
        slip->mended = slip->is_offered ? scored->mark->points : 0;
        slip->unmended = mark->points;
    }
}

/* The better whole run stands. It goes to `chosen`, if there is any. */
static Mark *score_best_run(const ScoreSheet *sheet, const Question *question,
                            const QuestionRecord *recorded, const TestRun **chosen) {
    g_autoptr(GPtrArray) all = LIST_OF(scored_run_free);
    FOR_EACH (const TestRun, run, recorded->runs) {
        Mark *mark = mark_new();
        LIST_ADD(all, ScoredRun, run, mark,
                 score_run(mark, sheet->exam, question, run, sheet->charged));
        charge_mends(mark, question, run->slips, sheet->charged);
        FOR_EACH (Mend, mend, mark->mends) {
            mend->is_partial = mend->is_slip &&
                               (count_passes(run) < run->outcomes->len || mark->memory_penalty > 0);
        }
    }
    ScoredRun *best = best_of(all, is_counted);
    if (best == NULL) {
        return mark_new();
    }
    const ScoredRun *written = best_of(all, is_unmended);
    const ScoredRun *offered = best_of(all, is_offered);
    const ScoredRun *found = best_of(all, has_sure_slip);
    if (written != NULL && best != written) {
        show_as_written(best->mark, written->mark);
    } else if (offered != NULL && offered->mark->points > best->mark->points) {
        show_slips(best->mark, offered);
        ask_for_review(sheet, question, MESSAGE(MSG_MEND_OFFERED, question->id));
    } else if (found != NULL && found != best) {
        show_slips(best->mark, found);
    }
    *chosen = best->run;
    g_ptr_array_extend_and_steal(sheet->charged, g_steal_pointer(&best->charges));
    return g_steal_pointer(&best->mark);
}

static void remember_mends(const ScoreSheet *sheet, const Question *question,
                           const GPtrArray *edits) {
    FOR_EACH (const Edit, edit, edits) {
        LIST_ADD(sheet->charged, Charge, question, .mend = edit);
    }
}

/* A slip has cost this question even where its mark as written was the better one. */
static void settle_mends(const ScoreSheet *sheet, const Question *question,
                         const QuestionRecord *recorded, Mark *mark) {
    const guint typos = charge_mends(mark, question, recorded->typos, sheet->charged);
    if (typos > MOST_TYPOS) {
        ask_for_review(sheet, question, MESSAGE(MSG_MANY_TYPOS, question->id, DIGITS(typos)));
    }
    remember_mends(sheet, question, recorded->typos);
    FOR_EACH (const TestRun, run, recorded->runs) {
        if (!run->is_offered) {
            remember_mends(sheet, question, run->slips);
        }
    }
}

/* A question may share a function with an earlier one, and have its other names written. */
static bool awaits_shared_function(const ScoreSheet *sheet, const Question *question) {
    FOR_EACH_TEXT (name, question->defines) {
        const QuestionRecord *owner =
            record_question(sheet->record, exam_question_defining(sheet->exam, name)->id);
        if (owner != NULL && owner->readiness == ANSWER_TODO && !g_str_equal(name, "main")) {
            return true;
        }
    }
    return false;
}

static bool is_attempted(const ScoreSheet *sheet, const Question *question, const Mark *mark) {
    const QuestionRecord *recorded = record_question(sheet->record, question->id);
    const TestRun *run =
        recorded != NULL && recorded->runs->len > 0 ? recorded->runs->pdata[0] : NULL;
    return run == NULL || !run->is_no_attempt || mark->points > 0 || recorded->typos->len > 0;
}

/* A low mark goes to a person, however it came about. An exam asks for that with slip_penalty. */
static bool needs_a_reader(const Question *question, const Mark *mark) {
    return question->penalties.slip != PENALTY_OFF && mark->state >= MARK_BROKEN &&
           mark->points < round_points(question->points) / 2;
}

static bool goes_to_a_reader(const ScoreSheet *sheet, const Question *question, const Mark *mark) {
    return needs_a_reader(question, mark) && is_attempted(sheet, question, mark) &&
           !awaits_shared_function(sheet, question);
}

/* Whether it is low by what its faults cost, though all its answers count. */
static bool is_explained(const Mark *mark) {
    bool all_count = mark->groups->len > 0;
    FOR_EACH (const GroupShare, group, mark->groups) {
        all_count &= group->share == 1;
    }
    FOR_EACH (const Mend, mend, mark->mends) {
        all_count |= mend->is_slip;
    }
    return all_count;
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

static void note_prerequisites(const ScoreSheet *sheet, const QuestionRecord *recorded,
                               Mark *mark) {
    FOR_EACH (const char, id, recorded->prerequisites) {
        names_add(mark->prerequisites, id);
        add_message(mark->notes, MSG_PREREQUISITE, id, exam_question(sheet->exam, id)->title);
    }
}

/* An attempt that earns nothing goes to a reader, who may have been asked already. */
static void note_idle_tests(const ScoreSheet *sheet, const Question *question, const TestRun *run,
                            Mark *mark) {
    if (!loses_by_idle_tests(question, run->outcomes)) {
        return;
    }
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->idle != NULL) {
            messages_take(mark->notes, message_ref(outcome->idle));
        }
    }
    if (run->has_idle_attempt && is_attempted(sheet, question, mark) &&
        !goes_to_a_reader(sheet, question, mark)) {
        ask_for_review(sheet, question, MESSAGE(MSG_ATTEMPT_LIKE_STUB, question->id));
    }
}

/* Tests that were left out need no reason of their own, if the answer is to be read anyway. */
static void note_reviews(const ScoreSheet *sheet, const Question *question, const TestRun *run,
                         const Mark *mark) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->review != NULL &&
            !(outcome->status == OUTCOME_SKIPPED && goes_to_a_reader(sheet, question, mark))) {
            ask_for_review(sheet, question, message_ref(outcome->review));
        }
    }
    if (run->is_doubted) {
        ask_for_review(sheet, question, MESSAGE(MSG_MEND_DOUBTED, question->id));
    }
    if (run->too_slow) {
        ask_for_review(sheet, question, MESSAGE(MSG_TOO_SLOW, question->id));
    }
}

/* A mend may only have turned the student's presentation into the teacher's. */
static void note_doubtful_slip(const ScoreSheet *sheet, const Question *question,
                               const TestRun *written) {
    FOR_EACH (const Outcome, outcome, written->outcomes) {
        if (outcome->review != NULL && outcome->review->id == MSG_MAY_BE_WORDING) {
            ask_for_review(sheet, question, message_ref(outcome->review));
        }
    }
}

/* Whether it fails a case, does clearly worse on the inputs like them, and fails too many of those
 * for a rare fault. Between yes and no, half are right by chance, and those do not count. */
static bool cases_mislead(const TestRun *run) {
    enum { FEWEST_INPUTS = 4 }; /* Where there are so few, there are no others. */
    const double most_of_rare_fault = 0.3;
    const double margin = 0.1;
    const double of_cases = 1 - (double)count_passes(run) / run->outcomes->len;
    const double of_inputs =
        (double)run->near_differences / MAX(1, run->near_inputs - run->near_by_chance);
    return run->near_inputs >= FEWEST_INPUTS && of_cases > 0 &&
           of_inputs > fmax(of_cases + margin, most_of_rare_fault);
}

/* Whether it keeps the mark as written, well above what a slip that was found would leave. */
static bool is_above_its_slip(const Question *question, const Mark *mark) {
    const double margin = 0.1;
    FOR_EACH (const Mend, mend, mark->mends) {
        if (mend->is_unused &&
            mark->points >
                round_points(question->points * (1 - question->penalties.slip + margin))) {
            return true;
        }
    }
    return false;
}

/* Further inputs give no points, but they can show that the cases flatter a program. */
static void note_further_inputs(const ScoreSheet *sheet, const Question *question,
                                const QuestionRecord *recorded, const TestRun *run,
                                const Mark *mark) {
    FOR_EACH (const Proposal, proposal, recorded->proposals) {
        g_autofree char *title = proposal_title(proposal);
        g_autoptr(Message) reason =
            MESSAGE(MSG_FAILS_PROPOSED, question->id, title, proposal->name);
        result_add_item(sheet->result, reason, ITEM_OF_MARKING, question->id)->proposal =
            proposal_copy(proposal);
    }
    if (recorded->awaits_proposal) {
        ask_for_review(sheet, question, MESSAGE(MSG_AWAITS_PROPOSAL, question->id));
    }
    if (question->penalties.slip != PENALTY_OFF && cases_mislead(run) &&
        (!is_explained(mark) || is_above_its_slip(question, mark)) &&
        !needs_a_reader(question, mark)) {
        ask_for_review(sheet, question,
                       MESSAGE(MSG_CASES_MISLEAD, question->id, DIGITS(count_passes(run)),
                               DIGITS(run->outcomes->len),
                               DIGITS(run->near_inputs - run->near_differences),
                               DIGITS(run->near_inputs)));
    }
}

static Mark *score_tested(const ScoreSheet *sheet, const Question *question) {
    static const MarkState UNTESTED[] = {
        [ANSWER_MISSING] = MARK_MISSING, [ANSWER_TODO] = MARK_TODO, [ANSWER_BROKEN] = MARK_BROKEN};
    const QuestionRecord *recorded = record_question(sheet->record, question->id);
    if (recorded == NULL) {
        return mark_new();
    }
    const TestRun *run = NULL;
    Mark *mark = score_best_run(sheet, question, recorded, &run);
    const double of_run = mark->points;
    settle_mends(sheet, question, recorded, mark);
    charge_violations(mark, question, recorded->violations, sheet->charged);
    /* Typos and broken rules cost as much without the slips. Without a typo's mend, nothing runs.
     */
    FOR_EACH (Mend, mend, mark->mends) {
        mend->unmended = round_points(fmax(0, mend->unmended - (of_run - mark->points)));
        mend->mended = round_points(fmax(0, mend->mended - (of_run - mark->points)));
    }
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
        note_reviews(sheet, question, run, mark);
        if (has_slip(run) && ((const Edit *)run->slips->pdata[0])->hint != MSG_HINT_DEBUGGING) {
            note_doubtful_slip(sheet, question, recorded->runs->pdata[0]);
        }
        note_idle_tests(sheet, question, run, mark);
        note_further_inputs(sheet, question, recorded, run, mark);
    }
    findings_extend(mark->findings, recorded->findings);
    return mark;
}

static Mark *score_question(const ScoreSheet *sheet, const Question *question) {
    Mark *mark = question->kind != KIND_QUALITY ? score_tested(sheet, question) : mark_new();
    head_mark(mark, question);
    mark->tested_points = mark->points;
    if (mark->is_quality && sheet->record->style->len > 0) {
        list_style_checks(mark, question, sheet->record->style);
    } else if (question->kind == KIND_TEXT && sheet->result->sources->len > 0 &&
               result_source(sheet->result, question->file) == NULL) {
        g_autoptr(Message) absence = MESSAGE(MSG_SOURCE_ABSENT);
        ask_for_review(sheet, question, message_about(absence, question->file));
    } else if (goes_to_a_reader(sheet, question, mark)) {
        ask_for_review(
            sheet, question,
            MESSAGE(is_explained(mark) ? MSG_UNDER_HALF : MSG_UNEXPLAINED, question->id));
    }
    return mark;
}

static void keep_only(ExamResult *result, const Question *only) {
    for (guint i = result->marks->len; i-- > 0;) {
        if (result->marks->pdata[i] != result_mark(result, only->id)) {
            g_ptr_array_remove_index(result->marks, i);
        }
    }
    result->out_of = only->points;
    result->total = result_mark(result, only->id)->points;
    result->bonus = only->bonus ? result->total : 0;
    result->penalty = 0;
    g_ptr_array_set_size(result->receipt, 0);
}

/* The points that style costs, before they are held to what the student has. */
static double style_penalty(const Exam *exam, const Record *record) {
    double shortfall = 0;
    FOR_EACH (const StyleCheck, check, record->style) {
        shortfall += 1 - check->share;
    }
    return exam->style_penalty * (shortfall / STYLE_CHECKS);
}

ExamResult *score_submission(const Submission *submission, const Record *record,
                             const Question *only) {
    const Exam *exam = submission->exam;
    g_autoptr(GPtrArray) charged = LIST_OF(g_free);
    ExamResult *result = start_result(submission);
    FOR_EACH (const Message, review, record->reviews) {
        result_add_item(result, review, ITEM_OF_MARKING, NULL);
    }
    FOR_EACH (const Question, question, exam->questions) {
        list_add(result->marks,
                 score_question(&(ScoreSheet){exam, record, result, charged}, question));
    }
    findings_extend(result->findings, record->findings);
    FOR_EACH (const StyleCheck, check, record->style) {
        findings_extend(result->findings, check->findings);
    }
    result->style_cost = round_points(style_penalty(exam, record));
    result->memory_checked = record->memory_checked;
    result->sandboxed = record->sandboxed;
    place_items(result, exam);
    apply_decisions(result, exam, NULL);
    if (only != NULL) {
        keep_only(result, only);
    }
    return result;
}

ExamResult *score_unmarked(const Submission *submission, const char *cause) {
    ExamResult *result = start_result(submission);
    result->unmarked = g_strdup(cause);
    apply_decisions(result, submission->exam, NULL);
    return result;
}
