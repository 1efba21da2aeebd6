/* The student's commands, through make, on copies of the exams in a folder with a space. */
#include "support/support.h"

#define HERE "cd \"$T/my work\" && "
#define IN_EXAM "cd \"$T/my work/student_template/ie2016\" && "

/* The copy shares the grader that is built already: its own `make all` has nothing to do. */
static Scratch *new_desk(void) {
    Scratch *scratch = new_scratch();
    must_run(scratch,
             "make -s all && W=\"$T/my work\" && mkdir -p \"$W\"/{build,tests,grader/make} && "
             "cp -r subject reference student_template \"$W\" && "
             "for exam in ie2016 queens; do cp -r tests/$exam \"$W/tests\"; "
             "cp tests/$exam/blank/*.* \"$W/student_template/$exam\"; done && "
             "cp grader/make/{student,system}.mk \"$W/grader/make\" && "
             "ln -s \"$PWD/build/examiner\" \"$W/build\" && "
             "printf 'include grader/make/student.mk\\nall:\\n' > \"$W/Makefile\"");
    return scratch;
}

static void expect(const Scratch *scratch, const char *command, bool succeeds,
                   const char *const *parts) {
    g_auto(Run) run = shell(scratch, "%s", command);
    cr_assert_eq(run.status == 0, succeeds, "%s\nended with %d:\n%s", command, run.status,
                 run.output);
    FOR_EACH_TEXT (part, parts) {
        assert_contains(run.output, part);
    }
    assert_lacks(run.output, "***");
    assert_lacks(run.output, "\x1b");
}

static void edit_answer(const Scratch *scratch, const char *name, const char *text) {
    g_autofree char *path = join_path("my work/student_template/ie2016", name);
    put_file(scratch->path, path, text);
}

Test(student, help_lists_what_can_be_typed_here) {
    g_autoptr(Scratch) scratch = new_scratch();
    expect(scratch, "make", true, TEXTS("make watch", "make handout", "make test", "grade.sh"));
    g_auto(Run) inside = shell(scratch, "cd student_template/queens && make");
    assert_contains(inside.output, "make submit");
    assert_lacks(inside.output, "make test");
}

Test(student, an_untouched_exam_does_not_fail_a_finished_one) {
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch,
           HERE "cp reference/ie2016/{nim*,square*,answers*} student_template/ie2016 && "
                "cp tests/ie2016/blank/nim_vs_computer.c student_template/ie2016 && make check",
           true, TEXTS("20 / 20", "Next, for the bonus: ex3.q10", "queens is not started"));
}

static void expect_alone(const Scratch *scratch, const char *edit, const char *first) {
    g_auto(Run) run = shell(
        scratch,
        IN_EXAM "sed '%s' ../../reference/ie2016/square_root.c >square_root.c; make check Q=ex2",
        edit);
    assert_contains(run.output, first);
    assert_lacks(run.output, "expected");
    assert_lacks(run.output, "(nothing)");
}

Test(student, code_that_does_not_compile_is_told_that_alone) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_desk();
    expect_alone(scratch, "s/double current = 1;/double current = 2/; s/> epsilon/== epsilon/",
                 "+ double current = 2;");
    expect_alone(scratch, "s/return current;/return fabs();/", "This call lacks an argument");
}

Test(student, only_a_value_is_called_a_printed_result_and_verbose_shows_each_failure) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_desk();
    edit_answer(scratch, "square_root.c",
                "#include <stdio.h>\ndouble squareRoot(int a, double e) {\n"
                "    if (a < e) { printf(\"Error\"); }\n    return 1;\n}\n");
    g_auto(Run) run = shell(scratch, IN_EXAM "make check Q=ex2 V=1");
    assert_contains(run.output, "expected 2");
    assert_lacks(run.output, "prints its result");
    assert_lacks(run.output, "checks failed");
    expect(scratch, IN_EXAM "sed -i 's/\"Error\"/\"%f\", a * e/' square_root.c; make check Q=ex2",
           false, TEXTS("prints its result", "checks failed"));
}

Test(student, settings_arrive_as_typed_and_never_from_the_environment) {
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch,
           IN_EXAM "D='../it'\\''s $(a) \"b\" #1' && cp -r ../../reference/ie2016 \"$D\" && "
                   "make check Q=EX3.Q4 DIR=\"$D\"",
           true, TEXTS("ex3.q4 is done"));
    expect(scratch, HERE "DIR=reference EXAM=queens P=x make check Q=ex3.q4", false,
           TEXTS("to do", "make hint Q=ex3.q4"));
    expect(scratch, HERE "cd reference/ie2016 && make -C ../.. check Q=ex3.q4 DIR=.", true,
           TEXTS("1 / 1"));
}

Test(student, a_mistyped_command_says_what_to_type) {
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch, HERE "make check Q=q44", false, TEXTS("no question \"q44\"", "ex3.q4"));
    expect(scratch, HERE "make check EXAM=nim", false, TEXTS("ie2016 queens"));
    expect(scratch, HERE "make check DIR=nowhere", false, TEXTS("nowhere cannot be read"));
    expect(scratch, HERE "make submit", false, TEXTS("EXAM=ie2016", "EXAM=queens"));
    expect(scratch, IN_EXAM "make run", false, TEXTS("which program?", "P=square_root"));
    expect(scratch, IN_EXAM "make check ex3.q4", false, TEXTS("Q=ex3.q4"));
    expect(scratch, IN_EXAM "make hint q=q4 && make hint Q=sumNim", true,
           TEXTS("ex3.q4", "ex3.q7"));
}

Test(student, a_template_without_a_blank_copy_is_explained) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch, HERE "rm -r tests/ie2016/blank && make check Q=ex3.q4", false,
           TEXTS("tests/ie2016/blank/", "DIR="));
}

Test(student, hints_come_one_at_a_time) {
    g_autoptr(Scratch) scratch = new_desk();
    g_auto(Run) first = shell(scratch, HERE "make hint Q=ex3.q4");
    assert_contains(first.output, "Hint 1 of 2");
    assert_lacks(first.output, "Hint 2");
    expect(scratch, IN_EXAM "make hint Q=ex3.q4", true, TEXTS("Hint 1", "Hint 2 of 2", "last"));
    expect(scratch, IN_EXAM "make hint Q=ex3.q4", true, TEXTS("Hint 2 of 2"));
    expect(scratch, IN_EXAM "make hint", true, TEXTS("ex1.q1", "Hint 1 of"));
}

Test(student, hints_skip_the_groups_that_pass) {
    g_autoptr(Scratch) scratch = new_desk();
    edit_answer(scratch, "square_root.c",
                "double squareRoot(int a, double e) { double u = a; for (int i = 0; i < 99; i++) { "
                "u = (u + a / u) / 2; } return u + 0 * e; }\n");
    g_auto(Run) run = shell(scratch, IN_EXAM "make hint Q=ex2");
    assert_contains(run.output, "Deal with a <= 0");
    assert_lacks(run.output, "first terms");
}

Test(student, run_links_helpers_and_explains_failures) {
    g_autoptr(Scratch) scratch = new_desk();
    edit_answer(scratch, "half.c", "double half(int a) { return a / 2.0; }\n");
    edit_answer(scratch, "try.c", "int main(void) { return 7; }\n");
    edit_answer(scratch, "square_root.c",
                "double half(int a);\n"
                "double squareRoot(int a, double e) { return a ? half(a) + e : *(int *)0; }\n");
    expect(scratch, IN_EXAM "echo 3 1 | make run P=square_root", true, TEXTS("= 2.5"));
    must_run(scratch, IN_EXAM "grep -qF \"$(pwd -P)\" build/square_root");
    expect(scratch, IN_EXAM "echo 0 1 | make run P=square_root", false,
           TEXTS("crashed", "gdb build/square_root"));
    edit_answer(scratch, "square_root.c", "double squareRoot(int a, double e) { return b; }\n");
    expect(scratch, IN_EXAM "make run P=square_root", false,
           TEXTS("square_root.c:1:", "`make check`"));
    edit_answer(
        scratch, "square_root.c",
        "#include <conio.h>\ndouble squareRoot(int a, double e) { getch(); return a + e; }\n");
    expect(scratch, IN_EXAM "echo 3 1 | make run P=square_root", true, TEXTS("= 4"));
}

Test(student, submit_packs_only_the_work_and_warns_of_errors) {
    g_autoptr(Scratch) scratch = new_desk();
    edit_answer(scratch, "half.h", "double half(int a);\n");
    edit_answer(scratch, "notes.odt", "private");
    edit_answer(scratch, "square_root.c", "double squareRoot(int a, double e) { return b; }\n");
    expect(scratch, HERE "make submit", true, TEXTS("does not compile", "square_root.c:1"));
    expect(scratch, HERE "tar tf handin-ie2016.tar.gz | xargs printf '[%s]' | sed 's/.*/<&>/'",
           true,
           TEXTS("<[answers.txt][half.h][nim_favorable_test.c][nim_two_players.c][nim_version_1.c]"
                 "[nim_version_2.c][nim_vs_computer.c][square_root.c]>"));
}

Test(student, an_earlier_archive_is_not_taken_for_the_work) {
    g_autoptr(Scratch) scratch = new_desk();
    must_run(scratch, IN_EXAM "tar czf handin-ie2016.tar.gz -C ../../reference/ie2016 .");
    edit_answer(scratch, "square_root.c", "/* Starting again. */\n");
    g_auto(Run) run = shell(scratch, IN_EXAM "make check Q=ex3.q4");
    assert_contains(run.output, "to do");
    assert_lacks(run.output, "handin");
}

Test(student, ctrl_c_leaves_nothing_behind) {
    g_autoptr(Scratch) scratch = new_desk();
    edit_answer(
        scratch, "square_root.c",
        "#include <poll.h>\ndouble squareRoot(int a, double e) { return poll(0, 0, -1); }\n");
    expect(scratch,
           IN_EXAM "mkdir \"$T/tmp\" && set -m && { TMPDIR=\"$T/tmp\" make check Q=ex2 & }; "
                   "for i in $(seq 1200); do find \"$T/tmp\" -name box | grep -q . && break; "
                   "sleep 0.1; done; kill -INT -$!; wait; echo \"left: [$(ls \"$T/tmp\")]\"",
           true, TEXTS("interrupted", "left: []"));
}

Test(student, reference_programs_are_built_with_warnings_as_errors) {
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch, HERE "make reference && build/reference/trace @12%4", true,
           TEXTS("build/reference/queens", "build/reference/nim_vs_computer", "fin:-8"));
    expect(scratch,
           HERE "echo 'static int idle;' >> reference/ie2016/square_root.c; make reference", false,
           TEXTS("in reference/ie2016", "idle"));
}

Test(compare, text_is_shown_from_the_first_difference) {
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch, HERE "make compare P=nim_two_players DIR=reference && cat build/compare/yours*",
           true, TEXTS("the same text", "> 19", "Player2 wins\n(ended)"));
    expect(scratch,
           IN_EXAM "printf '16\\r\\n1e-9\\r\\n' > 'my input' && "
                   "make compare P=square_root INPUT='my input' | tr -s ' '",
           true, TEXTS("line 5", "> 1e-9 | > 1e-9", "= 0 ! squareRoot(16, 1e-09) = 4\n"));
}

Test(compare, misbehaving_programs_are_bounded_and_confined) {
    g_autoptr(Scratch) scratch = new_desk();
    const char *const programs[][2] = {
        {"for (;;) {}", "(stopped: it ran for too long)"},
        {"for (;;) puts(\"\\x1b]0;more\");", "(stopped: too much output)"},
        {"*(volatile int *)0 = 1;", "(crashed: Segmentation fault)"},
        {"puts(fopen(OUTSIDE, \"r\") ? \"seen\" : \"out of sight\");", "out of sight"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *text = g_strdup_printf(
            "#include <stdio.h>\n#define OUTSIDE \"%s/my work/Makefile\"\nint main(void) { %s }\n",
            scratch->path, programs[i][0]);
        edit_answer(scratch, "nim_two_players.c", text);
        expect(scratch, IN_EXAM "make compare P=nim_two_players DIR=.", true,
               TEXTS(programs[i][1]));
    }
}

Test(compare, windows_are_compared_after_each_click) {
    g_autoptr(Scratch) scratch = new_desk();
    must_run(scratch, HERE "cp -r reference/queens small && sed -i 's|z / 3|z / 5|' small/main.c");
    put_file(scratch->path, "my work/clicks", "\xef\xbb\xbf# start\r\n5, 5\r\n\r\n(70; 170)\t# go");
    expect(scratch, HERE "DISPLAY= make compare DIR=small INPUT=clicks", true,
           TEXTS("After click 1   the same picture", "After click 2   1% of the pixels differ"));
    must_run(scratch, HERE "test $(grep -c image/png build/compare/pictures.html) = 6");
    expect(scratch, HERE "echo 'top left' > clicks && make compare DIR=small INPUT=clicks", false,
           TEXTS("clicks:1: write one click on a line"));
}

Test(student, an_error_comes_before_a_failure_and_warnings_stay_with_their_question) {
    g_autoptr(Scratch) scratch = new_desk();
    edit_answer(
        scratch, "nim_version_1.c",
        "#include \"nim.h\"\n"
        "int inputBetweenBounds(int low, int high) { int idle; return low + high; }\n"
        "void displayArray(const int *t, int n) { (void)t, (void)n; }\n"
        "int *generateArrayInit(int k, int most) { return (void)k, (void)most, (int *)0; }\n"
        "bool over(const int *tab, int n) { return tab[n - 1] == nothing; }\n");
    g_auto(Run) all = shell(scratch, IN_EXAM "make check");
    assert_contains(all.output, "Next: ex3.q4");
    assert_lacks(all.output, "idle");
    expect(scratch, IN_EXAM "make check Q=ex3.q1 V=1", false, TEXTS("unused variable 'idle'"));
}

Test(student, without_stand_ins_a_missing_definition_comes_first) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_desk();
    expect(scratch,
           HERE "cp reference/queens/{constants.h,board.c} student_template/queens && rm -r "
                "reference && make check",
           false, TEXTS("Finish step2", "Next: step2"));
}

static void assert_in_order(const char *text, const char *const *parts) {
    FOR_EACH_TEXT (part, parts) {
        assert_contains(text, part);
        text = strstr(text, part);
    }
}

#define SOLVED IN_EXAM "cp ../../reference/ie2016/{nim*,square*,answers*} . && "

Test(student, reset_keeps_the_other_answers_and_a_copy_and_clean_leaves_them) {
    g_autoptr(Scratch) scratch = new_desk();
    expect(
        scratch,
        SOLVED "sed -i 's/$/\\r/' nim_version_1.c && cp nim_version_1.c \"$T/before\" && "
               "make reset Q=ex3.q2 && make reset Q=ex3.q2 && make reset Q=ex1.q1,ex2 && "
               "cmp .kept/1/nim_version_1.c \"$T/before\" && ! grep -v $'\\r$' nim_version_1.c && "
               "cmp square_root.c ../../tests/ie2016/blank/square_root.c",
        true, TEXTS("kept in .kept/1/nim_version_1.c", "already", "kept in .kept/2/answers.txt"));
    expect(scratch, IN_EXAM "make check Q=ex1,ex3.q1,ex3.q2,ex3.q3 | tr -s ' '", true,
           TEXTS("table 0 / 3.5 to do", "1.5 / 1.5", "Bounds 1 / 1", "0 / 0.5 to do",
                 "Total 3.5 / 7.5"));
    expect(scratch, HERE "make reset Q=step13", false, TEXTS("undo step12", "Q=step13,step12"));
    expect(scratch, IN_EXAM "make reset", false, TEXTS("which question?"));
    expect(scratch,
           IN_EXAM
           "mkdir -p build/compare && touch build/{square_root,mine.c,compare/yours.txt} && "
           "find . -type f | sort > \"$T/files\" && make clean > /dev/null && "
           "find . -type f | sort | comm -3 - \"$T/files\" | xargs printf '[%s]' | sed 's/.*/<&>/'",
           true, TEXTS("<[./build/compare/yours.txt][./build/square_root]>"));
}

Test(student, a_failure_comes_before_the_search_and_hints_lead_to_its_slip) {
    g_autoptr(Scratch) scratch = new_desk();
    must_run(scratch, SOLVED "sed -i 's/tab\\[i\\] != 0/tab[i] == 0/' nim_version_1.c");
    g_auto(Run) check =
        shell(scratch, IN_EXAM "TERM=xterm script -qc 'make check Q=ex3.q4' /dev/null < /dev/null");
    assert_in_order(check.output,
                    TEXTS("expected", "Looking for a small slip", "You are close", "0.7 / 1"));
    expect(scratch, IN_EXAM "make hint Q=ex3.q4", true, TEXTS("Hint 1"));
    g_auto(Run) line = shell(scratch, IN_EXAM "make hint Q=ex3.q4");
    g_auto(Run) kind = shell(scratch, IN_EXAM "make hint Q=ex3.q4");
    assert_contains(line.output, "tab[i] == 0");
    assert_lacks(line.output, "comparison");
    assert_contains(kind.output, "comparison");
    assert_lacks(kind.output, "!=");
}

/* `script` gives it a terminal, and each key waits for the screen before it. */
Test(student, watch_takes_keys_and_puts_the_terminal_back) {
    g_autoptr(Scratch) scratch = new_desk();
    g_auto(Run) run =
        shell(scratch, IN_EXAM
              "cp ../../reference/ie2016/answers.txt . && L=\"$T/log\" && : > \"$L\" && "
              "press() { for i in $(seq 1200); do grep -q \"$1\" \"$L\" && break; sleep 0.1; done; "
              "printf $2; } && "
              "{ press Waiting n; press 'Next: ex2' h; press 'Hint 1' n; press 'Next: ex3.q1' a; "
              "press ex3.q10 q; press icanon q; } | TERM=xterm timeout 300 script -qfc "
              "'make watch Q=ex1; stty -a' /dev/null > \"$L\"; cat \"$L\"");
    assert_in_order(run.output,
                    TEXTS("2 of 12 questions done", "Press n", "Next: ex2", "Hint 1 of 5",
                          "Next: ex3.q1", "ex3.q10", " icanon", " echo "));
}

Test(student, a_report_fits_the_screen_however_much_is_wrong) {
    g_autoptr(Scratch) scratch = new_desk();
    must_run(scratch, HERE
             "cp reference/queens/*.[ch] student_template/queens && "
             "sed -i -E '/^(typo|slip)_penalty/d' subject/queens/exam.ini && "
             "sed -i -E 's/^[a-z].*\\) \\{$/& int idle; oops++;/' student_template/queens/*.c");
    g_auto(Run) run = shell(scratch, HERE "make check");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(run.output), "\n", -1);
    cr_assert_leq(g_strv_length(lines), 40, "%s", run.output);
    FOR_EACH_TEXT (line, lines) {
        cr_assert_leq(g_utf8_strlen(line, -1), 80, "%s", line);
    }
    FOR_EACH_TEXT (part, TEXTS("oops", "step17", "Total", "Next: step3", "ie2016 is not started")) {
        assert_contains(run.output, part);
    }
}
