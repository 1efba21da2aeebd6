#include "student/assess.h"

#include "base/error.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "marking/marking.h"
#include "report/wording.h"
#include "sandbox/pool.h"
#include "score/score.h"
#include "student/questions.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

typedef struct {
    Assignment assignment;
    const Submission *submission;
} AssessJob;

/* One question is built alone, which is quicker. Several are built with all the others. */
static const Question *sole_question(const GPtrArray *questions) {
    return questions != NULL && questions->len == 1 ? questions->pdata[0] : NULL;
}

/* Whether a file is one of the exam's C files in which none of these questions has a part. */
static bool is_foreign(const Exam *exam, const GPtrArray *questions, const char *file) {
    bool is_used =
        file == NULL || !list_contains(exam->files, file) || g_str_has_suffix(file, ".h");
    FOR_EACH (const Question, question, questions) {
        is_used = is_used || question->file == NULL || g_str_equal(question->file, file) ||
                  (question->program != NULL && list_contains(question->program->sources, file));
    }
    return !is_used;
}

static void narrow(ExamResult *result, const Exam *exam, const GPtrArray *questions) {
    result->total = result->out_of = result->bonus = result->penalty = 0;
    for (guint i = result->marks->len; i-- > 0;) {
        const Mark *mark = result->marks->pdata[i];
        if (g_ptr_array_find((GPtrArray *)questions, exam_question(exam, mark->id), NULL)) {
            result->total = round_points(result->total + mark->points);
            result->out_of += mark->out_of;
        } else {
            g_ptr_array_remove_index(result->marks, i);
        }
    }
    for (guint i = result->findings->len; i-- > 0;) {
        if (is_foreign(exam, questions, ((const Finding *)result->findings->pdata[i])->file)) {
            g_ptr_array_remove_index(result->findings, i);
        }
    }
    for (guint i = result->reasons->len; i-- > 0;) {
        if (is_foreign(exam, questions, ((const Message *)result->reasons->pdata[i])->file)) {
            g_ptr_array_remove_index(result->reasons, i);
        }
    }
}

static ExamResult *score(const AssessJob *job, const Record *record) {
    const GPtrArray *questions = job->assignment.questions;
    ExamResult *result = score_submission(job->submission, record, sole_question(questions));
    if (questions != NULL && questions->len > 1) {
        narrow(result, job->submission->exam, questions);
    }
    /* Whoever has the reference is the exam's author, from whom no test is hidden. */
    for (guint i = 0; job->submission->exam->has_reference && i < result->marks->len; i++) {
        g_ptr_array_set_size(((Mark *)result->marks->pdata[i])->hidden, 0);
    }
    return result;
}

/* They go among the reasons, where only the exam's author is shown those about the exam. */
static void add_warnings(Record *record, const Exam *exam, const GPtrArray *warnings) {
    FOR_EACH (const Message, warning, warnings) {
        messages_take(record->reviews, exam->has_reference
                                           ? MESSAGE(MSG_QUOTED_TO_STUDENT, warning->text)
                                           : message_ref(warning));
    }
}

/* The points for quality depend on all the others. */
static const GPtrArray *questions_to_run(const GPtrArray *questions) {
    for (guint i = 0; questions != NULL && i < questions->len; i++) {
        if (((const Question *)questions->pdata[i])->kind == KIND_QUALITY) {
            return NULL;
        }
    }
    return questions;
}

typedef struct {
    const AssessJob *job;
    char *text;
} Shown;

/* A task is not in the foreground, and `stty tostop` would stop it for printing. */
static void show_early(const Record *record, void *data) {
    Shown *shown = data;
    const Assignment *assignment = &shown->job->assignment;
    g_autoptr(ExamResult) result = score(shown->job, record);
    g_autoptr(StudentView) view = student_view(result, WORK_TRIED);
    const Assessment early = {
        assignment->work, assignment->questions, (Record *)record, view, NULL, result};
    const sighandler_t usual = signal(SIGTTOU, SIG_IGN);
    shown->text = assignment->previewer(&early, assignment->data);
    signal(SIGTTOU, usual);
}

/* The answer is the record, on one line, and then any preview. */
static char *assess(const void *data, const char *folder G_GNUC_UNUSED, GError **error) {
    const AssessJob *job = data;
    const Assignment *assignment = &job->assignment;
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)job->submission->exam);
    Shown shown = {job, NULL};
    const GraderOptions options = {.sandbox = SANDBOX_IF_POSSIBLE,
                                   .skip_slips = assignment->skips_slips,
                                   .keeps = true,
                                   .cores = count_cores(),
                                   .traces = assignment->traces ? TRACE_SMALLEST : TRACE_NOTHING,
                                   .wanted = questions_to_run(assignment->questions),
                                   .preview = {assignment->previewer ? show_early : NULL, &shown}};
    g_autoptr(Grader) grader = grader_new(exams, options, error);
    const Question *only = sole_question(assignment->questions);
    g_autoptr(Record) record =
        grader != NULL ? mark_submission(grader, job->submission, only, error) : NULL;
    g_autofree char *preview = shown.text;
    if (record == NULL) {
        return NULL;
    }
    add_warnings(record, job->submission->exam, grader_warnings(grader));
    g_autofree char *json = record_to_json(record);
    return g_strjoin("\n", g_strchomp(json), preview, NULL);
}

Assessment *assess_work(Assignment assignment, GError **error) {
    g_autoptr(Submission) submission = read_work(assignment.work, error);
    const AssessJob job = {assignment, submission};
    g_autofree char *answer = submission != NULL ? run_task(assess, &job, error) : NULL;
    if (answer == NULL) {
        return NULL;
    }
    g_auto(GStrv) parts = g_strsplit(answer, "\n", 2);
    Record *record = record_from_json(parts[0]);
    if (record == NULL) {
        set_error(error, "the grader could not read its own record");
        return NULL;
    }
    ExamResult *whole = score(&job, record);
    const Assessment assessment = {assignment.work,
                                   assignment.questions,
                                   record,
                                   student_view(whole, WORK_TRIED),
                                   g_strdup(parts[1]),
                                   whole};
    return g_memdup2(&assessment, sizeof assessment);
}

void assessment_free(Assessment *assessment) {
    record_free(assessment->record);
    student_view_free(assessment->result);
    result_free(assessment->whole);
    g_free(assessment->preview);
    g_free(assessment);
}

bool has_full_marks(const ExamResult *result) {
    bool is_all_bonus = true;
    FOR_EACH (const Mark, mark, result->marks) {
        is_all_bonus &= mark->bonus;
    }
    FOR_EACH (const Mark, mark, result->marks) {
        const bool counts = !mark->bonus || is_all_bonus;
        if (counts && !earned_everything(mark) && (mark->out_of > 0 || result->marks->len == 1)) {
            return false;
        }
    }
    return result->marks->len > 0 && result->penalty == 0;
}

/* ---- Tasks ---- */

enum { PAUSE_MICROSECONDS = 10000, MOST_PAUSES = 300 };

typedef struct {
    Task *task;
    const void *data;
    const char *folder;
    char *answer;
} Errand;

static GVariant *perform(int index G_GNUC_UNUSED, void *data, GError **error) {
    const Errand *errand = data;
    g_setenv("TMPDIR", errand->folder, TRUE); /* A compiler that is killed leaves its files. */
    g_autofree char *answer = errand->task(errand->data, errand->folder, error);
    return answer != NULL ? g_variant_new_bytestring(answer) : NULL;
}

static bool keep_answer(int index G_GNUC_UNUSED, GVariant *answer, const char *failure, void *data,
                        GError **error) {
    Errand *errand = data;
    errand->answer = answer != NULL ? g_variant_dup_bytestring(answer, NULL) : NULL;
    return answer != NULL || set_error(error, "%s", failure);
}

/* What a killed worker had started is adopted here, and takes a moment to die. */
static void reap_orphans(int attempts) {
    for (pid_t pid; (pid = waitpid(-1, NULL, WNOHANG)) >= 0 && (pid > 0 || attempts-- > 0);) {
        g_usleep(pid == 0 ? PAUSE_MICROSECONDS : 0);
    }
}

/* Making a scratch folder removes those whose owner is gone. */
static void sweep_scratch_folders(void) {
    g_autoptr(Scratch) unused G_GNUC_UNUSED = scratch_new(NULL);
}

char *run_task(Task *task, const void *data, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL) {
        return NULL;
    }
    Errand errand = {task, data, scratch->path, NULL};
    fflush(stdout);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const bool finished = pool_run(1, 1, perform, keep_answer, &errand, error);
    reap_orphans(finished ? 0 : MOST_PAUSES);
    if (!finished) {
        sweep_scratch_folders();
    }
    return errand.answer;
}

/* ---- The next question ---- */

typedef enum {
    NOT_URGENT,
    BONUS_TO_DO,
    POLISHING,
    TO_DO,
    WAITING,
    UNTIDY,
    FAILING,
    BROKEN
} Urgency;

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
    return mark->state == MARK_BROKEN || has_mended_typo(mark) ? BROKEN
           : has_failure(mark)                                 ? FAILING
                                                               : UNTIDY;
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

GPtrArray *failing_callees(const Assessment *assessment, const Mark *mark) {
    const Exam *exam = assessment->work->exam;
    g_autoptr(GPtrArray) callees = g_ptr_array_new();
    FOR_EACH (const char, name, record_question(assessment->record, mark->id)->reaches) {
        const Question *owner = exam_question_defining(exam, name);
        if (owner != NULL && !g_str_equal(owner->id, mark->id) &&
            !g_ptr_array_find(callees, owner, NULL)) {
            g_ptr_array_add(callees, (Question *)owner);
        }
    }
    g_autoptr(Assessment) others =
        callees->len > 0 && assessment->questions != NULL
            ? assess_work((Assignment){assessment->work, callees, .skips_slips = true}, NULL)
            : NULL;
    GPtrArray *ids = LIST_OF(g_free);
    FOR_EACH (const Question, callee, callees) {
        const Mark *its = result_mark((others != NULL ? others : assessment)->result, callee->id);
        if (its != NULL && has_failure(its)) {
            names_add(ids, callee->id);
        }
    }
    return ids;
}

const Question *next_question(const Assessment *assessment) {
    const Exam *exam = assessment->work->exam;
    const Mark *urgent = most_urgent(assessment);
    g_autoptr(GPtrArray) awaited = urgent != NULL ? awaited_by(exam, urgent) : NULL;
    return urgent == NULL ? NULL
                          : exam_question(exam, awaited->len > 0 ? awaited->pdata[0] : urgent->id);
}
