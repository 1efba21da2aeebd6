#include "support/made_results.h"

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

static json_t *question_new(size_t index, double points) {
    const bool passed = points == QUESTIONS[index].points;
    const char *state = index == 2 ? "todo" : passed ? "passed" : points > 0 ? "partial" : "failed";
    json_t *question =
        json_pack("{ss ss ss sb sf sf ss s[{ss ss ss}]}", "id", QUESTIONS[index].id, "title",
                  QUESTIONS[index].title, "file", "sum.c", "bonus", index == 2, "points", points,
                  "out_of", QUESTIONS[index].points, "state", state, "cases", "name", "one",
                  "title", "one value is its own sum", "status", "passed");
    if (!passed) {
        json_array_append_new(ensure_list(question, "cases"),
                              json_pack("{ss ss ss ss ss}", "name", "last", "title",
                                        "the last value counts", "status", "failed", "message",
                                        "sum({1, 2}, 2) returned 1, expected 3", "hint",
                                        "Check where the loop stops."));
    }
    return question;
}

json_t *quiz_error(const char *student, const char *cause) {
    return json_pack("{si ss ss ss ss s[s] sf}", "format", 1, "exam", "quiz", "exam_title",
                     "A small quiz", "student", student, "status", "error", "reasons", cause,
                     "out_of", 10.0);
}

json_t *quiz_result(const char *student, double q1, double q2) {
    json_t *result = quiz_error(student, "");
    json_object_del(result, "reasons");
    json_object_update_new(result,
                           json_pack("{ss sf sb s[ooo] s[{ss ss ss}]}", "status", "ok", "total",
                                     q1 + q2, "memory_checked", true, "questions",
                                     question_new(0, q1), question_new(1, q2), question_new(2, 0),
                                     "sources", "name", "sum.c", "origin", "sum.c", "text",
                                     "int *copy(void) {\n    return malloc(4);\n}\n"));
    return result;
}

json_t *quiz_result_saying(const char *text) {
    json_t *result = quiz_result(text, 1, 0);
    json_t *question = question_at(result, 0);
    json_t *finding = finding_new("memory", text, 1, text);
    set_text(finding, "raw", text);
    json_object_update_new(result,
                           json_pack("{ss s[s] s[{ss ss ss}]}", "status", "review", "reasons", text,
                                     "sources", "name", text, "origin", text, "text", text));
    json_object_update_new(question, json_pack("{s[s] s{sf ss}}", "notes", text, "override",
                                               "marked", 0.0, "comment", text));
    json_object_update_new(last_case(question),
                           json_pack("{ss ss ss ss s[o]}", "message", text, "dialogue", text,
                                     "grids", text, "answer", text, "findings", finding));
    json_object_set_new(last_case(question_at(result, 1)), "pictures",
                        json_pack("{ss ss}", "actual", ONE_PIXEL, "expected", ONE_PIXEL));
    return result;
}

json_t *question_at(const json_t *result, size_t index) {
    return json_array_get(json_object_get(result, "questions"), index);
}

json_t *last_case(const json_t *question) {
    const json_t *cases = json_object_get(question, "cases");
    return json_array_get(cases, json_array_size(cases) - 1);
}

char *write_class(const Scratch *scratch, const json_t *results, ReportOptions options) {
    Exam *exam = quiz_new(scratch->path);
    g_autofree char *folder = join_path(scratch->path, "quiz");
    g_autoptr(GError) error = NULL;
    GString *summary = g_string_new(NULL);
    ClassReport *report = class_report_new(exam, folder, &options, &error);
    cr_assert_not_null(report, "%s", error->message);
    FOR_EACH_JSON (result, results) {
        cr_assert(class_report_add(report, result, &error), "%s", error->message);
    }
    cr_assert(class_report_finish(report, summary, &error), "%s", error->message);
    class_report_free(report);
    quiz_free(exam);
    return g_string_free(summary, FALSE);
}
