#include "support/paper.h"

#include "base/text.h"
#include "score/score.h"

static void add_question(Exam *exam, const char *id, double points, bool bonus) {
    Question *question = exam_add_question(exam, id);
    question->title = g_strdup(id);
    question->points = points;
    question->bonus = bonus;
    question->defines = split_list(NULL);
    LIST_ADD(question->groups, Group, g_strdup("most"), 3, split_list("a b"), 0);
    LIST_ADD(question->groups, Group, g_strdup("edge"), 1, split_list("c"), 0);
}

Paper paper_new(void) {
    Exam *exam = exam_new("nowhere", "paper");
    exam->title = g_strdup("Paper");
    exam->out_of = 10;
    add_question(exam, "q1", 4, false);
    add_question(exam, "q2", 6, false);
    add_question(exam, "q3", 2, true);
    return (Paper){exam, submission_new("student", exam), record_new(), NULL};
}

void paper_clear(Paper *paper) {
    g_clear_pointer(&paper->result, result_free);
    record_free(paper->record);
    submission_free(paper->submission);
    exam_free(paper->exam);
}

TestRun *paper_run(Paper *paper, const char *id, const char *signs) {
    QuestionRecord *question = record_question(paper->record, id);
    TestRun *run = question_add_run(
        question != NULL ? question : record_add_question(paper->record, id, ANSWER_READY));
    for (int i = 0; signs[i] != '\0'; i++) {
        Outcome *outcome = list_add(run->outcomes, outcome_new());
        outcome->name = g_strdup_printf("%c", 'a' + i);
        outcome->status = signs[i] == '+' ? OUTCOME_PASSED : OUTCOME_FAILED;
    }
    return run;
}

void add_fault(TestRun *run, int test, FindingKind kind, int line) {
    const Outcome *outcome = run->outcomes->pdata[test];
    Finding *fault = finding_new(kind, "answer.c", line, MESSAGE(MSG_QUOTED, "a fault"));
    finding_add_frame(fault, "answer", "answer.c", line);
    g_ptr_array_add(outcome->findings, fault);
}

void expect_points(Paper *paper, const char *expected) {
    g_clear_pointer(&paper->result, result_free);
    paper->result = score_submission(paper->submission, paper->record, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Mark, mark, paper->result->marks) {
        if (mark->points > 0) {
            g_string_append_printf(found, "%s=%s ", mark->id, format_points(mark->points).text);
        }
    }
    cr_expect(g_str_equal(g_strchomp(found->str), expected), "got \"%s\", expected \"%s\"",
              found->str, expected);
}
