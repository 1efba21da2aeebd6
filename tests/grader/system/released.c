/* What a teacher made with a release keeps working. samples/released holds an exam, a class, and
 * the results folder that the first release (format 1) wrote for them. In with-markers/ are a
 * Moodle download and its results from the second, with two markers' files, a worksheet and a class
 * list. Neither is ever updated. */
#include "model/result.h"
#include "support/desk_client.h"
#include "support/json_reading.h"
#include "support/support.h"

#define STORED "tests/grader/samples/released/results/days"
#define MARKED "tests/grader/samples/released/with-markers/results/days"
#define STUDENTS                                                                                   \
    TEXTS("leak", "missing-semicolon", "overrun", "right", "untouched", "wrong-century")

static json_t *load_result(const char *folder, const char *student) {
    g_autofree char *path = g_strdup_printf("%s/students/%s.json", folder, student);
    json_t *result = json_load_file(path, 0, NULL);
    cr_assert_not_null(result, "%s", path);
    return result;
}

/* Whether `now` has all that `before` had: a later release only adds members. Valgrind's own words
 * name its files, which differ from one system to the next. */
static bool keeps(json_t *now, json_t *before, const char *const *reworded) {
    const char *key;
    json_t *member;
    bool is_kept = json_is_object(before) ? json_is_object(now)
                   : json_is_array(before)
                       ? json_is_array(now) && json_array_size(now) == json_array_size(before)
                       : json_equal(now, before);
    json_object_foreach (before, key, member) {
        is_kept &= g_strv_contains(reworded, key)
                       ? json_is_string(json_object_get(now, key))
                       : keeps(json_object_get(now, key), member, reworded);
    }
    for (size_t i = 0; i < json_array_size(before); i++) {
        is_kept &= keeps(json_array_get(now, i), json_array_get(before, i), reworded);
    }
    return is_kept;
}

Test(released, its_exam_marks_as_it_did_into_its_own_results_folder) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "cp -r tests/grader/samples/released/. $T; E=$PWD/" EXAMINER "; cd $T; "
                      "$E grade class");
    must_run(
        scratch,
        "for name in grades.csv grades-fr.csv overrides.csv; do "
        "cmp " STORED "/$name $T/results/days/$name || exit; done; "
        "diff <(cd " STORED
        "; find * | sort) <(cd $T/results/days; find * -name set-aside -prune -o -print | sort)");
    /* Each old page is still there, or is set aside. */
    must_run(scratch, "cd " STORED "; for name in index.html students/*.html students/*.txt; do "
                      "cmp -s $name $T/results/days/$name || cmp $name "
                      "$T/results/days/set-aside/*/$name || exit; done");
    g_autofree char *fresh = join_path(scratch->path, "results/days");
    FOR_EACH_TEXT (student, STUDENTS) {
        json_auto_t *before = load_result(STORED, student);
        json_auto_t *after = load_result(fresh, student);
        /* No stand-in runs in place of functions that have passed. */
        FOR_EACH_JSON (question, json_object_get(before, "questions")) {
            if (g_str_equal(student, "right")) {
                json_object_del((json_t *)question, "stand_ins");
            }
        }
        cr_expect(keeps(after, before, TEXTS("raw", "message")), "%s", student);
    }
}

static void expect_to_open_whole(const char *folder, const char *student) {
    g_autofree char *name = g_strdup_printf("students/%s.json", student);
    g_autofree char *stored = get_file(folder, name);
    g_autoptr(ExamResult) result = result_from_json(stored);
    cr_assert_not_null(result, "%s", student);
    g_autofree char *text = result_to_json(result);
    json_auto_t *before = load_result(folder, student);
    json_auto_t *after = json_loads(text, 0, NULL);
    cr_expect(keeps(after, before, (const char *[]){NULL}), "%s", student);
}

Test(released, its_results_open_whole) {
    FOR_EACH_TEXT (student, STUDENTS) {
        expect_to_open_whole(STORED, student);
        expect_to_open_whole(MARKED, g_str_equal(student, "untouched") ? "absentee" : student);
    }
}

/* The sheets are removed, so that they have to be written again. */
static Scratch *copy_without_sheets(void) {
    Scratch *scratch = new_scratch();
    must_run(scratch,
             "cp -r tests/grader/samples/released/. $T && cd $T && rm -r results && "
             "mv with-markers/* . && rm results/days/{grades.csv,worksheet.csv,students/*.txt}");
    return scratch;
}

static void expect_decisions_to_hold(const Scratch *scratch) {
    must_run(scratch, "cd " MARKED "; for name in grades.csv worksheet.csv decisions/*; do "
                      "diff <(sed 's/\"*<p>.*//' \"$name\") <(sed 's/\"*<p>.*//' "
                      "\"$T/results/days/$name\") || exit; done");
    g_autofree char *feedback = get_file(scratch->path, "results/days/students/leak.txt");
    assert_contains(feedback, "Free this before you return.");
}

Test(released, its_decisions_worksheet_and_class_list_hold_when_marking_again) {
    g_autoptr(Scratch) scratch = copy_without_sheets();
    must_run(scratch, "E=$PWD/" EXAMINER "; cd $T; $E grade download");
    expect_decisions_to_hold(scratch);
}

Test(released, its_decisions_worksheet_and_class_list_hold_at_the_desk) {
    g_autoptr(Scratch) scratch = copy_without_sheets();
    g_autofree char *results = join_path(scratch->path, "results");
    const RunningDesk desk = start_desk(EXAMINER, results, "Third Marker");
    g_autofree char *history = ask_desk(&desk, "days/history", NULL);
    cr_assert_eq(stop_desk(&desk, SIGTERM), 0);
    assert_contains(history, "First Marker");
    assert_contains(history, "Second Marker");
    expect_decisions_to_hold(scratch);
}

/* Rows and decisions of format 1 do not say what their question was, so the importer notes it. */
Test(released, a_decision_goes_stale_when_its_question_changes) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run = shell(
        scratch,
        "set -e; cp -r tests/grader/samples/released/. $T; E=$PWD/" EXAMINER "; cd $T\n"
        "ini=subject/days/exam.ini; cp $ini kept.ini; mkdir one; cp -r class/wrong-century one\n"
        "row() { $E grade one --class --add >/dev/null 2>&1; grep ^wrong-c "
        "results/days/grades.csv; }\n"
        "sed -i 's/^points = 12/points = 17/; s/^out_of = 20/out_of = 25/' $ini; row\n"
        "cp kept.ini $ini; row\n"
        "sed -i 's/^\\[question q1/[question qx/; s/^\\[question q2/[question q1/; "
        "s/^\\[question qx/[question q2/; s/^points = 12/points = 8x/; s/^points = 8$/points = "
        "12/; "
        "s/8x/8/' $ini\n"
        "mv tests/days/q2 tests/days/q1; sed -i 's/Test(q1/Test(q2/' tests/days/q1.c; row");
    cr_assert_eq(run.status, 0, "%s", run.output);
    g_auto(GStrv) rows = g_strsplit(run.output, "\n", -1);
    assert_contains(rows[0], "q1: the exam has changed since a decision");
    assert_contains(rows[1], "wrong-century,17.5,20,ok,9.5,");
    assert_contains(rows[2], "q1: the exam has changed since a decision");
}
