/* Similarity, on each exam's template, reference and independent solutions. */
#include "support/made_results.h"

/* Renames every variable-like word, and changes the comments and the layout. */
static char *disguise(const char *text) {
    g_autoptr(GRegex) names =
        g_regex_new("\\b(?!(?:int|char|double|float|long|short|unsigned|void|for|while|do|if|else|"
                    "return|break|continue|switch|case|default|static|struct|enum|typedef|sizeof|"
                    "include|define|ifndef|endif|pragma)\\b)([a-zA-Z_]\\w*)",
                    0, 0, NULL);
    g_autofree char *renamed = g_regex_replace(names, text, -1, 0, "my_\\1", 0, NULL);
    GString *copy = g_string_new(renamed);
    g_string_replace(copy, ") {\n", ") /* mine */\n{\n", 0);
    return g_string_free(copy, FALSE);
}

static void add_student(GPtrArray *results, const char *student, const char *folder,
                        bool disguised) {
    Result *result = quiz_result(student, 4, 6);
    g_ptr_array_set_size(result->sources, 0);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = read_text(path, NULL);
        if (text != NULL) {
            g_autofree char *handed_in = disguised ? disguise(text) : g_strdup(text);
            add_source(result, name, handed_in);
        }
    }
    g_ptr_array_add(results, result);
}

/* Two blank submissions, and three that were written apart. */
static GPtrArray *honest_class(const Scratch *scratch, const char *exam) {
    must_run(scratch,
             "mkdir \"$T/student_template\" && cp -r student_template/%s "
             "\"$T/student_template/quiz\"",
             exam);
    g_autofree char *template = join_path("student_template", exam);
    g_autofree char *reference = join_path("reference", exam);
    GPtrArray *results = LIST_OF(result_free);
    add_student(results, "blank-1", template, false);
    add_student(results, "blank-2", template, false);
    add_student(results, "plain", reference, false);
    FOR_EACH_TEXT (style, TEXTS("terse", "verbose")) {
        g_autofree char *folder = join_path("tests", exam, "solutions", style);
        add_student(results, style, folder, false);
    }
    return results;
}

static void check_only_the_copy_stands_out(const char *exam) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, exam);
    g_autofree char *honest = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(honest, " 0 pairs of similar");

    g_autofree char *original = join_path("tests", exam, "solutions/verbose");
    add_student(results, "with-other-names", original, true);
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary, " 1 pair of similar");
    assert_contains(summary, "%  verbose and with-other-names\n");
    g_autofree char *page = get_file(scratch->path, "quiz/similar.html");
    assert_contains(page, "<p class=\"lit\">");
    assert_lacks(page, "terse");

    g_autofree char *grades = get_file(scratch->path, "quiz/grades.csv");
    g_free(write_class(scratch, results, (ReportOptions){0}));
    g_autofree char *without = get_file(scratch->path, "quiz/grades.csv");
    cr_assert_str_eq(grades, without);
}

Test(similar, only_a_renamed_copy_stands_out_in_ie2016) {
    check_only_the_copy_stands_out("ie2016");
}

Test(similar, only_a_renamed_copy_stands_out_in_queens) {
    check_only_the_copy_stands_out("queens");
}

Test(similar, what_much_of_the_class_writes_does_not_count) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, "ie2016");
    FOR_EACH_TEXT (name, TEXTS("plain-2", "plain-3", "plain-4")) {
        add_student(results, name, "reference/ie2016", false);
    }
    g_ptr_array_add(results, quiz_error("unreadable", "Corrupt."));
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary, " 0 pairs of similar");
}

Test(similar, given_code_pasted_in_does_not_count) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, "queens");
    add_student(results, "given-1", "student_template/queens/given", false);
    add_student(results, "given-2", "student_template/queens/given", false);
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary, " 0 pairs of similar");
}

Test(similar, the_renamed_copy_is_alone_in_the_sample_class) {
    static const char samples[] = "tests/grader/samples/class";
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, "ie2016");
    g_ptr_array_set_size(results, 0);
    g_auto(GStrv) names = list_folder(samples);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *folder = join_path(samples, name);
        if (!g_str_has_prefix(name, "queens")) {
            add_student(results, name, folder, false);
        }
    }
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary,
                    " 1 pair of similar submissions\n    100%  full-marks and renamed-copy");
}
