#include "support/made_results.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

static const ReportOptions PLAIN = {0};

static void assert_file(const Scratch *scratch, const char *name, const char *expected) {
    g_autofree char *text = get_file(scratch->path, name);
    cr_assert_str_eq(text, expected);
}

static char *student_files(const Scratch *scratch) {
    g_autofree char *folder = join_path(scratch->path, "quiz/students");
    g_auto(GStrv) names = list_folder(folder);
    return g_strjoinv("|", names);
}

Test(class_report, grades_have_a_row_each_and_no_formula) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results =
        CLASS_OF(quiz_result("=1+1", 4, 0.125), quiz_result("One, \"A\"", 0, 6),
                 quiz_error("broken", "-x;=y\nis \x1b corrupt"));
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.excel_fr = true});
    assert_file(scratch, "quiz/grades.csv",
                "student,total,out_of,status,q1,q2,q3,bonus,penalty,notes\n"
                "'=1+1,4.125,10,ok,4,0.125,0,0,0,\n"
                "\"One, \"\"A\"\"\",6,10,ok,0,6,0,0,0,\n"
                "broken,,10,error,,,,,,'-x;'=y is \\x1b corrupt\n");
    assert_file(scratch, "quiz/grades-fr.csv",
                "\xEF\xBB\xBFstudent;total;out_of;status;q1;q2;q3;bonus;penalty;notes\r\n"
                "'=1+1;4,125;10;ok;4;0,125;0;0;0;\r\n"
                "\"One, \"\"A\"\"\";6;10;ok;0;6;0;0;0;\r\n"
                "broken;;10;error;;;;;;\"'-x;=y is \\x1b corrupt\"\r\n");
    assert_contains(summary, "quiz: 3 students, 2 ok, 0 to review, 1 without a mark\n"
                             "  Mean 5.06 / 10, median 5.06, from 4.125 to 6\n"
                             "  error   broken: -x;=y is \\x1b corrupt\n");
}

Test(class_report, the_summary_stays_short) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = LIST_OF(result_free);
    for (int i = 0; i < 30; i++) {
        g_autofree char *name = g_strdup_printf("Student %02d", i);
        g_ptr_array_add(results, quiz_error(name, "Empty."));
    }
    g_autofree char *summary = write_class(scratch, results, PLAIN);
    assert_contains(summary, "Student 07: Empty.\n  ... and 22 more");
    assert_lacks(summary, "Mean");
}

Test(class_report, file_names_are_safe_and_distinct) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *long_name = g_strnfill(400, 'n');
    g_autoptr(GPtrArray) results = LIST_OF(result_free);
    FOR_EACH_TEXT (name, TEXTS("../up", "..", "a/b", "a_b", "Twin", "twin", "CON", "é", "e\xCC\x81",
                               long_name, long_name + 1)) {
        g_ptr_array_add(results, quiz_result(name, 4, 6));
    }
    g_free(write_class(scratch, results, PLAIN));
    g_auto(Run) run =
        shell(scratch, "cd \"$T\"; find . -name '*.json' -path './quiz/students/[!.]*' "
                       "-printf '%%f\\n' | grep -vx CON.json | sort -fu | wc -l");
    cr_assert_str_eq(run.output, "11\n");
    g_autofree char *names = student_files(scratch);
    assert_contains(names, "|a_b.txt|");
}

Test(class_report, only_our_stale_files_leave) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) before = CLASS_OF(quiz_result_saying("gone?"), quiz_result("KEPT", 0, 0),
                                           quiz_result_saying("kept"));
    g_free(write_class(scratch, before, PLAIN));
    must_run(scratch, "cd \"$T/quiz/students\" && grep -q PNG gone*.pictures/q2-last-actual.png && "
                      "cp KEPT.json copy.json && echo mine > notes.txt");
    g_autoptr(GPtrArray) after = CLASS_OF(quiz_result("kept", 4, 6));
    g_free(write_class(scratch, after, PLAIN));
    g_autofree char *names = student_files(scratch);
    cr_assert_str_eq(names, "copy.json|kept.html|kept.json|kept.txt|notes.txt");
}

Test(class_report, the_same_results_give_the_same_bytes) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_result_saying("one"), quiz_result("two", 1, 2));
    ((ExamResult *)results->pdata[0])->platform_prefix = g_strdup("one_1_assignsubmission_file/");
    g_free(write_class(scratch, results, PLAIN));
    must_run(scratch, "mv \"$T/quiz\" \"$T/first\"");
    g_free(write_class(scratch, results, PLAIN));
    must_run(scratch, "diff -r \"$T/quiz\" \"$T/first\"");
}

Test(class_report, a_page_tells_of_stand_ins_and_of_no_one_else) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results =
        CLASS_OF(quiz_result("Student One", 4, 6), quiz_result("Student Two", 1, 2));
    names_add(mark_at(results->pdata[1], 1)->stand_ins, "sum");
    g_free(write_class(scratch, results, PLAIN));
    g_autofree char *page = get_file(scratch->path, "quiz/students/Student Two.html");
    assert_contains(page, "tested with the model solution");
    assert_lacks(page, "Student One");
}

static char *list_zip(const Scratch *scratch) {
    g_autofree char *path = join_path(scratch->path, "quiz/feedback.zip");
    cr_assert_not_null(setlocale(LC_CTYPE, "C.UTF-8"));
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    archive_read_set_options(zip, "hdrcharset=CP437"); /* For names not marked as UTF-8. */
    cr_assert_eq(archive_read_open_filename(zip, path, 4096), ARCHIVE_OK);
    GString *names = g_string_new(NULL);
    for (struct archive_entry *entry; archive_read_next_header(zip, &entry) == ARCHIVE_OK;) {
        char start[16] = "";
        archive_read_data(zip, start, sizeof start - 1);
        cr_assert_str_eq(start, "<!DOCTYPE html>");
        g_string_append_printf(names, "%s\n", archive_entry_pathname(entry));
    }
    archive_read_free(zip);
    return g_string_free(names, FALSE);
}

Test(class_report, the_zip_follows_each_of_moodles_layouts) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = LIST_OF(result_free);
    FOR_EACH_TEXT (prefix,
                   TEXTS("Élève_1_assignsubmission_file/", "B_2_assignsubmission_file_/",
                         "C_3_assignsubmission_file_", "../D_4_assignsubmission_file/",
                         "E_5_assignsubmission_onlinetext/", "F_6_assignsubmission_onlinetext_",
                         "Default group_assignsubmission_file/")) {
        ExamResult *result = quiz_result(prefix, 4, 6);
        result->platform_prefix = g_strdup(prefix);
        g_ptr_array_add(results, result);
    }
    g_autofree char *summary = write_class(scratch, results, PLAIN);
    assert_contains(summary, "Not in feedback.zip, as Moodle gave it no number: Default group");
    g_autofree char *names = list_zip(scratch);
    cr_assert_str_eq(names, "Élève_1_assignsubmission_file/feedback.html\n"
                            "B_2_assignsubmission_file_/feedback.html\n"
                            "C_3_assignsubmission_file_feedback.html\n"
                            "-D_4_assignsubmission_file/feedback.html\n"
                            "E_5_assignsubmission_onlinetext/feedback.html\n"
                            "F_6_assignsubmission_onlinetext_feedback.html\n");
}
