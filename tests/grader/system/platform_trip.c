/* From a platform and back to it, on the example exam. .ci/bare-gradescope.sh runs an autograder's
 * own scripts. */
#include "support/support.h"

static Scratch *new_exam(void) {
    Scratch *scratch = new_scratch();
    must_run(scratch, EXAMINER " new tiny --exams \"$T\"");
    return scratch;
}

Test(platform_trip, a_gradescope_export_fills_a_gradebook_for_each_member) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_exam();
    edit_file(scratch->path, "subject/tiny/exam.ini", "out_of = 20",
              "out_of = 20\ndeadline = 2026-03-01 23:59 +01:00\nlate_per_day = 2");
    put_file(scratch->path, "export/submission_metadata.yml",
             "submission_7:\n  :submitters:\n  - :name: Student One\n  - :name: Renamed\n"
             "    :sid: '20240002'\n  :created_at: 2026-03-01 15:30:00.000000000 -08:00\n");
    put_file(scratch->path, "book.csv",
             "Student,ID,SIS User ID,Section,Quiz (1),Exam (2)\n  Points Possible,,,,10,100\n"
             "\"One, Student\",51,20240001,A,3,\n\"Two, Student\",52,20240002,A,4,\n"
             "\"Three, Student\",53,20240003,A,5,\n");
    must_run(scratch, "cp -r \"$T/reference/tiny\" \"$T/export/submission_7\" && " EXAMINER
                      " grade \"$T/export\" --exams \"$T\" --exam tiny -o \"$T/out\" "
                      "--worksheet \"$T/book.csv\" --column exam --class-list \"$T/book.csv\"");
    g_autofree char *book = get_file(scratch->path, "out/tiny/worksheet.csv");
    assert_contains(book, "A,3,90\n\"Two, Student\",52,20240002,A,4,90\n");
    assert_contains(book, "A,5,\n");
    g_autofree char *grades = get_file(scratch->path, "out/tiny/grades.csv");
    assert_contains(grades, "\nStudent One,18,20,ok");
    assert_contains(grades, "\nRenamed,18,20,ok");
    assert_contains(grades, "\n\"Three, Student\",,20,absent");
}

#define AUTOGRADE                                                                                  \
    EXAMINER " gradescope --exams \"$T\" --exam tiny --handout \"$T/handout-tiny\" "               \
             "--mark \"$T/work\" -o \"$T/results.json\""

Test(platform_trip, an_autograder_shows_a_hidden_test_only_to_the_staff_unless_it_is_revealed) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_exam();
    edit_file(scratch->path, "subject/tiny/exam.ini", "defines = is_leap",
              "defines = is_leap\nhidden = every_fourth_century");
    must_run(scratch, "e=$PWD/" EXAMINER "; cd \"$T\" && $e handout --exam tiny && tar -xf "
                      "build/handout-tiny.tar.gz && cp -r reference/tiny work");
    put_file(scratch->path, "work/leap.c",
             "#include <stdbool.h>\nbool is_leap(int y) { return y % 4 == 0 && y % 100; }\n");
    g_auto(Run) staff = shell(scratch, AUTOGRADE);
    g_autofree char *secret = get_file(scratch->path, "results.json");
    assert_contains(staff.output, "is_leap(2000)");
    assert_contains(secret, "every_fourth_century (hidden test)");
    assert_lacks(secret, "2000");

    edit_file(scratch->path, "subject/tiny/exam.ini", "out_of = 20",
              "out_of = 20\nreveal_hidden = yes");
    must_run(scratch, AUTOGRADE);
    g_autofree char *text = get_file(scratch->path, "results.json");
    json_t *results = json_loads(text, 0, NULL);
    cr_assert_float_eq(json_number_value(json_object_get(results, "score")), 16, 1e-9, "%s", text);
    assert_contains(text, "is_leap(2000)");
    size_t index = 0;
    json_t *test = NULL;
    json_array_foreach(json_object_get(results, "tests"), index, test) {
        if (g_str_equal(json_string_value(json_object_get(test, "visibility")), "visible")) {
            assert_lacks(json_string_value(json_object_get(test, "output")), "is_leap(2000)");
        }
    }
    json_decref(results);

    g_auto(Run) broken = shell(scratch, "rm -r \"$T/handout-tiny\"; " AUTOGRADE);
    g_autofree char *unmarked = get_file(scratch->path, "results.json");
    cr_assert_neq(broken.status, 0);
    assert_contains(unmarked, "NOT MARKED");
    assert_lacks(unmarked, "\"score\"");
}
