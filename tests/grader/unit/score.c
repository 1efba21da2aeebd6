/* Scoring, on records that are written by hand: no file is read and no process runs. */
#include "score/score.h"
#include "support/paper.h"

Test(score, a_group_counts_only_if_all_its_tests_pass) {
    g_auto(Paper) paper = paper_new();
    paper_run(&paper, "q1", "++-");
    paper_run(&paper, "q2", "+-+");
    expect_points(&paper, "q1=3 q2=1.5");
    cr_expect_eq(paper.result->total, 4.5);
    cr_expect_eq(result_mark(paper.result, "q1")->state, MARK_PARTIAL);
    cr_expect_eq(paper.result->status, STATUS_OK);
}

Test(score, a_question_that_was_not_run_says_why) {
    g_auto(Paper) paper = paper_new();
    record_add_question(paper.record, "q1", ANSWER_BROKEN);
    record_add_question(paper.record, "q2", ANSWER_TODO);
    expect_points(&paper, "");
    cr_expect_eq(result_mark(paper.result, "q1")->state, MARK_BROKEN);
    cr_expect_eq(result_mark(paper.result, "q2")->state, MARK_TODO);
    cr_expect_eq(result_mark(paper.result, "q3")->state, MARK_MISSING);
}

Test(score, the_better_whole_run_stands) {
    g_auto(Paper) paper = paper_new();
    paper_run(&paper, "q1", "--+")->with_stand_ins = true;
    paper_run(&paper, "q1", "++-");
    paper_run(&paper, "q2", "++-")->with_stand_ins = true;
    paper_run(&paper, "q2", "++-");
    expect_points(&paper, "q1=3 q2=4.5");
    cr_expect_not(result_mark(paper.result, "q1")->with_stand_ins);
    cr_expect(result_mark(paper.result, "q2")->with_stand_ins);
}

Test(score, a_leak_costs_its_share_and_only_once) {
    g_auto(Paper) paper = paper_new();
    add_fault(paper_run(&paper, "q1", "+++"), 0, FINDING_LEAK, 7);
    add_fault(paper_run(&paper, "q2", "+++"), 1, FINDING_LEAK, 7);
    add_fault(paper_run(&paper, "q3", "+++"), 1, FINDING_LEAK, 8);
    expect_points(&paper, "q1=3 q2=6 q3=1.5");
    cr_expect(messages_have(result_mark(paper.result, "q2")->notes, MSG_LEAK_PAID));
}

Test(score, a_leak_is_not_paid_by_a_question_that_has_nothing) {
    g_auto(Paper) paper = paper_new();
    add_fault(paper_run(&paper, "q1", "---"), 0, FINDING_LEAK, 7);
    add_fault(paper_run(&paper, "q2", "+++"), 0, FINDING_LEAK, 7);
    expect_points(&paper, "q2=4.5");
}

Test(score, a_memory_error_fails_its_test_once) {
    g_auto(Paper) paper = paper_new();
    add_fault(paper_run(&paper, "q1", "+++"), 0, FINDING_MEMORY, 7);
    add_fault(paper_run(&paper, "q2", "+++"), 0, FINDING_MEMORY, 7);
    expect_points(&paper, "q1=1 q2=6");
    const Outcome *lucky = result_mark(paper.result, "q1")->outcomes->pdata[0];
    cr_expect_eq(lucky->message->id, MSG_RIGHT_BY_LUCK);
}

Test(score, a_test_that_was_left_out_asks_even_of_no_attempt) {
    g_auto(Paper) paper = paper_new();
    Question *question = paper.exam->questions->pdata[0];
    question->penalties.slip = 0.3;
    TestRun *run = paper_run(&paper, "q1", "---");
    Outcome *left_out = run->outcomes->pdata[2];
    left_out->status = OUTCOME_SKIPPED;
    left_out->review = MESSAGE(MSG_TESTS_LEFT_OUT, "q1");
    run->is_no_attempt = true;
    expect_points(&paper, "");
    cr_expect_eq(paper.result->status, STATUS_REVIEW);
}

Test(score, the_total_is_capped_before_the_style_penalty) {
    g_auto(Paper) paper = paper_new();
    paper.exam->style_penalty = 2;
    FOR_EACH_TEXT (id, TEXTS("q1", "q2", "q3")) {
        paper_run(&paper, id, "+++");
    }
    for (StyleKind kind = 0; kind < STYLE_CHECKS; kind++) {
        record_add_style(paper.record)->share = kind != STYLE_COMMENTS;
    }
    expect_points(&paper, "q1=4 q2=6 q3=2");
    cr_expect(paper.result->total == 9.5 && paper.result->bonus == 2);
}

Test(score, what_could_not_be_marked_is_never_a_zero) {
    g_auto(Paper) paper = paper_new();
    g_autoptr(ExamResult) unmarked = score_unmarked(paper.submission, "corrupt");
    cr_expect(unmarked->status == STATUS_ERROR && unmarked->marks->len == 0);
}

static void draw_record(Paper *paper, GRand *random) {
    FOR_EACH_TEXT (id, TEXTS("q1", "q2", "q3")) {
        for (int runs = g_rand_int_range(random, 0, 3); runs > 0; runs--) {
            char signs[] = "+++";
            signs[g_rand_int_range(random, 0, 3)] = g_rand_boolean(random) ? '+' : '-';
            TestRun *run = paper_run(paper, id, signs);
            run->with_stand_ins = g_rand_boolean(random);
            add_fault(run, g_rand_int_range(random, 0, 3),
                      g_rand_int_range(random, FINDING_MEMORY, FINDING_CRASH + 1),
                      g_rand_int_range(random, 1, 4));
        }
    }
}

/* So a kept record gives the marks of a fresh one, and a stored result opens whole. */
Test(score, records_and_results_survive_their_json) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_auto(Paper) paper = paper_new();
        draw_record(&paper, random);
        g_autofree char *kept = record_to_json(paper.record);
        g_autoptr(Record) reread = record_from_json(kept);
        g_autoptr(ExamResult) first = score_submission(paper.submission, paper.record, NULL);
        g_autoptr(ExamResult) second = score_submission(paper.submission, reread, NULL);
        g_autofree char *json = result_to_json(first);
        g_autofree char *from_kept = result_to_json(second);
        g_autoptr(ExamResult) stored = result_from_json(json);
        g_autofree char *from_stored = result_to_json(stored);
        cr_assert_str_eq(from_kept, json);
        cr_assert_str_eq(from_stored, json);
        cr_assert(first->total >= 0 && first->total <= first->out_of);
    }
}

Test(score, damaged_json_is_refused) {
    FOR_EACH_TEXT (json, TEXTS("", "{}", "[]", "{\"questions\": 3}", "{\"questions\": [{}]}",
                               "{\"questions\": [], \"reviews\": [[99999]]}")) {
        cr_expect_null(record_from_json(json), "%s", json);
        cr_expect_null(result_from_json(json), "%s", json);
    }
}
