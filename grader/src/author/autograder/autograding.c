#include "author/autograder/autograding.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "exam/catalog.h"
#include "intake/intake.h"
#include "marking/marking.h"
#include "platforms/gradescope.h"
#include "report/feedback.h"
#include "report/wording.h"
#include "sandbox/sandbox.h"
#include "score/audience.h"
#include "score/score.h"

#include <stdio.h>

static const FeedbackStyle AS_IN_HANDOUT = {.hides_slips = true};

/* ---- Marking ---- */

/* Where neither sandbox works, students' code runs as another user, and only the permissions of the
 * files keep it out. That is tried, not assumed. */
static bool check_secrecy(const Exam *exam, GError **error) {
    g_autofree char *rubric = exam_path(exam, "subject", "exam.ini");
    g_autoptr(Sandbox) walled = sandbox_new(true, NULL, NULL);
    printf("Sandbox: %s.\n", walled != NULL ? sandbox_name(walled) : "none, but another user");
    if (walled != NULL) {
        return true;
    }
    g_autoptr(Sandbox) open = sandbox_new(false, NULL, NULL);
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *box = scratch != NULL ? join_path(scratch->path, "box") : NULL;
    g_auto(ToolResult) tried = {0};
    return box != NULL && sandbox_make_box(box, error) &&
           sandbox_run_tool(open, box, TEXTS("test", "!", "-r", rubric), &tried, error) &&
           (tried.succeeded ||
            set_error(error,
                      "no sandbox works here, and students' code could read %s: run this as root, "
                      "with that folder closed to other users",
                      exam->root));
}

static GPtrArray *list_of_one(const Exam *exam) {
    GPtrArray *exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)exam);
    return exams;
}

ExamResult *autograde_once(const Exam *exam, const char *folder, GError **error) {
    g_autoptr(GPtrArray) exams = list_of_one(exam);
    g_autoptr(Submission) submission = intake_student(folder, exams, error);
    if (submission == NULL || submission->refusal != NULL) {
        return submission != NULL ? score_unmarked(submission, submission->refusal) : NULL;
    }
    const GraderOptions options = {SANDBOX_IF_POSSIBLE, .reveal_answers = exam->has_reference,
                                   .secrets = TEXTS(folder)};
    g_autoptr(Grader) grader = grader_new(exams, options, error);
    g_autoptr(Record) record =
        grader != NULL ? mark_submission(grader, submission, NULL, error) : NULL;
    g_autoptr(ExamResult) result =
        record != NULL ? score_submission(submission, record, NULL) : NULL;
    if (result != NULL && result->status == STATUS_ERROR) {
        g_autofree char *cause = messages_text(result->reasons, " ");
        set_error(error, "%s", cause);
        return NULL;
    }
    return g_steal_pointer(&result);
}

char *total_line(const ExamResult *result) {
    return g_strdup_printf("Total: %s / %s\n", format_points(result->total).text,
                           format_points(result->out_of).text);
}

/* ---- The page ---- */

static void set_score(Panel *panel, double score, double max_score) {
    panel->has_score = true;
    panel->score = score;
    panel->max_score = max_score;
}

/* `shown` is the handout's result, in which the question may have fared otherwise. */
static void add_question(Autograded *page, const Question *question, const StudentView *full,
                         const StudentView *shown) {
    const Mark *mark = result_mark(full, question->id);
    const Mark *public = result_mark(shown, question->id);
    g_autofree char *name =
        g_strdup_printf("%s %s%s", mark->id, mark->title, mark->bonus ? " (bonus)" : "");
    const bool is_secret = question->hidden[0] != NULL;
    FeedbackStyle style = AS_IN_HANDOUT;
    style.omits_points = is_secret || mark->points != public->points;
    g_autofree char *words = feedback_question(shown, public, style);
    g_autoptr(Message) message = NULL;
    if (is_secret) {
        g_autofree char *title = g_strconcat(name, ": public tests", NULL);
        autograded_add(page, title, words, SHOWN_AT_ONCE, earned_everything(public));
        g_free(words);
        words = feedback_question(full, mark, (FeedbackStyle){0});
    } else if (mark->points != public->points) {
        message = MESSAGE(MSG_SHOWN_WITHOUT_MODEL, format_points(mark->points).text, words);
    }
    set_score(autograded_add(page, name, message != NULL ? message->text : words,
                             is_secret ? SHOWN_ONCE_PUBLISHED : SHOWN_AT_ONCE,
                             earned_everything(mark)),
              mark->points, mark->bonus ? 0 : mark->out_of);
}

static Autograded *page_of(const Exam *exam, const StudentView *full, const StudentView *shown) {
    g_autofree char *notes = messages_text(shown->reasons, "\n");
    Autograded *page = autograded_new(notes);
    page->is_marked = true;
    page->score = full->total;
    FOR_EACH (const Question, question, exam->questions) {
        add_question(page, question, full, shown);
    }
    g_autofree char *findings = feedback_findings(shown, shown->findings, AS_IN_HANDOUT);
    if (full->penalty > 0) {
        set_score(autograded_add(page, "Style penalty", findings, SHOWN_AT_ONCE, false),
                  -full->penalty, 0);
    } else if (*findings != '\0') {
        autograded_add(page, "Remarks on your code", findings, SHOWN_AT_ONCE, true);
    }
    g_autofree char *feedback = feedback_text(full);
    autograded_add(page, "Full feedback", feedback, SHOWN_ONCE_PUBLISHED, true);
    if (full->status == STATUS_REVIEW) {
        g_autoptr(Message) look = MESSAGE(MSG_TEACHER_WILL_LOOK);
        autograded_add(page, "For the staff to review", look->text, SHOWN_ONCE_PUBLISHED, false);
    }
    return page;
}

/* Frees the page. */
static bool write_page(Autograded *page, const char *output, GError **error) {
    g_autofree char *json = autograded_to_json(page);
    autograded_free(page);
    return write_file(output, json, -1, error);
}

bool write_marked(const Exam *exam, const ExamResult *full, const ExamResult *shown,
                  const char *output, GError **error) {
    g_autoptr(StudentView) later = student_view(full, WORK_HANDED_IN);
    g_autoptr(StudentView) at_once = student_view(shown, WORK_TRIED);
    return write_page(page_of(exam, later, at_once), output, error);
}

static Autograded *unmarked_page(const char *cause) {
    g_autoptr(Message) message =
        cause != NULL ? MESSAGE(MSG_NOT_READABLE, cause) : MESSAGE(MSG_AUTOGRADER_FAILED);
    return autograded_new(message->text);
}

bool write_unmarked(const char *output, const char *cause, GError **error) {
    return write_page(unmarked_page(cause), output, error);
}

bool autograde(const Exam *exam, const char *handout, const char *folder, const char *output,
               GError **error) {
    g_autoptr(Exam) public =
        check_secrecy(exam, error) ? exam_load(handout, exam->name, error) : NULL;
    if (public == NULL) {
        return false;
    }
    g_autoptr(ExamResult) shown = autograde_once(public, folder, error);
    if (shown != NULL && shown->status == STATUS_ERROR) {
        g_autoptr(StudentView) view = student_view(shown, WORK_TRIED);
        g_autofree char *told = messages_text(view->reasons, " ");
        g_autofree char *cause = messages_text(shown->reasons, " ");
        return write_unmarked(output, told, error) && set_error(error, "%s", cause);
    }
    g_autoptr(ExamResult) full = shown != NULL ? autograde_once(exam, folder, error) : NULL;
    if (full == NULL) {
        return false;
    }
    /* Only the staff see what is printed. */
    g_autofree char *report = feedback_text(full);
    g_autofree char *total = total_line(full);
    printf("%s\n%s", report, total);
    return write_marked(exam, full, shown, output, error);
}

bool autograde_for_vpl(const Exam *public, const char *folder, VplScale scale, GError **error) {
    g_autoptr(ExamResult) result = autograde_once(public, folder, error);
    g_autoptr(StudentView) view = result != NULL ? student_view(result, WORK_TRIED) : NULL;
    g_autofree char *cause = view != NULL ? messages_text(view->reasons, " ") : NULL;
    g_autoptr(Autograded) page = view != NULL && view->status != STATUS_ERROR
                                     ? page_of(public, view, view)
                                     : unmarked_page(cause);
    if (page->is_marked) {
        g_autofree char *notes = page->output;
        g_autofree char *table = feedback_table(view, AS_IN_HANDOUT);
        page->output = g_strjoin("\n", fixed_words(MSG_PROVISIONAL), table, notes, NULL);
    }
    g_autofree char *text = autograded_for_vpl(page, public->out_of, scale);
    fputs(text, stdout);
    return result != NULL;
}
