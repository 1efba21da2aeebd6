/* A teacher's whole job on the demo class, with the grader under the sanitizers. The class is
 * marked only once, so this is one test whose steps follow each other. */
#include "base/text.h"
#include "support/support.h"

#define SAMPLES "tests/grader/samples"

/* Marks $T/class into $T/results, and returns the summary. */
static char *grade(const Scratch *scratch, const char *options) {
    g_auto(Run) run =
        shell(scratch, EXAMINER " grade \"$T/class\" -o \"$T/results\" --similar %s", options);
    cr_assert_eq(run.status, 0, "grade ended with %d:\n%s", run.status, run.output);
    return g_steal_pointer(&run.output);
}

/* `ending` chooses among the student's txt, html and json. */
static char *feedback(const Scratch *scratch, const char *exam, const char *student,
                      const char *ending) {
    g_autofree char *path = g_strdup_printf("results/%s/students/%s.%s", exam, student, ending);
    return get_file(scratch->path, path);
}

static json_t *result_of(const Scratch *scratch, const char *exam, const char *student) {
    g_autofree char *text = feedback(scratch, exam, student, "json");
    json_t *result = json_loads(text, 0, NULL);
    cr_assert_not_null(result, "the result of %s is not JSON", student);
    return result;
}

static json_t *question_of(const json_t *result, const char *id) {
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        if (text_is(question, "id", id)) {
            return question;
        }
    }
    cr_assert_fail("%s has no question %s", get_text(result, "student"), id);
    return NULL;
}

static void assert_matches(const char *text, const char *pattern) {
    cr_assert(g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0), "no /%s/ in:\n%s", pattern,
              text);
}

static void assert_grades_row(const Scratch *scratch, const char *exam, const char *start) {
    g_autofree char *path = join_path("results", exam, "grades.csv");
    g_autofree char *grades = get_file(scratch->path, path);
    g_autofree char *row = g_strconcat("\n", start, NULL);
    assert_contains(grades, row);
}

/* The start of the row that grades.csv must have for this result, down to the last question. */
static char *grades_row(const json_t *result) {
    GString *row = g_string_new(NULL);
    g_string_printf(row, "%s,%s,20,%s,", get_text(result, "student"),
                    format_points(get_number(result, "total")).text, get_text(result, "status"));
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        g_string_append_printf(row, "%s,", format_points(get_number(question, "points")).text);
    }
    return g_string_free(row, FALSE);
}

static void check_every_mark(const Scratch *scratch) {
    must_run(scratch, "tests/grader/golden.sh class \"$T/results\"");
    g_auto(GStrv) students = list_folder(SAMPLES "/class");
    FOR_EACH_TEXT (student, students) {
        const char *exam = g_str_has_prefix(student, "queens-") ? "queens" : "ie2016";
        json_auto_t *result = result_of(scratch, exam, student);
        cr_expect(get_flag(result, "memory_checked") && get_flag(result, "sandboxed"));
        g_autofree char *row = grades_row(result);
        assert_grades_row(scratch, exam, row);
    }
}

/* Where `code` stands in a student's file, as file:line. */
static char *place_of(const char *student, const char *file, const char *code) {
    g_autofree char *folder = join_path(SAMPLES, "class", student);
    g_autofree char *text = get_file(folder, file);
    assert_contains(text, code);
    int line = 1;
    for (const char *c = strstr(text, code); c > text; c--) {
        line += c[-1] == '\n';
    }
    return g_strdup_printf("%s:%d", file, line);
}

/* The part of the text feedback from this question's heading to the next heading. */
static char *section(const Scratch *scratch, const char *exam, const char *student,
                     const char *id) {
    g_autofree char *text = feedback(scratch, exam, student, "txt");
    g_autofree char *pattern = g_strdup_printf("^\\Q%s\\E\\b.*\\n(?:(?: .*)?\\n)*", id);
    g_autoptr(GRegex) heading = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    cr_assert(g_regex_match(heading, text, 0, &match), "nothing on %s in:\n%s", id, text);
    return g_match_info_fetch(match, 0);
}

/* Faults that the feedback must point at, under the question that they cost. */
static const struct Fault {
    const char *exam, *student, *question, *file, *code, *wording;
} faults[] = {
    {"ie2016", "leak-in-q8", "ex3.q8", "nim_version_2.c", "int *tas =", "never freed"},
    {"ie2016", "crash-in-q7", "ex3.q7", "nim_version_2.c", "s[b] =", "NULL"},
    {"ie2016", "missing-semicolon", "ex3.q3", "nim_version_1.c", "double r =", "Typo.*0.1 point"},
    {"queens", "queens-index-off-row", "step11", "board.c", "Color old =", "index"},
};

static void check_faults_are_located(const Scratch *scratch) {
    for (const struct Fault *fault = faults; fault < faults + G_N_ELEMENTS(faults); fault++) {
        g_autofree char *text = section(scratch, fault->exam, fault->student, fault->question);
        g_autofree char *place = place_of(fault->student, fault->file, fault->code);
        assert_contains(text, place);
        assert_matches(text, fault->wording);
    }
}

static void check_stand_in_is_named(const Scratch *scratch) {
    json_auto_t *result = result_of(scratch, "ie2016", "wrong-binary-order");
    g_autofree char *names =
        json_dumps(json_object_get(question_of(result, "ex3.q8"), "stand_ins"), 0);
    assert_contains(names, "binToDecimal");
}

static void check_pictures(const Scratch *scratch) {
    json_auto_t *result = result_of(scratch, "queens", "queens-swapped-axes");
    g_autofree char *page = feedback(scratch, "queens", "queens-swapped-axes", "html");
    const json_t *first = json_array_get(json_object_get(question_of(result, "step4"), "cases"), 0);
    const json_t *pictures = json_object_get(first, "pictures");
    FOR_EACH_TEXT (side, TEXTS("actual", "expected")) {
        const char *png = get_text(pictures, side);
        cr_assert(g_str_has_prefix(png, "iVBORw0KGgo"), "the %s picture is not a PNG", side);
        cr_assert_not_null(strstr(page, png), "the page lacks the %s picture", side);
    }
    cr_assert_str_neq(get_text(pictures, "actual"), get_text(pictures, "expected"));
}

static void check_first_run(const Scratch *scratch) {
    g_autofree char *summary = grade(scratch, "");
    assert_contains(summary, "Ran 14 of 14 submissions");
    assert_matches(summary,
                   "(?s)^ie2016:.* 1 pair of similar submissions\n"
                   " +\\d+%  full-marks and renamed-copy\n.*^queens:.* 0 pairs of similar");
    check_every_mark(scratch);
    check_faults_are_located(scratch);
    check_stand_in_is_named(scratch);
    check_pictures(scratch);
}

static void grade_without_running(const Scratch *scratch, const char *options) {
    g_autofree char *summary = grade(scratch, options);
    assert_contains(summary, "Ran 0 of 14 submissions");
}

/* The reports are moved away, so that they have to be written again. */
static void check_second_run(const Scratch *scratch) {
    must_run(scratch, "cd \"$T\" && mkdir first && mv results/* first");
    grade_without_running(scratch, "");
    must_run(scratch, "cd \"$T\" && diff -rq -x .cache first results");
}

static void check_override(const Scratch *scratch) {
    const char *overrides = "student,question,points,comment\n"
                            "missing-semicolon,ex3.q3,0.75,Right but for a semicolon\n";
    put_file(scratch->path, "results/ie2016/overrides.csv", overrides);
    grade_without_running(scratch, "");
    assert_grades_row(scratch, "ie2016", "missing-semicolon,8.25,20,");
    g_autofree char *text = section(scratch, "ie2016", "missing-semicolon", "ex3.q3");
    assert_contains(text, "Right but for a semicolon");
    g_autofree char *kept = get_file(scratch->path, "results/ie2016/overrides.csv");
    cr_assert_str_eq(kept, overrides);
}

/* A point moves from ex2 to ex1.q1, and a leak costs twice as much. */
static void check_change_of_points(const Scratch *scratch) {
    const char *rubric = "exams/subject/ie2016/exam.ini";
    must_run(scratch, "mkdir \"$T/exams\" && cp -r --parents "
                      "{subject,reference,student_template,tests}/ie2016 \"$T/exams\"");
    edit_file(scratch->path, rubric, "points = 3.5\n", "points = 4.5\n");
    edit_file(scratch->path, rubric, "points = 3\n", "points = 2\n");
    edit_file(scratch->path, rubric, "leak_penalty = 0.15", "leak_penalty = 0.5");
    grade_without_running(scratch, "--exams \"$T/exams\"");
    assert_grades_row(scratch, "ie2016", "slip-in-trace-table,7.5,20,ok,4,1.5,2,");
    assert_grades_row(scratch, "ie2016", "leak-in-q8,14.75,20,ok,4.5,1.5,2,");
}

static void check_late_addition(const Scratch *scratch) {
    must_run(scratch, "cp -r \"$T/class/untouched-template\" \"$T/class/late\"");
    edit_file(scratch->path, "class/late/answers.txt", "@9: ?", "@9: 90");
    g_autofree char *summary = grade(scratch, "");
    assert_contains(summary, "Ran 1 of 15 submissions");
    assert_grades_row(scratch, "ie2016", "late,0.75,20,ok,0,0.75,0,");
    assert_grades_row(scratch, "ie2016", "leak-in-q8,15.625,20,ok,");
}

Test(demo_class, from_first_marking_to_a_late_addition) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "cp -r " SAMPLES "/class \"$T/class\"");
    check_first_run(scratch);
    check_second_run(scratch);
    check_override(scratch);
    check_change_of_points(scratch);
    must_run(scratch, "diff -r " SAMPLES "/class \"$T/class\"");
    check_late_addition(scratch);
}
