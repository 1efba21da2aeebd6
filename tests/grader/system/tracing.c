/* trace, try, and a crash under run. */
#include "support/support.h"

#define WORK " --exam ie2016 \"$T/work\" </dev/null"

/* The reference, with another body for `over`, which starts on line 1 of its own file. */
static Scratch *work_with(const char *over) {
    Scratch *scratch = new_scratch();
    must_run(scratch, "cp -r reference/ie2016 \"$T/work\" && "
                      "sed -i '/^bool over/,/^}/d' \"$T/work/nim_version_1.c\"");
    g_autofree char *old = get_file(scratch->path, "work/nim_version_1.c");
    g_autofree char *text = g_strdup_printf("#include <stdbool.h>\n%s\n%s", over, old);
    put_file(scratch->path, "work/nim_version_1.c", text);
    return scratch;
}

/* Runs of spaces count as one, so that a test says nothing of the columns' widths. */
static void expect(const Scratch *scratch, const char *command, const char *const *parts) {
    g_auto(Run) run = shell(scratch, EXAMINER " %s | tr -s ' '", command);
    FOR_EACH_TEXT (part, parts) {
        assert_contains(run.output, part);
    }
    g_auto(GStrv) lines = g_strsplit(run.output, "\n", -1);
    cr_assert_leq(g_strv_length(lines), 40, "%s", run.output);
}

#define COUNTS                                                                                     \
    "bool over(const int *tab, int n) {\n int sum;\n for (int i = 0; i < n; i++) {\n"              \
    " sum = tab[i];\n }\n return sum == 0;\n}"

Test(tracing, a_loop_has_a_row_for_each_turn_and_an_unset_value_shows) {
    g_autoptr(Scratch) scratch = work_with(COUNTS);
    const char *const *rows = TEXTS("line when sum i returns\n4 before ?\n4 turn 1 5 0\n"
                                    "4 turn 2 0 1\n7 return 0 true\n",
                                    "Throughout: tab = {5, 0}, n = 2", "A ? has not been given");
    expect(scratch, "trace --call 'over((int[]){5, 0}, 2)'" WORK, rows);
    expect(scratch, "check -q ex3.q4" WORK, TEXTS("make trace Q=ex3.q4"));
    hide_valgrind();
    expect(scratch, "trace --call 'over({5, 0}, 2)'" WORK, rows);
    expect(scratch, "trace -q ex3.q4" WORK, TEXTS("returned true, expected false", "4 turn 2"));
}

Test(tracing, an_endless_loop_shows_the_turns_that_repeat) {
    g_autoptr(Scratch) scratch =
        work_with("bool over(const int *tab, int n) {\n int i = 0;\n while (i < n) {\n"
                  " if (tab[i] != 0) return false;\n i = 1 - i;\n }\n return true;\n}");
    expect(
        scratch, "trace -q ex3.q4" WORK,
        TEXTS("nim_version_1.c:4\n this loop does not end", "round and round, 2 rows at a time"));
}

Test(tracing, each_recursive_call_has_a_row) {
    hide_valgrind();
    g_autoptr(Scratch) scratch =
        work_with("bool over(const int *tab, int n) {\n return n == 0 || over(tab + 1, n - 1);\n}");
    expect(scratch, "trace --call 'over({4, 5}, 2)'" WORK,
           TEXTS("2 call {4, 5} 2\n2 call {5} 1\n", "3 return {4, 5} 2 true"));
}

Test(tracing, a_call_shows_its_result_its_output_and_its_memory_error) {
    g_autoptr(Scratch) scratch = work_with(COUNTS);
    expect(scratch, "try --call 'over((int[]){0, 3}, 2)'" WORK, TEXTS("2) returned false"));
    expect(scratch, "try --call 'displayArray({7, 8}, 2)'" WORK, TEXTS("| 7 8"));
    expect(scratch, "trace --call 'over((int[]){0, 0}, 3)'" WORK,
           TEXTS("Memory error in nim_version_1.c:5", "tab[2] does not exist", "4 turn 2 0 1"));
}

Test(tracing, a_call_that_cannot_be_made_says_why) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = work_with(COUNTS);
    expect(scratch, "try --call 'over(3)'" WORK, TEXTS("In your CALL", "bool over(const int *tab"));
    expect(scratch, "try --call 'over({1, 2, 1)'" WORK " 2>&1", TEXTS("do not match"));
    expect(scratch, "try --call 'ovr(1)'" WORK " 2>&1", TEXTS("no function that your files"));
}

Test(tracing, practice_takes_any_string_but_those_of_the_exercise) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = work_with(COUNTS);
    expect(scratch, "try -q ex1.q1 --args 7@30" WORK, TEXTS("3 | -1 | 30 | -23 | 7 |"));
    expect(scratch, "try -q ex1.q1 --args @012%4" WORK, TEXTS("too near"));
    expect(scratch, "try -q ex2" WORK, TEXTS("nothing to practise on"));
}

Test(tracing, run_accepts_windows_habits_and_explains_a_crash) {
    g_autoptr(Scratch) scratch = work_with(COUNTS);
    put_file(scratch->path, "work/nim_two_players.c",
             "#include <conio.h>\n#include <stdio.h>\nint main(void) {\n int *heaps = NULL, i;\n"
             " scanf_s(\"%d\", &i);\n return heaps[i];\n}\n");
    expect(scratch, "run -p nim_two_players" WORK " <<<2 2>&1",
           TEXTS("nim_two_players.c:6", "heaps is NULL", "i = 2"));
}

Test(tracing, the_page_has_the_first_failure_traced_and_folded) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = work_with(COUNTS);
    must_run(scratch, "mkdir \"$T/class\" && mv \"$T/work\" \"$T/class/last-only\" && " EXAMINER
                      " grade \"$T/class\" -o \"$T/out\" && "
                      "grep -rq '<details class=\"trace\">.*over, in nim_version_1.c' \"$T/out\"");
}
