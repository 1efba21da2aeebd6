/* Nothing of the teacher's is lost from a results folder. */
#include "store/importer.h"
#include "support/made_results.h"

#define OUTPUTS                                                                                    \
    "grades.csv grades-fr.csv index.html similar.html feedback.zip students/one.txt "              \
    "students/one.html students/one.pictures/q2-last-actual.png"

static const ReportOptions ALL = {.similar = true, .excel_fr = true};

static char *write_with(const Scratch *scratch, double points, ReportOptions options) {
    ExamResult *one = quiz_result_saying("one");
    one->platform_prefix = g_strdup("one_1_assignsubmission_file/");
    one->total = points;
    g_autoptr(GPtrArray) results = CLASS_OF(one, quiz_result("two", 4, 6));
    return write_class(scratch, results, options);
}

/* Each of OUTPUTS ends with this line in exactly one copy, which is set aside. */
static void assert_kept(const Scratch *scratch, const char *line) {
    must_run(scratch,
             "set -e; cd \"$T/quiz\"; for name in " OUTPUTS "; do test -f $name\n"
             "[ $(grep -la '%s$' $name set-aside/*/$name | grep -c ^set-aside) = 1 ]\n"
             "[ $(grep -ca '%s$' $name) = 0 ]; done",
             line, line);
}

static void append_to_outputs(const Scratch *scratch, const char *line) {
    must_run(scratch,
             "mkdir -p \"$T/quiz/students/one.pictures\" && cd \"$T/quiz\" && "
             "for name in " OUTPUTS "; do echo %s >>$name; done",
             line);
}

Test(output, what_the_teacher_wrote_or_edited_is_moved_aside_and_never_clobbered) {
    g_autoptr(Scratch) scratch = new_scratch();
    append_to_outputs(scratch, "WRITTEN");
    g_autofree char *summary = write_with(scratch, 1, ALL);
    assert_contains(summary, "Moved aside, as you may have written or edited them: ");
    append_to_outputs(scratch, "EDITED");
    g_free(write_with(scratch, 2, ALL));
    assert_kept(scratch, "WRITTEN");
    assert_kept(scratch, "EDITED");
}

Test(output, our_own_files_are_replaced_without_a_copy) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_free(write_with(scratch, 1, ALL));
    g_free(write_with(scratch, 2, (ReportOptions){0}));
    must_run(scratch, "cd \"$T/quiz\" && test ! -e set-aside -a -f similar.html && "
                      "grep -q '^one;2;' grades-fr.csv");
}

Test(output, a_folder_without_a_list_keeps_the_pages_that_change) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_free(write_with(scratch, 1, ALL));
    must_run(scratch, "rm \"$T/quiz/.written\"; cp -r \"$T/quiz\" \"$T/before\"");
    g_autofree char *summary = write_with(scratch, 2, ALL);
    assert_contains(summary, "Moved aside");
    must_run(scratch, "set -e; cd \"$T\"/quiz/set-aside/*; test ! -e students/two.json\n"
                      "cmp students/one.html \"$T/before/students/one.html\"; rm ../../.written");
    append_to_outputs(scratch, "EDITED");
    g_free(write_with(scratch, 3, ALL));
    assert_kept(scratch, "EDITED");
}

Test(output, an_edit_within_a_page_is_kept_even_without_a_list) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_free(write_with(scratch, 1, ALL));
    must_run(scratch, "cd \"$T/quiz\" && rm .written && sed -i 's,</html>,NOTE&,' similar.html");
    stored_class_free(open_stored_class(scratch->path, "quiz", NULL, NULL));
    g_free(write_with(scratch, 1, (ReportOptions){0}));
    must_run(scratch, "grep -q NOTE \"$T\"/quiz/set-aside/*/similar.html");
}

Test(output, a_file_that_is_not_in_the_way_stays) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "quiz/similar.html", "mine");
    put_file(scratch->path, "quiz/feedback.zip", "mine");
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_result("two", 4, 6));
    g_free(write_class(scratch, results, (ReportOptions){0}));
    must_run(scratch, "cd \"$T/quiz\" && grep -q mine similar.html && grep -q mine feedback.zip");
}

Test(output, a_worksheet_stays_only_while_it_is_current) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "in.csv", "Identifier,Full name,Grade,Maximum grade\nP1,one,,10\n");
    g_autofree char *path = join_path(scratch->path, "in.csv");
    g_autoptr(Worksheet) worksheet = open_worksheet(path, NULL, NULL);
    g_free(write_with(scratch, 1, (ReportOptions){.worksheet = worksheet}));
    g_free(write_with(scratch, 1, ALL));
    must_run(scratch, "grep -q P1,one,1,10 \"$T/quiz/worksheet.csv\"");
    g_autofree char *summary = write_with(scratch, 2, ALL);
    assert_contains(summary, "worksheet.csv is out of date");
    must_run(scratch, "cd \"$T/quiz\" && test ! -e worksheet.csv -a -f set-aside/*/worksheet.csv");
}
