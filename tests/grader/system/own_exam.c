/* A teacher's own exam: `examiner new`, whole programs, and suites that disagree with the rubric.
 */
#include "support/support.h"

#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "
#define RUBRIC "subject/lab/exam.ini"

static Scratch *new_exam(const char *options) {
    Scratch *scratch = new_scratch();
    must_run(scratch, "make -s all && " EXAMINER " new lab %s --exams $T", options);
    return scratch;
}

static void assert_refused(const Scratch *scratch, const char *command, const char *cause) {
    g_auto(Run) run = shell(scratch, IN_SCRATCH "%s", command);
    cr_assert_eq(run.status, 2, "%s", run.output);
    assert_contains(run.output, cause);
}

static void assert_file_has(const Scratch *scratch, const char *relative, const char *part) {
    g_autofree char *text = get_file(scratch->path, relative);
    assert_contains(text, part);
}

/* The lines of the page's `sh` blocks are one script. */
Test(own_exam, the_manual_leads_from_nothing_to_a_marked_class) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "make -s all && sed -n '/^## A program/,/^## /p' grader/docs/authors.md | "
                      "sed -n '/^```sh$/,/^```$/{/^```/!p}' >$T/page.sh");
    g_auto(Run) run = shell(scratch, IN_SCRATCH "sh -e page.sh");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "lab1 holds\n");
    assert_file_has(scratch, "my-exams/results/lab1/grades.csv", "\nright,20,20,ok");
    assert_file_has(scratch, "my-exams/results/lab1/grades.csv", "\nstarts-at-zero,15,20,ok");
}

/* The same, with nothing mended and no price for a memory error. */
static Scratch *plain_exam(const char *options) {
    Scratch *scratch = new_exam(options);
    must_run(scratch, "sed -i '/_penalty/d; /^# What a typo/d' $T/" RUBRIC);
    return scratch;
}

Test(own_exam, a_new_exam_mends_and_charges) {
    g_autoptr(Scratch) scratch = new_exam("");
    must_run(scratch, IN_SCRATCH
             "mkdir class; for name in slip typo; do cp -r reference/lab class/$name; done; "
             "sed -i 's/4 == 0/4 != 0/' class/slip/leap.c; sed -i 's/4 == 0;/4 == 0/' "
             "class/typo/leap.c; examiner grade class");
    assert_file_has(scratch, "results/lab/grades.csv", "\nslip,16.4,20,ok,8.4,8,");
    assert_file_has(scratch, "results/lab/grades.csv", "\ntypo,18.8,20,ok,10.8,8,");
    assert_file_has(scratch, "results/lab/students/slip.txt", "+ return year % 4 == 0;");
    g_auto(Run) check = shell(scratch, IN_SCRATCH "examiner check class/slip");
    assert_contains(check.output, "one small change would do");
    assert_lacks(check.output, "year % 4");
    g_auto(Run) hint = shell(scratch, IN_SCRATCH "examiner hint -q q1 class/slip");
    assert_contains(hint.output, "return year % 4 != 0;");
}

Test(own_exam, both_examples_pass_verify) {
    g_autoptr(Scratch) scratch = new_exam("");
    must_run(scratch, IN_SCRATCH "examiner new other --program && examiner verify --sample 4");
}

Test(own_exam, make_check_works_in_the_template) {
    g_autoptr(Scratch) scratch = new_exam("");
    g_auto(Run) blank = shell(scratch, "make -C $T/student_template/lab check");
    cr_assert_neq(blank.status, 0);
    assert_contains(blank.output, "to do");
    must_run(scratch,
             "cd $T/student_template/lab; cp ../../reference/lab/days.c .; make check Q=q2");
}

Test(own_exam, new_never_overwrites) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "make -s all");
    put_file(scratch->path, "tests/lab/mine.c", "mine");
    assert_refused(scratch, "examiner new lab", "tests/lab already exists");
    assert_refused(scratch, "examiner new ../lab", "an exam's name is");
    put_file(scratch->path, "student_template", "a file in the way");
    assert_refused(scratch, "examiner new other", "student_template");
    g_auto(Run) files = shell(scratch, "cd $T; find . -type f | sort");
    cr_assert_str_eq(files.output, "./student_template\n./tests/lab/mine.c\n");
}

Test(own_exam, a_suite_and_its_rubric_must_agree) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = plain_exam("");
    const char *const verify = "examiner verify --exam lab";
    edit_file(scratch->path, RUBRIC, "other_years", "odd_years");
    assert_refused(scratch, verify, "exam.ini:17: the suite q1 has no test odd_years");
    edit_file(scratch->path, RUBRIC, ", odd_years", "");
    assert_refused(scratch, verify, "q1.c:9: the test other_years earns nothing");
    edit_file(scratch->path, "tests/lab/q1.c", "q1, other_years", "q3, other_years");
    assert_refused(scratch, verify, "q1.c:9: exam.ini has no question for the suite q3");
    edit_file(scratch->path, "tests/lab/q1.c", "expect_bool", "expect_truth");
    assert_refused(scratch, verify, "tests/lab/q1.c:5:");
}

/* A program that sums its input between two pieces of code. */
static void hand_in(const Scratch *scratch, const char *path, const char *before,
                    const char *after) {
    g_autofree char *relative = join_path("class", path);
    g_autofree char *text =
        g_strdup_printf("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n%s\n"
                        "int sum = 0, n;\nwhile (scanf(\"%%d\", &n) == 1) sum += n;\n%s\n}\n",
                        before, after);
    put_file(scratch->path, relative, text);
}

#define PRINT_SUM "printf(\"Sum: %d\\n\", sum);"

Test(own_exam, programs_of_any_name_get_the_memory_checks) {
    g_autoptr(Scratch) scratch = plain_exam("--program");
    must_run(scratch, "cd $T/tests/lab/q1; rm negative.*");
    hand_in(scratch, "chatty/main.c", "fputs(\"Numbers?\", stderr);", PRINT_SUM "return 3;");
    hand_in(scratch, "leak/my answer.c", "char *p = malloc(9);", PRINT_SUM);
    hand_in(scratch, "overrun.c", "int *p = malloc(4);", PRINT_SUM "p[1] = 0; free(p);");
    hand_in(scratch, "wrong/tp.c", "", "sum *= 2;" PRINT_SUM);
    must_run(scratch, IN_SCRATCH "examiner grade class");
    FOR_EACH_TEXT (row, TEXTS("\nchatty,20,", "\nleak,15,", "\noverrun,0,", "\nwrong,10,")) {
        assert_file_has(scratch, "results/lab/grades.csv", row);
    }
    assert_file_has(scratch, "results/lab/students/leak.txt", "never freed");
    assert_file_has(scratch, "results/lab/students/wrong.txt", "> 3 4 5");
    assert_file_has(scratch, "results/lab/students/wrong.txt", "\"Sum: 24\", expected \"Sum: 12\"");
}

Test(own_exam, each_comparison_forgives_what_it_says) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = plain_exam("--program");
    must_run(scratch,
             "cd $T; sed -i '/^.question/,$d; s/= 20/= 3/' " RUBRIC "; rm -r tests/lab/q1\n"
             "for way in exact spacing numeric; do mkdir tests/lab/$way\n"
             "yes $'1\\r' | head -40000 >\"tests/lab/$way/a long one.in\"\n"
             "printf 'Sum: 40000\\r\\n' >\"tests/lab/$way/a long one.out\"\n"
             "printf '%%s\\n' \"[question $way]\" title=$way kind=program points=1 "
             "file=sum.c compare=$way >>" RUBRIC "; done");
    hand_in(scratch, "same.c", "", PRINT_SUM);
    hand_in(scratch, "spaced.c", "", "printf(\" Sum : %d\", sum);");
    hand_in(scratch, "rounded.c", "", "printf(\"Sum: %f\\n\", sum + 0.001);");
    must_run(scratch, IN_SCRATCH "examiner grade class");
    FOR_EACH_TEXT (
        row, TEXTS("\nsame,3,3,ok,1,1,1", "\nspaced,2,3,ok,0,1,1", "\nrounded,1,3,ok,0,0,1")) {
        assert_file_has(scratch, "results/lab/grades.csv", row);
    }
}
