/* The search for slips, from a faulty answer to its mark. */
#include "support/marking.h"

static Attempt *attempt_with_slips(const char *exam) {
    Attempt *attempt = attempt_new(exam);
    FOR_EACH (Question, question, attempt->submission->exam->questions) {
        question->penalties.slip = 0.3;
    }
    return attempt;
}

static void assert_body_earns(const char *id, const char *function, const char *body,
                              const char *losses) {
    g_autoptr(Attempt) attempt = attempt_with_slips("ie2016");
    attempt->checks_memory = true; /* Some slips show only there. */
    attempt_rewrite(attempt, exam_question(attempt->submission->exam, id)->file, function, body);
    attempt_mark(attempt, id);
    assert_marks(attempt, losses);
}

Test(mended_slips, an_integer_half_in_two_places_costs_once) {
    assert_body_earns("ex2", "squareRoot",
                      "if (a <= 0) { puts(\"ERREUR\"); return 1; }\n"
                      "double u = 1, v = 1 / 2 * (u + a / u);\n"
                      "while (fabs(v - u) > epsilon) {\n u = v;\n v = 1 / 2 * (u + a / u);\n }\n"
                      "return v;",
                      "ex2=2.1");
}

Test(mended_slips, a_slip_that_only_valgrind_sees) {
    assert_body_earns("ex3.q7", "sumNim",
                      "int *sum = malloc(3 * sizeof(int));\n"
                      "for (int i = 0; i < 4; i++) sum[i] = bi[i] != bj[i];\n return sum;",
                      "ex3.q7=1.05");
}

Test(mended_slips, an_unset_sum) {
    assert_body_earns("ex3.q6", "binToDecimal",
                      "int s;\n for (int i = 0; i < 4; i++) s = 2 * s + tab[i];\n return s;",
                      "ex3.q6=0.7");
}

Test(mended_slips, two_slips_cost_twice_and_three_are_too_many) {
    const char *const two = "int *t = malloc(k);\n"
                            "for (int i = 0; i < k; i++) t[i] = rand() % nbMax;\n return t;";
    const char *const three = "int *t = malloc(k);\n"
                              "for (int i = 0; i > k; i++) t[i] = rand() % nbMax;\n return t;";
    assert_body_earns("ex3.q3", "generateArrayInit", two, "ex3.q3=0.4");
    assert_body_earns("ex3.q3", "generateArrayInit", three, "ex3.q3=0");
}

Test(mended_slips, an_endless_loop_is_mended) {
    assert_body_earns("ex3.q6", "binToDecimal",
                      "int s = 0, i = 0;\n while (i < 4) { s = 2 * s + tab[i]; }\n return s;",
                      "ex3.q6=0.7");
}

Test(mended_slips, a_constant_gains_nothing) {
    assert_body_earns("ex3.q8", "favorableState", "return true;", "ex3.q8=0");
}

Test(mended_slips, a_slip_in_a_helper_is_shown_on_its_line) {
    g_autoptr(Attempt) attempt = attempt_with_slips("ie2016");
    attempt_rewrite(attempt, "nim_version_2.c", "favorableState", "return total(state, n) != 0;");
    attempt_edit(attempt, "nim_version_2.c", "bool favorableState",
                 "static int total(const int *t, int n) {\n int s = 0;\n"
                 " for (int i = 1; i < n; i++) s ^= t[i];\n return s;\n}\nbool favorableState");
    attempt_mark(attempt, "ex3.q8");
    assert_marks(attempt, "ex3.q8=1.75");
    const Mark *mark = attempt->marked->marks->pdata[0];
    const Mend *mend = mark->mends->pdata[0];
    cr_assert_eq(mend->line, line_of(attempt, "nim_version_2.c", "int i = 1; i < n; i++) s"));
    assert_feedback(attempt, "ex3.q8", "for (int i = 1; i < n; i++) s ^= t[i];");
}

Test(mended_slips, two_questions_on_one_function_pay_once) {
    g_autoptr(Attempt) attempt = attempt_with_slips("queens");
    attempt->checks_memory = true;
    attempt_edit(attempt, "main.c", "int count = 0;", "int count;");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "step12=1.4");
}

Test(mended_slips, nothing_is_searched_for_unless_the_exam_asks) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    FOR_EACH (Question, question, attempt->submission->exam->questions) {
        question->penalties.slip = PENALTY_OFF;
    }
    attempt_rewrite(attempt, "nim_version_2.c", "binToDecimal",
                    "return 8 * tab[0] + 4 * tab[1] + 2 * tab[2] - tab[3];");
    attempt_mark(attempt, "ex3.q6");
    assert_marks(attempt, "ex3.q6=0");
}

/* Its only progress is in one cell of an array, and takes a good part of its time. */
Test(mended_slips, slow_code_is_not_taken_for_an_endless_loop) {
    assert_body_earns("ex3.q6", "binToDecimal",
                      "static int count[100000];\n"
                      "while (count[99999] < 40000000) count[99999]++;\n"
                      "return 8 * tab[0] + 4 * tab[1] + 2 * tab[2] + tab[3];",
                      "");
}
