#include "support/made_results.h"
#include "store/stored_class.h"

static const struct {
    const char *id, *title;
    double points;
} QUESTIONS[] = {{"q1", "Sum of an array", 4}, {"q2", "A guessing game", 6}, {"q3", "Faster", 2}};

static const char ONE_PIXEL[] =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwAD"
    "hgGAWjR9awAAAABJRU5ErkJggg==";

Exam *quiz_new(const char *root) {
    Exam *exam = g_new(Exam, 1);
    *exam = (Exam){.name = (char *)"quiz",
                   .title = (char *)"A small quiz",
                   .root = (char *)root,
                   .out_of = 10,
                   .questions = g_ptr_array_new_with_free_func(g_free)};
    for (size_t i = 0; i < G_N_ELEMENTS(QUESTIONS); i++) {
        const Question question = {.id = (char *)QUESTIONS[i].id,
                                   .title = (char *)QUESTIONS[i].title,
                                   .points = QUESTIONS[i].points,
                                   .bonus = i == 2};
        g_ptr_array_add(exam->questions, g_memdup2(&question, sizeof question));
    }
    return exam;
}

void quiz_free(Exam *exam) {
    g_ptr_array_unref(exam->questions);
    g_free(exam);
}

Outcome *add_outcome(Mark *mark, const char *name, const char *title, OutcomeStatus status) {
    Outcome *outcome = list_add(mark->outcomes, outcome_new());
    outcome->name = g_strdup(name);
    outcome->title = g_strdup(title);
    outcome->status = status;
    return outcome;
}

static void add_mark(ExamResult *result, double points) {
    const guint index = result->marks->len;
    const bool passed = points == QUESTIONS[index].points;
    Mark *mark = list_add(result->marks, mark_new());
    mark->id = g_strdup(QUESTIONS[index].id);
    mark->title = g_strdup(QUESTIONS[index].title);
    mark->file = g_strdup("sum.c");
    mark->bonus = index == 2;
    mark->points = points;
    mark->out_of = QUESTIONS[index].points;
    mark->state = mark->bonus  ? MARK_TODO
                  : passed     ? MARK_PASSED
                  : points > 0 ? MARK_PARTIAL
                               : MARK_FAILED;
    add_outcome(mark, "one", "one value is its own sum", OUTCOME_PASSED);
    if (!passed) {
        Outcome *last = add_outcome(mark, "last", "the last value counts", OUTCOME_FAILED);
        last->message = MESSAGE(MSG_QUOTED, "sum({1, 2}, 2) returned 1, expected 3");
        last->hint = g_strdup("Check where the loop stops.");
    }
}

ExamResult *quiz_error(const char *student, const char *cause) {
    ExamResult *result = result_new();
    result->exam = g_strdup("quiz");
    result->exam_title = g_strdup("A small quiz");
    result->student = g_strdup(student);
    result->out_of = 10;
    add_message(result->reasons, MSG_QUOTED, cause);
    return result;
}

void add_source(ExamResult *result, const char *name, const char *text) {
    LIST_ADD(result->sources, SourceFile, g_strdup(name), g_strdup(name), g_strdup(text));
}

ExamResult *quiz_result(const char *student, double q1, double q2) {
    ExamResult *result = quiz_error(student, "");
    g_ptr_array_set_size(result->reasons, 0);
    result->status = STATUS_OK;
    result->total = q1 + q2;
    result->memory_checked = true;
    add_mark(result, q1);
    add_mark(result, q2);
    add_mark(result, 0);
    add_source(result, "sum.c", "int *copy(void) {\n    return malloc(4);\n}\n");
    return result;
}

ExamResult *quiz_result_saying(const char *text) {
    ExamResult *result = quiz_result(text, 1, 0);
    result->status = STATUS_REVIEW;
    add_message(result->reasons, MSG_QUOTED, text);
    g_ptr_array_set_size(result->sources, 0);
    add_source(result, text, text);
    Mark *mark = mark_at(result, 0);
    add_message(mark->notes, MSG_QUOTED, text);
    mark->override_comment = g_strdup(text);
    Outcome *outcome = last_outcome(mark);
    message_unref(outcome->message);
    outcome->message = MESSAGE(MSG_QUOTED, text);
    outcome->dialogue = g_strdup(text);
    outcome->grids = g_strdup(text);
    outcome->answer = g_strdup(text);
    Finding *finding = finding_new(FINDING_MEMORY, text, 1, MESSAGE(MSG_QUOTED, text));
    finding->raw = g_strdup(text);
    findings_take(outcome->findings, finding);
    last_outcome(mark_at(result, 1))->actual_picture = g_strdup(ONE_PIXEL);
    last_outcome(mark_at(result, 1))->expected_picture = g_strdup(ONE_PIXEL);
    return result;
}

Mark *mark_at(const ExamResult *result, size_t index) {
    return result->marks->pdata[index];
}

Outcome *last_outcome(const Mark *mark) {
    return mark->outcomes->pdata[mark->outcomes->len - 1];
}

GPtrArray *class_of(ExamResult *const *results) {
    GPtrArray *list = LIST_OF(result_free);
    for (; *results != NULL; results++) {
        g_ptr_array_add(list, *results);
    }
    return list;
}

char *write_class(const Scratch *scratch, const GPtrArray *results, ReportOptions options) {
    Exam *exam = quiz_new(scratch->path);
    g_autofree char *folder = join_path(scratch->path, "quiz");
    g_autoptr(GError) error = NULL;
    GString *summary = g_string_new(NULL);
    ClassReport *report = class_report_new(exam, folder, &options, &error);
    cr_assert_not_null(report, "%s", error->message);
    FOR_EACH (const ExamResult, result, results) {
        cr_assert(class_report_add(report, result, &error), "%s", error->message);
    }
    cr_assert(class_report_finish(report, true, summary, &error), "%s", error->message);
    class_report_free(report);
    quiz_free(exam);
    g_autofree char *index = stored_class_path(folder);
    remove_tree(index);
    return g_string_free(summary, FALSE);
}
