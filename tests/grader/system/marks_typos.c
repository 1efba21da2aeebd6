/* What a typo costs, where the exam has a typo_penalty. */
#include "support/marking.h"

static Attempt *attempt_with_penalty(const char *exam) {
    Attempt *attempt = attempt_new(exam);
    FOR_EACH (Question, question, attempt->submission->exam->questions) {
        question->penalties.typo = 0.1;
    }
    return attempt;
}

Test(typos, each_costs_a_tenth_and_a_repeat_nothing) {
    g_autoptr(Attempt) attempt = attempt_with_penalty("ie2016");
    attempt_edit(attempt, "square_root.c", "double previous;", "double previous");
    attempt_edit(attempt, "square_root.c", "double current = 1;", "double current = 1");
    attempt_edit(attempt, "square_root.c", "\"ERREUR\"", "“ERREUR”");
    attempt_mark(attempt, "ex2");
    assert_marks(attempt, "ex2=2.4");
    assert_feedback(attempt, "ex2", "puts(\"ERREUR\");");
}

Test(typos, an_answer_in_java_is_tested_in_c) {
    g_autoptr(Attempt) attempt = attempt_with_penalty("ie2016");
    attempt_rewrite(
        attempt, "nim_version_1.c", "generateArrayInit",
        "int[] t = new int[k];\n"
        "for (int i = 0; i < t.length; i++) { t[i] = 1 + (int)(randomReal() * nbMax); }\n"
        "return t;");
    attempt_mark(attempt, "ex3.q3");
    assert_marks(attempt, "ex3.q3=0.8");
}

Test(typos, a_mended_stub_earns_nothing) {
    g_autoptr(Attempt) attempt = attempt_with_penalty("ie2016");
    attempt_rewrite(attempt, "nim_version_1.c", "over", "return True");
    attempt_mark(attempt, "ex3.q4");
    assert_marks(attempt, "ex3.q4=0");
}

Test(typos, more_than_are_mended_cost_only_their_own_functions) {
    g_autoptr(Attempt) attempt = attempt_with_penalty("ie2016");
    g_autoptr(GString) helpers = g_string_new("#include <math.h>\n");
    for (int i = 0; i < 300; i++) {
        g_string_append_printf(helpers, "int f%d(int n) {\n    int k = n\n    return k;\n}\n", i);
        g_string_append(helpers, i == 200 ? "int open_bracket(int n) {\n    return (n;\n}\n" : "");
    }
    attempt_edit(attempt, "square_root.c", "#include <math.h>", helpers->str);
    attempt_mark(attempt, "ex2");
    assert_marks(attempt, "");
}
