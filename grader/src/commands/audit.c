/* The types of a call are known only when it is made, so the judged suites are run once on the
 * reference, without Valgrind. What comes of it is kept in the kit, as two files of sentences. */
#include "commands/audit.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "commands/audit/inventory.h"
#include "model/cases.h"
#include "model/signature.h"
#include "trial/suites.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define DOUBTS_FILE "doubts.txt"
#define FAULTS_FILE "faults.txt" /* Written last. */

static void note_strays(const Exam *exam, const Question *question, GPtrArray *warnings) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    g_auto(GStrv) strays = case_strays(folder);
    FOR_EACH_TEXT (name, strays) {
        add_remark(warnings, CAUSE_STRAY_FILE, folder, name);
    }
}

/* The caller frees the list, which is empty if there is no such file. */
static GStrv read_lines(const char *folder, const char *name) {
    g_autofree char *path = join_path(folder, name);
    g_autofree char *text = NULL;
    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? g_strchomp(text) : "", "\n",
                      -1);
}

static bool write_lines(const Kit *kit, const char *name, const GPtrArray *lines, GError **error) {
    g_autofree char *path = join_path(kit->folder, name);
    g_autofree char *text = names_joined(lines, "\n");
    return write_file(path, text, -1, error);
}

static bool has_judged_suite(const Exam *exam) {
    g_autofree char *folder = exam_path(exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = has_c_suffix(name) ? read_text(path, NULL) : NULL;
        if (text != NULL && strstr(text, "judge.h") != NULL) {
            return true;
        }
    }
    return false;
}

static bool has_failed_test(const Record *record, const char *suite, const char *test) {
    FOR_EACH (const QuestionRecord, question, record->questions) {
        FOR_EACH (const TestRun, run, question->runs) {
            FOR_EACH (const Outcome, outcome, run->outcomes) {
                if (outcome->status == OUTCOME_FAILED && g_str_equal(outcome->suite, suite) &&
                    g_str_equal(outcome->name, test)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Returns whether that came to a conclusion. Any other trouble will show when a student is marked.
 */
static bool try_on_reference(const Kit *kit, ReferenceMarker *mark, const void *data,
                             GPtrArray *faults) {
    g_autofree char *log = join_path(kit->folder, MISUSES_FILE);
    g_autoptr(Submission) reference = submission_of_exam(kit->exam, "reference");
    g_autoptr(Record) record = write_file(log, "", 0, NULL) ? mark(reference, data) : NULL;
    g_auto(GStrv) lines = read_lines(kit->folder, MISUSES_FILE);
    unlink(log);
    FOR_EACH_TEXT (line, lines) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (g_strv_length(fields) == 3 &&
            (*fields[0] == '\0' ||
             (record != NULL && has_failed_test(record, fields[0], fields[1])))) {
            names_add(faults, fields[2]);
        }
    }
    return record != NULL || faults->len > 0;
}

static bool audit_suites(const Kit *kit, ReferenceMarker *mark, const void *data, GError **error) {
    g_autoptr(GPtrArray) faults = LIST_OF(g_free);
    g_autoptr(GPtrArray) doubts = LIST_OF(g_free);
    g_autofree char *fixtures = exam_path(kit->exam, "tests", "fixtures");
    const bool is_judged = has_judged_suite(kit->exam);
    if ((is_judged || is_folder(fixtures)) && !take_inventory(kit, faults, doubts, error)) {
        return false;
    }
    const bool is_settled = !is_judged || !kit->exam->has_reference || faults->len > 0 ||
                            try_on_reference(kit, mark, data, faults);
    return write_lines(kit, DOUBTS_FILE, doubts, error) &&
           (!is_settled || write_lines(kit, FAULTS_FILE, faults, error));
}

static bool audit_once(const Kit *kit, ReferenceMarker *mark, const void *data, GError **error) {
    g_autofree char *done = join_path(kit->folder, FAULTS_FILE);
    g_autofree char *list = join_path(kit->folder, TEST_LIST); /* write_file locks the folder. */
    const int lock = open(list, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    const bool is_done = is_file(done) || audit_suites(kit, mark, data, error);
    flock(lock, LOCK_UN);
    close(lock);
    return is_done;
}

bool audit_kit(const Kit *kit, ReferenceMarker *mark, const void *data, GPtrArray *warnings,
               GError **error) {
    FOR_EACH (const Question, question, kit->exam->questions) {
        if (question->kind == KIND_PROGRAM) {
            note_strays(kit->exam, question, warnings);
        }
    }
    if (!audit_once(kit, mark, data, error)) {
        return false;
    }
    g_auto(GStrv) doubts = read_lines(kit->folder, DOUBTS_FILE);
    FOR_EACH_TEXT (doubt, doubts) {
        add_remark(warnings, CAUSE_QUOTED, doubt);
    }
    g_auto(GStrv) faults = read_lines(kit->folder, FAULTS_FILE);
    g_autofree char *text = g_strjoinv("\n", faults);
    return *text == '\0' ||
           set_error(error, "the exam %s needs fixing:\n%s", kit->exam->name, text);
}
