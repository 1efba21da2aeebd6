/* Similarity, on each exam's template, reference and independent solutions. */
#include "base/encoding.h"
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

/* Puts dead code after each statement of a function's own block, and more after the file. */
static char *pad(const char *text) {
    g_autoptr(GRegex) ends = g_regex_new("^    \\S.*\\);$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *padded =
        g_regex_replace(ends, text, -1, 0,
                        "\\0\n{ int spare = 1; spare++; }\nif (0) { puts(\"never\"); }", 0, NULL);
    g_autofree char *unused = get_file("grader/src/base", "files.c");
    return g_strconcat(padded, unused, NULL);
}

typedef char *Disguise(const char *text);

static void add_student(GPtrArray *results, const char *student, const char *folder,
                        Disguise *disguised) {
    ExamResult *result = quiz_result(student, 4, 6);
    g_ptr_array_set_size(result->sources, 0);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = read_text(path, NULL);
        if (text != NULL) {
            g_autofree char *handed_in = disguised != NULL ? disguised(text) : g_strdup(text);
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
    add_student(results, "blank-1", template, NULL);
    add_student(results, "blank-2", template, NULL);
    add_student(results, "plain", reference, NULL);
    FOR_EACH_TEXT (style, TEXTS("terse", "verbose")) {
        g_autofree char *folder = join_path("tests", exam, "solutions", style);
        add_student(results, style, folder, NULL);
    }
    return results;
}

static void check_only_the_copy_stands_out(const char *exam) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, exam);
    g_autofree char *honest = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(honest, " 0 pairs of similar");

    g_autofree char *original = join_path("tests", exam, "solutions/verbose");
    add_student(results, "with-other-names", original, disguise);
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

static void add_copies(GPtrArray *results, int count, const char *folder, Disguise *disguised) {
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("copy-%02u", results->len);
        add_student(results, name, folder, disguised);
    }
}

Test(similar, a_solution_passed_round_is_one_group_whatever_its_disguises) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, "queens");
    add_copies(results, 4, "reference/queens", NULL);
    add_copies(results, 4, "reference/queens", disguise);
    add_copies(results, 2, "reference/queens", pad);
    add_copies(results, 1, "tests/queens/solutions/verbose", pad);
    add_copies(results, 6, "student_template/queens", NULL);
    g_ptr_array_add(results, quiz_error("unreadable", "Corrupt."));
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary, " 1 group and 1 pair of similar submissions\n");
    assert_contains(summary, "100%  a group of 11: plain, copy-05, copy-06 and 8 more\n"
                             "    100%  verbose and copy-15\n");
    g_autofree char *page = get_file(scratch->path, "quiz/similar.html");
    assert_contains(page, ">copy-14</a>");
    assert_lacks(page, "terse");
    assert_lacks(page, "copy-16");
}

Test(similar, the_obvious_way_to_write_short_functions_accuses_nobody) {
    static const char obvious[] =
        "int sum(const int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return "
        "s; }"
        "int max(const int *a, int n) { int m = a[0];"
        "  for (int i = 1; i < n; i++) { if (a[i] > m) { m = a[i]; } } return m; }"
        "int find(const int *a, int n, int x) {"
        "  for (int i = 0; i < n; i++) { if (a[i] == x) { return i; } } return -1; }"
        "void reverse(int *a, int n) { for (int i = 0, j = n - 1; i < j; i++, j--) swap(a + i, a + "
        "j); }"
        "void swap(int *a, int *b) { int kept = *a; *a = *b; *b = kept; }";
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = LIST_OF(result_free);
    for (int size = 1; size <= 12; size++) {
        g_autofree char *name = g_strdup_printf("student-%02d", size);
        add_source(list_add(results, quiz_result(name, 4, 6)), "short.c", obvious);
        if (size == 2 || size == 12) {
            g_autofree char *summary =
                write_class(scratch, results, (ReportOptions){.similar = true});
            assert_contains(summary, " 0 pairs of similar");
        }
    }
}

Test(similar, code_that_the_subject_shows_does_not_count) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, "queens");
    add_copies(results, 4, "reference/queens", NULL);
    must_run(scratch, "mkdir -p \"$T/subject/quiz\" && { echo '```c'; cat reference/queens/*.[ch]; "
                      "echo '```'; } >\"$T/subject/quiz/README.md\"");
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary, " 0 pairs of similar");
}

Test(similar, given_code_pasted_in_does_not_count) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = honest_class(scratch, "queens");
    add_student(results, "given-1", "student_template/queens/given", NULL);
    add_student(results, "given-2", "student_template/queens/given", NULL);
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
            add_student(results, name, folder, NULL);
        }
    }
    g_autofree char *summary = write_class(scratch, results, (ReportOptions){.similar = true});
    assert_contains(summary,
                    " 1 pair of similar submissions\n    100%  full-marks and renamed-copy");
}

Test(similar, files_stand_side_by_side_by_what_they_hold_the_most_shared_first) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *much = get_file("reference/queens", "board.c");
    g_autofree char *little = get_file("reference/ie2016", "square_root.c");
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_result("one", 4, 6), quiz_result("two", 4, 6));
    add_source(results->pdata[0], "a.c", little);
    add_source(results->pdata[0], "b.c", much);
    add_source(results->pdata[1], "a.c", much);
    add_source(results->pdata[1], "c.c", little);
    g_free(write_class(scratch, results, (ReportOptions){.similar = true}));
    g_auto(Run) run = shell(scratch, "grep -o '<h3>[a-z.]*' $T/quiz/similar.html | tr -d '\\n'");
    cr_assert_str_eq(run.output, "<h3>b.c<h3>a.c<h3>a.c<h3>c.c");
}
