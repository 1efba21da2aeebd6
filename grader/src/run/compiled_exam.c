#include "run/compiled_exam.h"

#include "base/error.h"
#include "base/files.h"
#include "base/home.h"
#include "base/list.h"
#include "base/text.h"
#include "model/allowance.h"
#include "run/fingerprint.h"
#include "run/plain/test_list.h"
#include "run/suites.h"
#include "sandbox/process.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEPT_SECONDS = 7 * 24 * 3600 };

void kit_free(Kit *kit) {
    g_free(kit->fingerprint);
    g_free(kit->folder);
    g_clear_pointer(&kit->roll, g_ptr_array_unref);
    g_clear_pointer(&kit->allowances, g_ptr_array_unref);
    g_free(kit);
}

/* Frame pointers let Valgrind find the student's line through code that has no symbols. */
static bool compile_library(const Exam *exam, char *const *sources, const char *output,
                            GError **error) {
    g_autofree char *host = home_path("grader/src/host");
    g_autofree char *given = exam_blank_path(exam, "given");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, "gcc", "-std=gnu17", "-D_GNU_SOURCE", "-O0", "-fPIC", "-fno-builtin",
              "-shared", "-I", host, "-I", given, "-o", output, "-xc", "/dev/null");
    g_strv_builder_addv(words, (const char **)sources);
    add_words(words, "-Wl,--as-needed", "-lm");
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return run_trusted((const char *const *)argv, NULL, error);
}

/* A program's first source holds its main, which is never loaded beside the student's. */
static GStrv given_sources(const Exam *exam) {
    GPtrArray *paths = g_ptr_array_new();
    FOR_EACH (const Program, program, exam->programs) {
        FOR_EACH_TEXT (name, program->sources + 1) {
            g_autofree char *replacement = exam_path(exam, "tests", name);
            g_autofree char *path =
                is_file(replacement) ? g_strdup(replacement) : exam_blank_path(exam, name);
            if (g_str_has_prefix(name, "given/") &&
                !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL)) {
                g_ptr_array_add(paths, g_steal_pointer(&path));
            }
        }
    }
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

static bool build_given(const Kit *kit, GError **error) {
    g_auto(GStrv) sources = given_sources(kit->exam);
    g_autofree char *output = join_path(kit->folder, "given.so");
    return compile_library(kit->exam, sources, output, error);
}

static bool build_fixtures(const Kit *kit, GError **error) {
    g_autofree char *from = exam_path(kit->exam, "tests", "fixtures");
    g_autofree char *to = join_path(kit->folder, "fixtures");
    g_auto(GStrv) names = list_folder(from);
    bool built = make_folder(to, error);
    FOR_EACH_TEXT (name, names) {
        if (built && g_str_has_suffix(name, ".c")) {
            g_autofree char *source = join_path(from, name);
            g_autofree char *output =
                g_strdup_printf("%s/%.*s.so", to, (int)strlen(name) - 2, name);
            built = compile_library(kit->exam, (char *[]){source, NULL}, output, error);
        }
    }
    return built;
}

/* The list of tests is written last, and shows that the kit is whole. */
static bool build_kit(const Kit *kit, StandInBuilder *build_stand_ins, GError **error) {
    g_autofree char *stand_ins = join_path(kit->folder, "stand-ins");
    remove_tree(kit->folder);
    return make_folder(stand_ins, error) && build_given(kit, error) && build_fixtures(kit, error) &&
           (!kit->exam->has_reference || build_stand_ins(kit->exam, stand_ins, error)) &&
           build_plain_suites(kit->exam, kit->folder, error) &&
           build_judge(kit->exam, kit->folder, error);
}

static void remove_unused_kits(const char *shelf) {
    g_auto(GStrv) names = list_folder(shelf);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(shelf, name);
        struct stat status;
        if (stat(path, &status) == 0 && time(NULL) - status.st_mtime > KEPT_SECONDS) {
            remove_tree(path);
        }
    }
}

/* Beside the grader if it is this user's own; an installed one uses the user's cache. */
static char *choose_shelf(const char *fallback) {
    g_autofree char *objects = home_path("build/objects");
    g_autofree char *beside = home_path("build/kits");
    g_autofree char *cache = join_path(g_get_user_cache_dir(), "examiner");
    const char *const shelves[] = {beside, cache, NULL};
    FOR_EACH_TEXT (shelf, shelves + (is_folder(objects) ? 0 : 1)) {
        if (make_folder(shelf, NULL) && access(shelf, W_OK) == 0) {
            return g_strdup(shelf);
        }
    }
    return g_strdup(fallback);
}

static bool is_whole(const Kit *kit) {
    g_autofree char *list = join_path(kit->folder, TEST_LIST);
    return is_file(list);
}

static bool build_once(const Kit *kit, StandInBuilder *build_stand_ins, const char *shelf,
                       GError **error) {
    const int lock = open(shelf, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const mode_t mask = umask(022); /* The sandbox's user loads these files. */
    flock(lock, LOCK_EX);
    remove_unused_kits(shelf);
    const bool built = is_whole(kit) || build_kit(kit, build_stand_ins, error);
    umask(mask);
    close(lock);
    return built;
}

Kit *kit_prepare(const Exam *exam, StandInBuilder *build_stand_ins, const char *fallback,
                 GError **error) {
    g_autofree char *shelf = choose_shelf(fallback);
    g_autoptr(Kit) kit = g_new(Kit, 1);
    *kit = (Kit){exam, exam_fingerprint(exam), .folder = NULL};
    kit->folder = g_strdup_printf("%s/%s-%s", shelf, exam->name, kit->fingerprint);
    utimensat(AT_FDCWD, kit->folder, NULL, 0);
    if (!is_whole(kit) && !build_once(kit, build_stand_ins, shelf, error)) {
        g_prefix_error(error, "cannot prepare the exam %s: ", exam->name);
        return NULL;
    }
    return g_steal_pointer(&kit);
}

bool kit_read(Kit *kit, GError **error) {
    g_autofree char *path = kit->exam->has_reference
                                ? join_path(kit->folder, ALLOWANCES_FILE)
                                : exam_path(kit->exam, "tests", ALLOWANCES_FILE);
    kit->roll = check_suites(kit->exam, kit->folder, error) ? read_roll(kit->folder, error) : NULL;
    kit->allowances = kit->roll != NULL ? allowances_read(path, error) : NULL;
    return kit->allowances != NULL;
}
