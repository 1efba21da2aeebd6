#include "report/feedback.h"
#include "support/made_results.h"

static const FeedbackStyle PLAIN = {0};

Test(feedback, the_table_has_a_line_for_each_question) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 4, 1.5);
    g_autofree char *table = feedback_table(result, PLAIN);
    cr_assert_str_eq(table, "  ✓ q1     Sum of an array      4 / 4    passed\n"
                            "  ~ q2     A guessing game    1.5 / 6    partly right\n"
                            "  · q3     Faster (bonus)       0 / 2    to do\n"
                            "    Total                     5.5 / 10\n");
}

Test(feedback, a_failure_is_told_in_full_but_a_stub_is_not) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 4, 0);
    last_outcome(mark_at(result, 1))->dialogue = g_strdup("Guess?\n> 3\n");
    g_autofree char *failed = feedback_question(result, mark_at(result, 1), PLAIN);
    assert_contains(failed, "✗ the last value counts\n");
    assert_contains(failed, "| Guess?\n      | > 3\n    sum({1, 2}, 2) returned 1, expected 3\n"
                            "    Hint: Check where the loop stops.\n");
    g_autofree char *stub = feedback_question(result, mark_at(result, 2), PLAIN);
    assert_contains(stub, "Not started: the answer goes in sum.c.");
    assert_lacks(stub, "✗");
}

Test(feedback, a_finding_is_told_once_with_its_line) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 3, 6);
    Mark *question = mark_at(result, 0);
    g_autoptr(Finding) leak =
        finding_new(FINDING_LEAK, "sum.c", 2, MESSAGE(MSG_QUOTED, "never freed"));
    leak->raw = g_strdup("4 bytes in 1 blocks");
    question->leak_penalty = 1;
    findings_take(question->findings, finding_ref(leak));
    findings_take(last_outcome(question)->findings, finding_ref(leak));
    findings_take(result->findings, finding_ref(leak));
    findings_take(result->findings,
                  finding_new(FINDING_WARNING, "sum.c", 99, MESSAGE(MSG_QUOTED, "unused")));
    g_autofree char *text = feedback_text(result);
    assert_contains(text,
                    "Memory leak in sum.c:2\n    never freed\n       2 | return malloc(4);\n");
    assert_contains(text, "Warning in sum.c:99\n    unused\n");
    assert_lacks(strstr(text, "Memory leak in") + 1, "Memory leak in");
    assert_lacks(text, "4 bytes");
    g_autofree char *raw = feedback_question(result, question, (FeedbackStyle){.raw = true});
    assert_contains(raw, "4 bytes in 1 blocks");
}

Test(feedback, the_first_failure_can_stand_alone) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 0, 6);
    Mark *question = mark_at(result, 0);
    add_outcome(question, "zeros", "zeros add nothing", OUTCOME_FAILED);
    g_autofree char *all = feedback_question(result, question, PLAIN);
    g_autofree char *first =
        feedback_question(result, question, (FeedbackStyle){.first_failure_only = true});
    assert_contains(all, "zeros add nothing");
    assert_lacks(first, "zeros add nothing");
    assert_contains(first, "1 more check failed.");
}

Test(feedback, only_our_own_colours_reach_the_terminal) {
    g_autoptr(ExamResult) result = quiz_result_saying("\x1b[2J\r\a");
    g_autofree char *text = feedback_text(result);
    cr_assert_null(strpbrk(text, "\x1b\r\a"));
    assert_contains(text, "From your teacher:\n    \\x1b[2J");
    const FeedbackStyle style = {.colour = true, .raw = true};
    g_autofree char *coloured = feedback_question(result, mark_at(result, 0), style);
    assert_contains(coloured, "\x1b[31m");
    assert_lacks(coloured, "\x1b[2J");
}

Test(feedback, an_error_gives_its_cause_and_no_total) {
    g_autoptr(ExamResult) result = quiz_error("Student One", "The archive is corrupt.");
    g_autofree char *text = feedback_text(result);
    assert_contains(text, "could not be marked.\n  The archive is corrupt.\n");
    assert_lacks(text, "Total");
}

Test(feedback, long_output_is_cut_and_unchecked_memory_is_said) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 0, 6);
    last_outcome(mark_at(result, 0))->dialogue = g_strnfill(100000, 'x');
    result->memory_checked = false;
    g_autofree char *text = feedback_text(result);
    cr_assert_lt(strlen(text), 6000);
    assert_contains(text, "bytes cut");
    assert_contains(text, "Memory was not checked");
}

Test(feedback, memory_is_not_called_unchecked_where_nothing_ran) {
    g_autoptr(Scratch) scratch = new_scratch();
    ExamResult *result = quiz_result("only-overrides", 4, 0);
    result->memory_checked = false;
    FOR_EACH (const Mark, mark, result->marks) {
        g_ptr_array_set_size(mark->outcomes, 0);
    }
    g_autoptr(GPtrArray) results = CLASS_OF(result);
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){0});
    assert_lacks(summary, "not checked");
    must_run(scratch, "! grep -r 'not checked' \"$T/quiz\"");
}

Test(feedback, a_first_failure_fits_a_screen_and_keeps_the_end_of_the_dialogue) {
    g_autoptr(ExamResult) result = quiz_result("Student One", 0, 6);
    Mark *question = mark_at(result, 0);
    GString *dialogue = g_string_new(NULL);
    for (int turn = 1; turn <= 50; turn++) {
        g_string_append_printf(dialogue, "Guess?\n> %d\n", turn);
        findings_take(question->findings,
                      finding_new(FINDING_LEAK, "sum.c", turn, MESSAGE(MSG_QUOTED, "never freed")));
    }
    last_outcome(question)->dialogue = g_string_free(dialogue, FALSE);
    const FeedbackStyle style = {.first_failure_only = true};
    g_autofree char *brief = feedback_question(result, question, style);
    g_auto(GStrv) lines = g_strsplit(brief, "\n", -1);
    cr_assert_leq(g_strv_length(lines), 29, "%s", brief);
    assert_contains(brief, "> 50\n    sum({1, 2}, 2) returned 1");
    assert_lacks(brief, "> 1\n");
    assert_contains(strstr(brief, "Hint:"), "Memory leak");
    g_autofree char *whole = feedback_question(result, question, (FeedbackStyle){.raw = true});
    assert_contains(whole, "> 1\n");
}
