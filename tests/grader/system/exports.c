/* What check writes for editors, GitLab and GitHub. */
#include "support/support.h"

#define CHECK "e=$PWD/" EXAMINER "; cd $T && $e check --exam ie2016 'my, work' "

/* A typo on line 2, a wrong answer on line 4, absent functions, and questions still to do. */
static Scratch *new_faulty_work(void) {
    hide_valgrind();
    Scratch *scratch = new_scratch();
    must_run(scratch, "cp -r tests/ie2016/blank \"$T/my, work\"");
    put_file(
        scratch->path, "my, work/nim_version_1.c",
        "#include \"nim.h\"\nbool over(const int *tab, int n) { return n < 0 && *tab }\n#include "
        "<stdio.h>\n"
        "void displayArray(const int *tab, int n) { printf(\"<&%%\\033 %d\\n\", tab[n - 1]); }\n");
    return scratch;
}

Test(exports, findings_are_printed_on_their_lines) {
    g_autoptr(Scratch) scratch = new_faulty_work();
    g_auto(Run) lines = shell(scratch, CHECK "--format lines");
    cr_assert_eq(lines.status, 1);
    assert_contains(lines.output,
                    "my, work/nim_version_1.c:2: error: ex3.q4: typo: this line should");
    assert_contains(lines.output, "my, work/nim_version_1.c:4: error: ex3.q2: ");
    g_auto(Run) github =
        shell(scratch, "export GITHUB_STEP_SUMMARY=$T/summary; " CHECK "--format GitHub");
    assert_contains(github.output, "::error file=my%2C work/nim_version_1.c,line=2::ex3.q4: typo");
    must_run(scratch, "grep -q '^    ex3.q2' $T/summary && ! grep -v '^$\\|^    ' $T/summary");
    g_auto(Run) unknown = shell(scratch, CHECK "--format xml");
    assert_contains(unknown.output, "choose screen, lines or github");
}

Test(exports, a_pipeline_gets_junit_and_code_quality) {
    g_autoptr(Scratch) scratch = new_faulty_work();
    g_auto(Run) run = shell(
        scratch, CHECK
        "--junit out/j.xml --code-quality out/q.json >/dev/null; "
        "xmllint --xpath 'concat(count(//testcase), \" \", count(//testcase[starts-with(@name, "
        "\"ex3.q2\")]/failure), \" \", "
        "count(//skipped) = //@skipped, \" \", count(//failure) = //@failures)' out/j.xml; "
        "jq -c '[.[] | select(.severity == \"major\") | .location.lines.begin] | sort' out/q.json");
    assert_contains(run.output, " 1 true true");
    assert_contains(run.output, "[1,2,4]");
    must_run(scratch, "test -z \"$(grep -o ' name=\"[^\"]*' $T/out/j.xml | sort | uniq -d)\"");
}

/* Ubuntu 22.04 has glibc 2.35, and the host runs on the student's own. */
Test(ordinary_c, the_host_needs_no_newer_c_library_than_a_student_has) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run =
        shell(scratch, "objdump -p build/host | grep -oE 'NEEDED.*|GLIBC_[A-Z0-9_.]+' | sort -V | "
                       "tr -s ' ' | tail -2");
    cr_assert_str_eq(run.output, "GLIBC_2.34\nNEEDED libc.so.6\n");
}
