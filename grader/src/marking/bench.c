#include "marking/bench.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "mend/build.h"
#include "run/plain/plain.h"

#include <sys/stat.h>

Bench *bench_build(BenchSetup setup, const Submission *submission, const Question *only,
                   const GPtrArray *rewrites, GError **error) {
    g_autofree char *folder = join_path(setup.scratch, "XXXXXX");
    if (g_mkdtemp(folder) == NULL) {
        set_system_error(error, "cannot create a folder in %s", setup.scratch);
        return NULL;
    }
    g_autoptr(Bench) bench = g_new(Bench, 1);
    *bench = (Bench){setup, g_strdup(folder), join_path(folder, "box"),
                     .desk = join_path(folder, "judge")};
    if (chmod(folder, 0711) != 0 || mkdir(bench->desk, 0700) != 0) {
        set_system_error(error, "cannot create %s", bench->desk);
        return NULL;
    }
    bench->compiler = (Compiler){setup.sandbox, bench->box};
    bench->judging =
        (Judging){setup.compiled,       submission,    bench->desk, setup.valgrind != NULL,
                  setup.reveal_answers, setup.misuses, NULL};
    if (sandbox_make_box(bench->box, error)) {
        bench->record =
            build_record(submission, only, rewrites, &bench->compiler, &bench->draft, error);
    }
    bench->context = (TestContext){&bench->judging, &bench->compiler, bench->draft};
    return bench->record != NULL ? g_steal_pointer(&bench) : NULL;
}

static bool has_code_to_run(const Record *record) {
    FOR_EACH (const QuestionRecord, question, record->questions) {
        if (question->readiness == ANSWER_READY && question->library != NULL) {
            return true;
        }
    }
    return false;
}

bool bench_start(Bench *bench, GError **error) {
    const BenchSetup setup = bench->setup;
    if (!install_plain_suites(setup.compiled, bench->draft, setup.sandbox, bench->box,
                              bench->record, error)) {
        return false;
    }
    if (!has_code_to_run(bench->record)) {
        return true;
    }
    g_autofree char *given = join_path(setup.compiled->folder, "given.so");
    bench->hosts = hosts_start(
        (HostSetup){setup.sandbox, bench->desk, bench->box, given, setup.valgrind}, error);
    return bench->hosts != NULL;
}

void bench_free(Bench *bench) {
    g_clear_pointer(&bench->hosts, hosts_stop);
    g_clear_pointer(&bench->record, record_free);
    g_clear_pointer(&bench->draft, draft_free);
    remove_tree(bench->folder);
    g_free(bench->folder);
    g_free(bench->box);
    g_free(bench->desk);
    g_free(bench);
}
