/* examiner verify, on a teacher's exam of one question. */
#include "support/support.h"

#define VERIFY EXAMINER " verify --exams \"$T\" "
#define SUITE "tests/tiny/q1.c"
#define SURVIVORS "tests/tiny/survivors.txt"

static Scratch *new_exam(void) {
    static const char *const files[][2] = {
        {"subject/tiny/exam.ini", "[exam]\ntitle = Tiny\nout_of = 1\nfiles = age.c\n"
                                  "[program age]\nsources = given/main.c, age.c\n"
                                  "[question q1]\ntitle = adult\npoints = 1\nfile = age.c\n"
                                  "defines = adult\ngroup.all = 1: ages\n"},
        {"student_template/tiny/given/main.c",
         "int adult(int age);\nint main(void) { return adult(1); }\n"},
        {"student_template/tiny/age.c", "int adult(int age) { (void)age; return 0; }\n"},
        {"reference/tiny/age.c", "int adult(int age) { return age > 17; }\n"},
        {"tests/tiny/solutions/bound/age.c", "int adult(int a) { return 18 <= a; }\n"},
        {"tests/tiny/solutions/negated/age.c", "int adult(int a) { return !(a < 18); }\n"},
        {SUITE, "#include \"judge.h\"\nTest(q1, ages, .description = \"18 is the first\") {\n"
                "    expect_int(call_int(\"adult\", INT(17)), 0);\n"
                "    expect_int(call_int(\"adult\", INT(18)), 1);\n}\n"},
    };
    Scratch *scratch = new_scratch();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        put_file(scratch->path, files[i][0], files[i][1]);
    }
    return scratch;
}

Test(verify, a_sound_exam_holds_on_a_seeded_sample) {
    g_autoptr(Scratch) scratch = new_exam();
    g_auto(Run) run = shell(scratch, VERIFY "--sample 4 --seed 7");
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "tiny holds, on the part that was tried");
    assert_contains(run.output, "right answers that get everything: 3 of 3");
    assert_lacks(run.output, "queens");
}

Test(verify, a_weakened_suite_fails_until_its_survivor_is_listed) {
    g_autoptr(Scratch) scratch = new_exam();
    edit_file(scratch->path, SUITE, "INT(18)", "INT(40)");
    g_auto(Run) weak = shell(scratch, VERIFY "--match '{17'");
    cr_assert_eq(weak.status, 1, "%s", weak.output);
    assert_contains(weak.output, "age.c, adult: return age > {17 => 18}\n    It loses nothing.");
    assert_contains(weak.output, "1 cost their own question alone");

    put_file(scratch->path, SURVIVORS, "age.c, adult: return age > {17 => 18}\n  An excuse.\n");
    must_run(scratch, VERIFY "--match '=> 18'");
}

Test(verify, stale_entries_a_wrong_solution_and_a_paid_constant_fail) {
    g_autoptr(Scratch) scratch = new_exam();
    edit_file(scratch->path, SUITE, "INT(18)), 1", "INT(3)), 0");
    edit_file(scratch->path, "tests/tiny/solutions/bound/age.c", "18", "17");
    put_file(scratch->path, SURVIVORS,
             "age.c, adult: return age > {17 => 16}\nage.c, gone: {1 => 2}\n  An excuse.\n");
    g_auto(Run) run = shell(scratch, VERIFY "--match '=> 16' --match bound --match 'return 0'");
    cr_assert_eq(run.status, 1, "%s", run.output);
    assert_contains(run.output, "Line 1 of survivors.txt is stale");
    assert_contains(run.output, "survivors.txt:2 is stale");
    assert_contains(run.output, "the solution bound\n    q1 gets 0 of 1: adult(17) returned 1");
    assert_contains(run.output, "the answer { return 0; } to q1\n    q1 gets 1 of 1");
}

Test(verify, other_solutions_are_optional) {
    g_autoptr(Scratch) scratch = new_exam();
    g_auto(Run) run = shell(scratch, "rm -r \"$T\"/tests/tiny/solutions && " VERIFY);
    cr_assert_eq(run.status, 0, "%s", run.output);
    assert_contains(run.output, "right answers that get everything: 1 of 1");
}
