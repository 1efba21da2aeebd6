/* Ordinary C gets its marks. Each program of samples/ordinary/ holds many cases. */
#include "support/support.h"

/* Marks the sample on a case for each letter, and returns the feedback. */
static char *feedback_on(const char *sample, const char *letters, const char *output) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "make -s all && " EXAMINER " new lab --program --exams $T && "
                      "sed -i /_penalty/d $T/subject/lab/exam.ini && rm $T/tests/lab/q1/*");
    must_run(
        scratch,
        "echo 'int puts(const char *); int main(void) { puts(\"%s\"); }' >$T/reference/lab/sum.c",
        output);
    for (const char *letter = letters; *letter != '\0'; letter++) {
        must_run(scratch, "cd $T/tests/lab/q1; echo %c42 >%c.in; echo '%s' >%c.out", *letter,
                 *letter, output, *letter);
    }
    must_run(scratch, EXAMINER " grade tests/grader/samples/ordinary/%s.c --exams $T -o $T/results",
             sample);
    g_autofree char *path = g_strdup_printf("results/lab/students/%s.txt", sample);
    return get_file(scratch->path, path);
}

Test(ordinary_c, every_standard_way_to_the_console_works) {
    g_autofree char *feedback = feedback_on("console", "abcdefghijklmnopq", "<42>");
    assert_contains(feedback, "20 / 20   passed");
}

Test(ordinary_c, the_whole_stack_can_be_used_and_valgrinds_version_does_not_matter) {
    g_autofree char *feedback = feedback_on("memory", "abcd", "ok");
    assert_contains(feedback, "20 / 20   passed");
}

Test(ordinary_c, faults_on_a_large_stack_are_still_seen) {
    g_autofree char *feedback = feedback_on("memory", "ABCD", "ok");
    assert_contains(feedback, " 0 / 20   failed");
    assert_contains(feedback, "goes outside a local array");
    assert_contains(feedback, "never given a value");
    assert_contains(feedback, "the stack overflowed here");
}
