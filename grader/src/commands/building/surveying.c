#include "commands/building/surveying.h"

#include "base/files.h"
#include "base/list.h"
#include "commands/building.h"
#include "trial/hosts.h"
#include "trial/judging.h"
#include "trial/plain/lineup.h"
#include "trial/plain/test_roll.h"

#include <sys/stat.h>

/* The survey is kept with the kit, so it uses Valgrind whether or not this command will. */
static bool run_reference(Kit *kit, const Sandbox *sandbox, const char *folder, GError **error) {
    g_autofree char *box = join_path(folder, "box");
    g_autofree char *desk = join_path(folder, "judge");
    g_autofree char *given = join_path(kit->folder, "given.so");
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    g_autoptr(Submission) reference = submission_of_exam(kit->exam, "reference");
    g_autoptr(Draft) draft = NULL;
    g_autoptr(Record) record =
        make_folder(desk, error) && chmod(folder, 0711) == 0 && sandbox_make_box(box, error)
            ? build_record(reference, NULL, NULL, &(Compiler){sandbox, box}, &draft, error)
            : NULL;
    g_autoptr(Hosts) hosts =
        record != NULL && install_plain_suites(kit, draft, sandbox, box, record, error)
            ? hosts_start((HostSetup){sandbox, desk, box, given, valgrind}, error)
            : NULL;
    const Judging judging = {kit, reference, desk, valgrind != NULL, true, NULL};
    return hosts != NULL && survey_questions(&judging, record, kit->roll, error);
}

static bool make_survey(Kit *kit, const Sandbox *sandbox, const char *scratch, GError **error) {
    g_autofree char *path = join_path(kit->folder, SURVEY_FILE);
    g_autofree char *folder = join_path(scratch, "survey");
    if (is_file(path)) {
        return true;
    }
    const bool has_run = run_reference(kit, sandbox, folder, error);
    remove_tree(folder);
    g_autofree char *json = plain_tests_to_json(kit->roll);
    return has_run && write_file(path, json, -1, error);
}

static void warn_of(const PlainTest *test, const Exam *exam, GPtrArray *warnings) {
    g_autofree char *path = join_path("tests", exam->name, test->file);
    g_autofree char *name = g_strconcat(test->suite, "/", test->name, NULL);
    if (test->is_disabled || test->baseline.is_skipped) {
        add_remark(warnings, CAUSE_TEST_LEFT_OUT, path, DIGITS(test->line), name);
    } else if (test->complaint != NULL) {
        add_remark(warnings, CAUSE_REFERENCE_FAILS, path, DIGITS(test->line), name,
                   test->complaint);
    } else if (test->baseline.has_errors) {
        add_remark(warnings, CAUSE_REFERENCE_MISUSES, path, DIGITS(test->line), name);
    } else if (test->baseline.sturdiness == BREAKS_AT_ONCE) {
        add_remark(warnings, CAUSE_REFERENCE_BREAKS, path, DIGITS(test->line), name);
    }
}

bool survey_reference(Kit *kit, const Sandbox *sandbox, const char *scratch, GPtrArray *warnings,
                      GError **error) {
    if (!kit_read(kit, error)) {
        return false;
    }
    if (kit->roll->len == 0 || !kit->exam->has_reference) {
        return true;
    }
    if (!make_survey(kit, sandbox, scratch, error)) {
        g_prefix_error(error, "cannot run the tests of %s on its reference: ", kit->exam->name);
        return false;
    }
    FOR_EACH (const PlainTest, test, kit->roll) {
        warn_of(test, kit->exam, warnings);
    }
    return check_roll(kit->exam, kit->roll, error);
}
