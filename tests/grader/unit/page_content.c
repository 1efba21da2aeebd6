/* What the class page and a student's page say of costs, decisions and long texts. */
#include "report/overview.h"
#include "report/result_view.h"
#include "support/made_results.h"

static char *rendered(const char *name, const Content *content) {
    g_autoptr(Template) template = template_load(name, NULL);
    return g_string_free(template_render(template, content), FALSE);
}

static char *page_of(const ExamResult *result) {
    g_autoptr(Content) content = result_view(result);
    return rendered("student.html", content);
}

/* The terminal's summary, then the page. */
static char *class_page_of(const GPtrArray *results) {
    Exam *exam = quiz_new(".");
    Overview *overview = overview_new(exam);
    FOR_EACH (const ExamResult, result, results) {
        overview_add(overview, result, "page.html");
    }
    g_autoptr(GString) summary = g_string_new(NULL);
    g_autofree char *page = rendered("class.html", overview_finish(overview, "results", summary));
    overview_free(overview);
    quiz_free(exam);
    return g_strconcat(summary->str, page, NULL);
}

static ExamResult *costly_result(const char *student) {
    ExamResult *result = quiz_result(student, 4, 6);
    Mark *mark = mark_at(result, 0);
    mark->points = 2;
    mark->leak_penalty = mark->memory_penalty = mark->rule_penalty = 0.5;
    LIST_ADD(mark->mends, Mend, .file = g_strdup("sum.c"), .line = 2, .before = g_strdup("a"),
             .after = g_strdup("a;"), .cost = 0.5);
    return result;
}

static void expect_costs(const ExamResult *result, int count) {
    g_autofree char *page = page_of(result);
    g_auto(GStrv) parts = g_strsplit(page, "costs 0.5 points", -1);
    cr_expect_eq((int)g_strv_length(parts) - 1, count);
}

Test(page_content, a_forgiven_fault_is_not_said_to_cost) {
    g_autoptr(ExamResult) result = costly_result("One");
    Mark *mark = mark_at(result, 0);
    expect_costs(result, 1);
    add_message(mark->rulings, MSG_QUOTED, "Adjusted.");
    expect_costs(result, 1);
    mark->points = mark->out_of;
    expect_costs(result, 0);
    mark->points = 3;
    mark->override_comment = g_strdup("");
    expect_costs(result, 0);
}

static ExamResult *with_fault(const char *student, FindingKind kind, const char *test) {
    ExamResult *result = quiz_result(student, 4, 1);
    Outcome *outcome = add_outcome(mark_at(result, 1), test, test, OUTCOME_FAILED);
    findings_take(outcome->findings, finding_new(kind, "sum.c", 1, MESSAGE(MSG_QUOTED, student)));
    return result;
}

Test(page_content, each_student_counts_once_under_the_cause_of_their_failure) {
    g_autoptr(GPtrArray) results =
        CLASS_OF(with_fault("A", FINDING_CRASH, "a"), with_fault("B", FINDING_CRASH, "b"),
                 with_fault("C", FINDING_CRASH, "c"), with_fault("D", FINDING_TIMEOUT, "d"),
                 quiz_result("E", 4, 1), costly_result("F"), costly_result("G"));
    mark_at(results->pdata[5], 0)->leak_penalty = mark_at(results->pdata[6], 0)->leak_penalty = 1;
    g_autofree char *page = class_page_of(results);
    assert_contains(page, "\"failures\"><p><b>2</b> Memory leak</p></td>");
    assert_contains(page,
                    "\"failures\"><p><b>3</b> Crash</p><p><b>1</b> Out of time</p><p><b>1</b> "
                    "Fails “the last value counts”</p></td>");
}

Test(page_content, the_queue_holds_only_what_is_left) {
    g_autoptr(GPtrArray) results = CLASS_OF(
        quiz_result("Late", 1, 2), quiz_error("Away", "Nothing came."), quiz_result("Team", 4, 6));
    ExamResult *late = results->pdata[0];
    FOR_EACH_TEXT (words, TEXTS("Was seen.", "Is stale.")) {
        g_autoptr(Message) reason = MESSAGE(MSG_QUOTED, words);
        ReviewItem *item = result_add_item(late, reason, ITEM_OF_DECISIONS, "q2");
        item->is_open = *words == 'I';
        item->detail = g_strdup("Marker One set it.");
    }
    late->status = STATUS_REVIEW;
    late->days_late = 2;
    ((ExamResult *)results->pdata[1])->hand_in->is_absent = true;
    FOR_EACH_TEXT (name, TEXTS("First Member", "Second Member")) {
        hand_in_add_member(((ExamResult *)results->pdata[2])->hand_in, name, NULL, NULL);
    }
    g_autofree char *page = class_page_of(results);
    FOR_EACH_TEXT (part,
                   TEXTS("3 students, 1 ok, 1 to review, 0 without a mark, 1 absent\n",
                         "\"page.html#q2\">Is stale.</a>", "Marker One set it.", "looked at: 1.",
                         "examiner review", "2 days late", ">absent<", "Second Member")) {
        assert_contains(page, part);
    }
    assert_lacks(page, "Was seen.");
    assert_lacks(page, "Nothing came.");
}

Test(page_content, a_long_written_answer_is_shown_whole) {
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_result("One", 4, 6));
    g_autofree char *essay = g_strnfill(12000, 'a');
    last_outcome(mark_at(results->pdata[0], 0))->answer = g_strdup(essay);
    add_source(results->pdata[0], "answers.txt", essay);
    g_autofree char *class_page = class_page_of(results);
    g_autofree char *own_page = page_of(results->pdata[0]);
    cr_assert(strstr(class_page, essay) != NULL && strstr(own_page, essay) != NULL);
}
