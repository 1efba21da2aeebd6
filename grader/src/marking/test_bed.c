#include "marking/test_bed.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "mend/build.h"
#include "run/plain/plain.h"

#include <sys/stat.h>

TestBed *test_bed_build(TestBedSetup setup, const Submission *submission, const Question *only,
                        const GPtrArray *rewrites, GError **error) {
    g_autofree char *folder = join_path(setup.scratch, "XXXXXX");
    if (g_mkdtemp(folder) == NULL) {
        set_system_error(error, "cannot create a folder in %s", setup.scratch);
        return NULL;
    }
    g_autoptr(TestBed) bed = g_new(TestBed, 1);
    *bed = (TestBed){setup, g_strdup(folder), join_path(folder, "box"),
                     .desk = join_path(folder, "judge")};
    if (chmod(folder, 0711) != 0 || mkdir(bed->desk, 0700) != 0) {
        set_system_error(error, "cannot create %s", bed->desk);
        return NULL;
    }
    bed->compiler = (Compiler){setup.sandbox, bed->box, setup.compiled->supplied};
    bed->judging =
        (Judging){setup.compiled,       submission,    bed->desk,       setup.valgrind != NULL,
                  setup.reveal_answers, setup.misuses, .own = setup.own};
    if (sandbox_make_box(bed->box, error)) {
        bed->record = build_record(submission, only, rewrites, &bed->compiler, &bed->draft, error);
    }
    bed->context = (TestContext){&bed->judging, &bed->compiler, bed->draft};
    return bed->record != NULL ? g_steal_pointer(&bed) : NULL;
}

static bool has_code_to_run(const Record *record) {
    FOR_EACH (const QuestionRecord, question, record->questions) {
        if (question->readiness == ANSWER_READY && question->library != NULL) {
            return true;
        }
    }
    return false;
}

bool test_bed_start(TestBed *bed, GError **error) {
    const TestBedSetup setup = bed->setup;
    if (!install_plain_suites(setup.compiled, bed->draft, setup.sandbox, bed->box, bed->record,
                              error)) {
        return false;
    }
    if (!has_code_to_run(bed->record)) {
        return true;
    }

    bed->hosts = hosts_start((HostSetup){setup.sandbox, bed->desk, bed->box, setup.compiled->folder,
                                         setup.valgrind, setup.compiled->exam->has_processes},
                             error);
    return bed->hosts != NULL;
}

void test_bed_free(TestBed *bed) {
    g_clear_pointer(&bed->hosts, hosts_stop);
    g_clear_pointer(&bed->record, record_free);
    g_clear_pointer(&bed->draft, draft_free);
    remove_tree(bed->folder);
    g_free(bed->folder);
    g_free(bed->box);
    g_free(bed->desk);
    g_free(bed);
}
