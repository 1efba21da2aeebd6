#include "marking/test_bed.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "mend/build.h"
#include "run/plain/plain.h"

#include <sys/stat.h>

/* Each lane costs a Valgrind, and beyond these the slowest question sets the pace. */
enum { MOST_LANES = 4 };

static void lane_free(Lane *lane) {
    g_clear_pointer(&lane->hosts, hosts_stop);
    g_clear_pointer(&lane->shell, shell_stop);
    g_free(lane->box);
    g_free(lane->desk);
    g_free(lane);
}

static Lane *add_lane(const TestBed *bed, GError **error) {
    const guint number = bed->lanes->len;
    Lane *lane = LIST_ADD(bed->lanes, Lane, g_strdup_printf("%s/box-%u", bed->folder, number),
                          .desk = g_strdup_printf("%s/judge-%u", bed->folder, number));
    const bool is_made =
        (mkdir(lane->desk, 0700) == 0 || set_system_error(error, "cannot create %s", lane->desk)) &&
        sandbox_make_box(lane->box, error);
    lane->shell = is_made ? shell_start(bed->setup.sandbox, lane->box, error) : NULL;
    return lane->shell != NULL ? lane : NULL;
}

static bool start_lane(const TestBed *bed, Lane *lane, GError **error) {
    const TestBedSetup setup = bed->setup;
    if (lane->hosts == NULL) {
        lane->hosts =
            hosts_start((HostSetup){setup.sandbox, lane->desk, lane->box, setup.compiled->folder,
                                    setup.valgrind, setup.compiled->exam->has_processes},
                        error);
    }
    return lane->hosts != NULL;
}

/* The compiler takes one core, and Valgrind starts on the others meanwhile. */
static bool add_lanes(const TestBed *bed, const Question *only, GError **error) {
    const int cores = bed->setup.cores;
    for (int i = 0; i < CLAMP(cores, 1, only != NULL ? 1 : MOST_LANES); i++) {
        Lane *lane = add_lane(bed, error);
        if (lane == NULL || (i + 1 < cores && !start_lane(bed, lane, error))) {
            return false;
        }
    }
    return true;
}

TestBed *test_bed_build(TestBedSetup setup, const Submission *submission, const Question *only,
                        const GPtrArray *rewrites, GError **error) {
    g_autofree char *folder = join_path(setup.scratch, "XXXXXX");
    if (g_mkdtemp(folder) == NULL || chmod(folder, 0711) != 0) {
        set_system_error(error, "cannot create a folder in %s", setup.scratch);
        return NULL;
    }
    g_autoptr(TestBed) bed = g_new(TestBed, 1);
    *bed = (TestBed){setup, g_strdup(folder), .lanes = LIST_OF(lane_free)};
    if (!add_lanes(bed, only, error)) {
        return NULL;
    }
    const Lane *first = bed->lanes->pdata[0];
    bed->compiler =
        (Compiler){setup.sandbox, first->box, setup.compiled->supplied, first->shell, setup.cores};
    bed->judging =
        (Judging){setup.compiled,       submission,    first->desk,     setup.valgrind != NULL,
                  setup.reveal_answers, setup.misuses, .own = setup.own};
    bed->record = build_record(submission, only, rewrites, &bed->compiler, &bed->draft, error);
    bed->context = (TestContext){&bed->judging, &bed->compiler, bed->draft, bed->lanes, setup.kept};
    return bed->record != NULL ? g_steal_pointer(&bed) : NULL;
}

static guint count_with_code(const Record *record) {
    guint count = 0;
    FOR_EACH (const QuestionRecord, question, record->questions) {
        count += question->readiness == ANSWER_READY && question->library != NULL;
    }
    return count;
}

/* A hidden folder is some program's workspace. */
static bool copy_box(const char *from, const char *to, GError **error) {
    g_auto(GStrv) names = list_folder(from);
    bool is_copied = true;
    FOR_EACH_TEXT (name, names) {
        g_autofree char *source = join_path(from, name);
        g_autofree char *target = join_path(to, name);
        is_copied =
            is_copied && ((*name == '.' && is_folder(source)) || copy_tree(source, target, error));
    }
    return is_copied;
}

bool test_bed_start(TestBed *bed, GError **error) {
    const char *box = bed->compiler.box;
    bool is_sound = install_plain_suites(bed->setup.compiled, bed->draft, bed->setup.sandbox, box,
                                         bed->record, error);
    const guint wanted = count_with_code(bed->record);
    FOR_EACH (Lane, lane, bed->lanes) {
        if (lane_index >= wanted) {
            g_clear_pointer(&lane->hosts, hosts_stop);
        } else {
            is_sound = is_sound && start_lane(bed, lane, error) &&
                       (lane_index == 0 || copy_box(box, lane->box, error));
        }
    }
    return is_sound;
}

char *test_bed_log(const TestBed *bed) {
    GString *logs = g_string_new(NULL);
    FOR_EACH (const Lane, lane, bed->lanes) {
        g_autofree char *log =
            lane->hosts != NULL && logs->len == 0 ? hosts_log(lane->hosts) : g_strdup("");
        g_string_append(logs, log);
    }
    return g_string_free(logs, FALSE);
}

void test_bed_free(TestBed *bed) {
    g_ptr_array_unref(bed->lanes);
    g_clear_pointer(&bed->record, record_free);
    g_clear_pointer(&bed->draft, draft_free);
    remove_tree(bed->folder);
    g_free(bed->folder);
    g_free(bed);
}
