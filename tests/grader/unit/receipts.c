/* A mark is lines that add up to it. paper.h has the exam. */
#include "base/list.h"
#include "report/feedback.h"
#include "score/decided.h"
#include "support/paper.h"
#include "support/support.h"

static Paper priced_paper(void) {
    Paper paper = paper_new();
    FOR_EACH (Question, question, paper.exam->questions) {
        question->penalties = (Penalties){0.1, 0.3, 0.4, PENALTY_OFF};
        question->file = g_strdup("answer.c");
    }
    submission_put(paper.submission, "answer.c", "answer.c", "a\nb\nc\nd\n");
    return paper;
}

static void add_typo(const Paper *paper, const char *id) {
    g_ptr_array_add(record_question(paper->record, id)->typos,
                    edit_new(EDIT_TYPO, "answer.c", "a", 1, 1, ";"));
}

/* The feedback, once a marker has decided this. */
static char *feedback_after(Paper *paper, Decision decision) {
    g_autoptr(Ledger) ledger = ledger_new();
    Change *change = change_new();
    change->id = decision.id = decision.marker = g_strdup("1");
    decision.student = paper->submission->student;
    decision.work = paper->result->work;
    list_add(change->decisions, decision_copy(&decision));
    ledger_add(ledger, change);
    apply_decisions(paper->result, paper->exam, ledger);
    return feedback_text(paper->result);
}

Test(receipt, costs_that_leave_nothing_start_from_what_was_earned) {
    g_auto(Paper) paper = priced_paper();
    add_fault(paper_run(&paper, "q1", "--+"), 2, FINDING_LEAK, 3);
    paper.exam->leak_penalty = 0.2;
    add_typo(&paper, "q1");
    expect_points(&paper, "");
    g_autofree char *text = feedback_text(paper.result);
    assert_contains(text,
                    "     1  Earned by the checks, once the code is mended.\n"
                    "  -0.8  What is never freed or closed.\n  -0.2  A typo in answer.c:1.\n");
}

Test(receipt, a_refused_mend_is_a_line_and_reaches_the_questions_that_inherited_it) {
    g_auto(Paper) paper = priced_paper();
    FOR_EACH_TEXT (id, TEXTS("q1", "q2")) {
        paper_run(&paper, id, "+++");
        add_typo(&paper, id);
    }
    expect_points(&paper, "q1=3.6 q2=6");
    g_autofree char *text =
        feedback_after(&paper, (Decision){DECIDE_REFUSE, .question = (char *)"q1",
                                          .file = (char *)"answer.c", .line = 1});
    cr_expect_eq(paper.result->total, 0);
    assert_contains(text, "  -0.4  A typo in answer.c:1.\n  -3.6  This is marked as you wrote it");
    assert_contains(text, "  -6  This is marked as you wrote it");
}

Test(receipt, the_total_tells_of_the_bonus_the_cap_the_extension_and_the_days_late) {
    g_auto(Paper) paper = priced_paper();
    FOR_EACH_TEXT (id, TEXTS("q1", "q2", "q3")) {
        paper_run(&paper, id, "+++");
    }
    paper.exam->deadline = g_strdup("2026-01-15");
    paper.exam->late_per_day = 1.5;
    paper.submission->hand_in->time = g_strdup("2026-01-18T12:00:00");
    expect_points(&paper, "q1=4 q2=6 q3=2");
    g_autofree char *text = feedback_after(&paper, (Decision){DECIDE_EXTENSION, .amount = 1});
    assert_contains(text,
                    "7 / 10\n\n  10  The questions.\n  +2  Bonus.\n  -2  The total stops at 10.\n"
                    "   0  You have an extension of 1 day.\n  -3  Handed in 2 days late");
}

Test(receipt, a_review_leads_to_the_line_that_cost_most) {
    g_auto(Paper) paper = priced_paper();
    TestRun *run = paper_run(&paper, "q1", "-++");
    add_fault(run, 2, FINDING_LEAK, 2);
    add_fault(run, 0, FINDING_CRASH, 4);
    expect_points(&paper, "");
    cr_assert_eq(((const ReviewItem *)paper.result->items->pdata[0])->line, 4);
}
