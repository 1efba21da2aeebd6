/* What typos, slips and memory errors cost, on records that are written by hand. */
#include "support/paper.h"

static Paper priced_paper(void) {
    Paper paper = paper_new();
    FOR_EACH (Question, question, paper.exam->questions) {
        question->penalties = (Penalties){.typo = 0.1, .slip = 0.3, .memory = 0.4};
    }
    return paper;
}

/* Changes `old` to `new` on a line of its own. */
static void add_edit(GPtrArray *edits, EditKind kind, int line, const char *old, const char *new) {
    g_autofree char *above = g_strnfill(line - 1, '\n');
    g_autofree char *text = g_strconcat(above, old, NULL);
    g_ptr_array_add(edits, edit_new(kind, "answer.c", text, line - 1, (int)strlen(text), new));
}

static void add_typo(Paper *paper, const char *id, int line, const char *old, const char *new) {
    add_edit(record_question(paper->record, id)->typos, EDIT_TYPO, line, old, new);
}

Test(penalties, each_distinct_typo_costs_a_tenth) {
    g_auto(Paper) paper = priced_paper();
    paper_run(&paper, "q1", "+++");
    add_typo(&paper, "q1", 3, "", ";");
    add_typo(&paper, "q1", 4, "", ";");
    add_typo(&paper, "q1", 5, "True", "true");
    expect_points(&paper, "q1=3.2");
    cr_expect_eq(result_mark(paper.result, "q1")->mends->len, 3);
    cr_expect_eq(paper.result->status, STATUS_OK);
}

Test(penalties, a_habit_or_a_shared_line_costs_the_first_question) {
    g_auto(Paper) paper = priced_paper();
    FOR_EACH_TEXT (id, TEXTS("q1", "q2", "q3")) {
        paper_run(&paper, id, "+++");
    }
    add_typo(&paper, "q1", 3, "boolean", "bool");
    add_typo(&paper, "q1", 4, "", ";");
    add_typo(&paper, "q2", 9, "boolean", "bool");
    add_typo(&paper, "q2", 4, "", ";");
    add_typo(&paper, "q3", 20, "", ";");
    expect_points(&paper, "q1=3.2 q2=6 q3=1.8");
}

Test(penalties, a_fourth_typo_asks_for_a_review) {
    g_auto(Paper) paper = priced_paper();
    paper_run(&paper, "q1", "+++");
    FOR_EACH_TEXT (sign, TEXTS(";", ",", ")", "}")) {
        add_typo(&paper, "q1", 3, "", sign);
    }
    expect_points(&paper, "q1=2.4");
    cr_expect(messages_have(paper.result->reasons, MSG_MANY_TYPOS));
}

Test(penalties, the_better_of_mended_and_as_written_stands) {
    g_auto(Paper) paper = priced_paper();
    paper_run(&paper, "q1", "++-");
    add_edit(paper_run(&paper, "q1", "+++")->slips, EDIT_SLIP, 3, "<", "<=");
    paper_run(&paper, "q2", "---");
    TestRun *twice = paper_run(&paper, "q2", "+++");
    add_edit(twice->slips, EDIT_SLIP, 8, "<", "<=");
    add_edit(twice->slips, EDIT_SLIP, 9, "0", "1");
    expect_points(&paper, "q1=3 q2=2.4");
    const Mend *shown = result_mark(paper.result, "q1")->mends->pdata[0];
    cr_expect(shown->is_unused && shown->cost == 0 && shown->line == 3);
    cr_expect_eq(paper.result->reasons->len, 1);
    cr_expect(messages_have(paper.result->reasons, MSG_UNDER_HALF));
}

Test(penalties, the_edits_of_one_mistake_cost_once) {
    g_auto(Paper) paper = priced_paper();
    paper_run(&paper, "q1", "---");
    TestRun *mended = paper_run(&paper, "q1", "+++");
    add_edit(mended->slips, EDIT_SLIP, 3, "a", "{ a");
    add_edit(mended->slips, EDIT_SLIP, 5, ";", "; }");
    FOR_EACH (Edit, edit, mended->slips) {
        edit->mistake = 1;
    }
    expect_points(&paper, "q1=2.8");
}

Test(penalties, a_slip_in_shared_code_costs_one_question) {
    g_auto(Paper) paper = priced_paper();
    paper_run(&paper, "q1", "++-");
    add_edit(paper_run(&paper, "q1", "+++")->slips, EDIT_SLIP, 3, "<", "<=");
    paper_run(&paper, "q2", "---");
    add_edit(paper_run(&paper, "q2", "+++")->slips, EDIT_SLIP, 3, "<", "<=");
    expect_points(&paper, "q1=3 q2=6");
}

Test(penalties, a_memory_error_costs_its_share_and_no_more_than_its_groups) {
    g_auto(Paper) paper = priced_paper();
    add_fault(paper_run(&paper, "q1", "+++"), 0, FINDING_MEMORY, 7);
    add_fault(paper_run(&paper, "q2", "+++"), 2, FINDING_MEMORY, 8);
    add_fault(paper_run(&paper, "q3", "+++"), 0, FINDING_MEMORY, 7);
    expect_points(&paper, "q1=2.4 q2=4.5 q3=2");
}

Test(penalties, a_memory_error_that_fails_a_test_is_not_charged_twice) {
    g_auto(Paper) paper = priced_paper();
    TestRun *same = paper_run(&paper, "q1", "-++");
    add_fault(same, 0, FINDING_MEMORY, 7);
    add_fault(same, 2, FINDING_MEMORY, 7);
    TestRun *apart = paper_run(&paper, "q2", "-++");
    add_fault(apart, 0, FINDING_MEMORY, 8);
    add_fault(apart, 2, FINDING_MEMORY, 9);
    TestRun *cheap = paper_run(&paper, "q3", "++-");
    add_fault(cheap, 0, FINDING_MEMORY, 10);
    add_fault(cheap, 2, FINDING_MEMORY, 10);
    expect_points(&paper, "q1=1 q2=0.9 q3=1.2");
}

Test(penalties, a_memory_error_in_every_test_does_not_pay_for_a_failure) {
    g_auto(Paper) paper = priced_paper();
    TestRun *run = paper_run(&paper, "q1", "++-");
    for (int test = 0; test < 3; test++) {
        add_fault(run, test, FINDING_MEMORY, 7);
    }
    expect_points(&paper, "q1=1.8");
}

Test(penalties, a_failed_test_may_keep_a_part) {
    g_auto(Paper) paper = priced_paper();
    Outcome *partly = paper_run(&paper, "q1", "-++")->outcomes->pdata[0];
    partly->share = 0.5;
    expect_points(&paper, "q1=2.5");
}

Test(penalties, what_earns_under_half_unexplained_goes_to_the_teacher) {
    g_auto(Paper) paper = priced_paper();
    paper_run(&paper, "q1", "--+");
    record_add_question(paper.record, "q2", ANSWER_TODO);
    expect_points(&paper, "q1=1");
    cr_expect(paper.result->reasons->len == 1 &&
              messages_have(paper.result->reasons, MSG_UNEXPLAINED));
}

Test(penalties, an_item_leads_to_its_fault_or_else_to_its_answer) {
    g_auto(Paper) paper = priced_paper();
    submission_put(paper.submission, "answer.c", "answer.c", "int f(void);\n\nint f(void) {}\n");
    FOR_EACH (Question, question, paper.exam->questions) {
        question->file = g_strdup("answer.c");
        g_strfreev(question->defines);
        question->defines = g_strsplit(question_index == 0 ? "f" : "g", " ", -1);
    }
    paper_run(&paper, "q1", "--+");
    add_fault(paper_run(&paper, "q2", "--+"), 0, FINDING_CRASH, 7);
    expect_points(&paper, "q1=1 q2=1.5");
    cr_assert_eq(paper.result->items->len, 2);
    FOR_EACH (const ReviewItem, item, paper.result->items) {
        cr_expect_str_eq(item->question, item_index == 0 ? "q1" : "q2");
        cr_expect_str_eq(item->file, "answer.c");
        cr_expect_eq(item->line, item_index == 0 ? 3 : 7);
    }
}
