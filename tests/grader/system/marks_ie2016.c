/* What each kind of answer earns. Several faults share a submission: each must keep to its
 * question. */
#include "support/marking.h"

#include "base/list.h"

#define V1 "nim_version_1.c"
#define V2 "nim_version_2.c"
#define GAME "nim_two_players.c"
#define COMPUTER "nim_vs_computer.c"

Test(ie2016, a_leak_costs_its_share_and_names_its_line) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_edit(attempt, V2, "free(heap);", "");
    attempt_edit(attempt, GAME, "free(heaps);", "exit(0);");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q5=2.125 ex3.q8=2.125");
    g_autofree char *sentence = g_strdup_printf("the block allocated at " V2 ":%d is never freed",
                                                line_of(attempt, V2, "decInBinary(state[i])"));
    assert_feedback(attempt, "ex3.q8", sentence);
}

Test(ie2016, wrong_functions_cost_nothing_to_those_that_use_them) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_rewrite(attempt, V2, "binToDecimal", "return tab[0] * 0;");
    attempt_inject(attempt, V2, "sumNim", "*(volatile int *)0 = 1;");
    attempt_inject(attempt, V1, "over", "exit(0);");
    attempt_inject(attempt, V1, "inputBetweenBounds", "for (;;) {}");
    attempt_edit(attempt, V1, "k * sizeof(int)", "k");
    attempt_edit(attempt, V1, "i < n; i++) {\n        printf", "i <= n; i++) {\n        printf");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q1=0 ex3.q2=0 ex3.q3=0 ex3.q4=0 ex3.q6=0 ex3.q7=0");
    assert_feedback(attempt, "ex3.q1", "its time ran out");
    assert_feedback(attempt, "ex3.q2", "reads past the end of an array");
    assert_feedback(attempt, "ex3.q3", "writes past the end of the block allocated at " V1);
    assert_feedback(attempt, "ex3.q4", "ended the program instead of returning");
    assert_feedback(attempt, "ex3.q6", "binToDecimal({0, 0, 0, 1}) returned 0, expected 1");
    assert_feedback(attempt, "ex3.q7", "(volatile int *)0 is NULL");
}

Test(ie2016, near_misses_earn_their_share) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt_edit(attempt, "answers.txt", "-1 | 12 | -12 | 0   | v=12 fin:-12",
                 "-1 | 3 | -3 | 0 | v=3 fin:-3");
    attempt_edit(attempt, "answers.txt", "0  | -12 | -12 | fin:-12", "0 | -3 | -3 | fin:-3");
    attempt_edit(attempt, "answers.txt", "-8  | -12 | v=4 fin:-8", "1 | -3 | v=4 fin:1");
    attempt_edit(attempt, "answers.txt", "7+30-5", "32");
    attempt_edit(attempt, "square_root.c", "> epsilon", ">= epsilon");
    attempt_edit(attempt, V1, "number > bMax", "number >= bMax");
    attempt_edit(attempt, V1, "* nbMax);", "* (nbMax - 1));");
    attempt_rewrite(attempt, V1, "over",
                    "bool all = true; for (int i = 0; i < n; i++) { if (all && tab[i]) { all = "
                    "false; } } return all;");
    attempt_edit(attempt, GAME, "wins\\n\", player", "wins\\n\", 3 - player");
    attempt_rewrite(
        attempt, "nim_favorable_test.c", "main",
        "assert(favorableState((int[]){1, 2}, 2) && !favorableState((int[]){0, 0}, 2));");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex1.q1=3.111 ex1.q2=0.75 ex2=2.75 ex3.q1=0.85 ex3.q3=0.7 ex3.q4=0.55 "
                          "ex3.q5=2.15 ex3.q9=0.5");
    assert_feedback(attempt, "ex3.q5", "Player1, which heap ?");
}

Test(ie2016, answers_that_are_right_by_luck_earn_nothing) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_rewrite(attempt, "square_root.c", "squareRoot",
                    "if (a <= 0) { puts(\"ERREUR\"); return 1; } return sqrt(a) + 0 * epsilon;");
    attempt_edit(attempt, V2, "int value = 0;", "int value;");
    attempt_edit(attempt, V2, "int *sum = malloc(NB_BITS * sizeof(int));",
                 "static int sum[NB_BITS];");
    attempt_edit(attempt, V2, "    bool favorable",
                 "    free(total);\n    total[0] += 0;\n    bool favorable");
    attempt_rewrite(attempt, V1, "generateArrayInit",
                    "int *t = malloc(k * sizeof *t); for (int i = 0; i < k; i++) { t[i] = 1 + i % "
                    "nbMax; } return t;");
    attempt_rewrite(attempt, "nim_favorable_test.c", "main",
                    "puts(\"All tests passed\"); return 0;");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex2=0 ex3.q3=0 ex3.q6=0 ex3.q7=0 ex3.q8=0 ex3.q9=0");
    assert_feedback(attempt, "ex2", "calls sqrt");
    assert_feedback(attempt, "ex3.q6", "never initialised");
    assert_feedback(attempt, "ex3.q7", "does not come from malloc");
    assert_feedback(attempt, "ex3.q8", "already freed");
}

Test(ie2016, harmless_habits_cost_nothing) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    attempt_inject(attempt, GAME, "playTurn",
                   "system(\"clear\"); sleep(2); fflush(stdin); puts(\"Choose among heaps 0-2\");");
    attempt_inject(attempt, COMPUTER, "main",
                   "setvbuf(stdout, NULL, _IOFBF, 4096); time_t end = time(NULL) + 1; while "
                   "(time(NULL) < end) {}");
    attempt_inject(attempt, V1, "generateArrayInit",
                   "srand(time(NULL)); FILE *log = fopen(\"log.txt\", \"a\"); fputs(\"x\", log); "
                   "fclose(log);");
    attempt_edit(attempt, V1, "(int)(randomReal() * nbMax)", "rand() % nbMax");
    attempt_inject(attempt, V1, "displayArray", "printf(\"debug: n = %d\\n\", n);");
    attempt_rewrite(attempt, V1, "inputBetweenBounds",
                    "char line[32] = \"\"; read(0, line, 31); int x = atoi(line); return x < bMin "
                    "|| x > bMax ? inputBetweenBounds(bMin, bMax) : x;");
    attempt_inject(attempt, V2, "sumNim",
                   "static jmp_buf back; void away(void) { char pad[40] = \"\"; puts(pad); "
                   "longjmp(back, 1); } if (!setjmp(back)) { away(); } int vla[bi[0] + 30]; for "
                   "(int *p = vla; p < vla + 30; p++) { *p = 0; }");
    attempt_edit(attempt, "square_root.c", "return current;", "return previous;");
    attempt_edit(attempt, "square_root.c", "puts(\"ERREUR\")", "fputs(\"ERREUR\", stderr)");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "");
}

Test(ie2016, a_fault_in_a_shared_helper_costs_once) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt->checks_memory = true;
    submission_put(attempt->submission, "trace_calls.c", "trace_calls.c",
                   "#include <stdlib.h>\nvoid leaky(void) {\n    *(char *)malloc(1) = 0;\n}\n");
    attempt_inject(attempt, V1, "displayArray", "void leaky(void); leaky();");
    attempt_inject(attempt, V2, "binToDecimal", "void leaky(void); leaky();");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q2=0.425");
    assert_feedback(attempt, "ex3.q6", "was counted under ex3.q2");
}

Test(ie2016, code_that_relies_on_its_own_helpers_is_marked_as_written) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt_edit(attempt, V1, "bool over(", "int calls;\nbool over(");
    attempt_inject(attempt, V1, "over", "calls++;");
    attempt_edit(attempt, GAME, "    printf(\"Player%d wins",
                 "    extern int calls;\n    if (calls > 0) printf(\"Player%d wins");
    attempt_mark(attempt, "ex3.q5");
    assert_marks(attempt, "");
}

Test(ie2016, a_scanf_that_waits_twice_gets_its_hint) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt_rewrite(attempt, V1, "inputBetweenBounds",
                    "int x; do { scanf(\"%d\\n\", &x); } while (x < bMin || x > bMax); return x;");
    attempt_mark(attempt, "ex3.q1");
    assert_marks(attempt, "ex3.q1=0");
    assert_feedback(attempt, "ex3.q1", "With a space or a \\n after its %d");
}

Test(ie2016, a_function_that_does_not_compile_costs_itself) {
    g_autoptr(Attempt) attempt = attempt_new("ie2016");
    attempt_edit(attempt, V2, "int value = 0;", "int value = 0");
    attempt_edit(attempt, V1, "i < n; i++) {\n        printf",
                 "i < t.length; i++) {\n        printf");
    attempt_edit(attempt, V1, "            return false;\n        }", "            return false;");
    attempt_edit(attempt, "square_root.c", "<stdio.h>", "<stdoi.h>");
    attempt_mark(attempt, NULL);
    assert_marks(attempt, "ex3.q2=0 ex3.q4=0 ex3.q6=0");
    assert_feedback(attempt, "ex3.q2", "length");
    cr_assert(text_is(attempt->result, "status", "review"));
}
