/* What a teacher made with a release keeps working. samples/released holds an exam, a class, and
 * the results folder that the first release (format 1) wrote for them; it is never updated. */
#include "model/result.h"
#include "support/json_reading.h"
#include "support/support.h"

#define STORED "tests/grader/samples/released/results/days"
#define STUDENTS                                                                                   \
    TEXTS("leak", "missing-semicolon", "overrun", "right", "untouched", "wrong-century")

static json_t *load_result(const char *folder, const char *student) {
    g_autofree char *path = g_strdup_printf("%s/students/%s.json", folder, student);
    json_t *result = json_load_file(path, 0, NULL);
    cr_assert_not_null(result, "%s", path);
    return result;
}

/* Valgrind's own words name its files, which differ from one system to the next. */
static json_t *without_raw_reports(json_t *value) {
    const char *key;
    json_t *member;
    json_object_del(value, "raw");
    json_object_foreach (value, key, member) {
        without_raw_reports(member);
    }
    FOR_EACH_JSON (item, value) {
        without_raw_reports(item);
    }
    return value;
}

Test(released, its_exam_marks_as_it_did_into_its_own_results_folder) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "cp -r tests/grader/samples/released/. $T; E=$PWD/build/examiner; cd $T; "
                      "$E grade class");
    must_run(scratch, "for name in grades.csv grades-fr.csv overrides.csv; do "
                      "cmp " STORED "/$name $T/results/days/$name || exit; done; "
                      "diff <(cd " STORED "; find * | sort) <(cd $T/results/days; find * | sort)");
    g_autofree char *fresh = join_path(scratch->path, "results/days");
    FOR_EACH_TEXT (student, STUDENTS) {
        json_auto_t *before = without_raw_reports(load_result(STORED, student));
        json_auto_t *after = without_raw_reports(load_result(fresh, student));
        cr_expect(json_equal(before, after), "%s", student);
    }
}

Test(released, its_results_open_whole) {
    FOR_EACH_TEXT (student, STUDENTS) {
        g_autofree char *name = g_strdup_printf("students/%s.json", student);
        g_autofree char *stored = get_file(STORED, name);
        g_autoptr(Result) result = result_from_json(stored);
        cr_assert_not_null(result, "%s", student);
        g_autofree char *text = result_to_json(result);
        json_auto_t *before = load_result(STORED, student);
        json_auto_t *after = json_loads(text, 0, NULL);
        cr_expect(json_equal(before, after), "%s", student);
    }
}
