#include "run/compiled_exam.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "compile/gcc.h"
#include "host/protocol.h"
#include "model/allowance.h"
#include "run/plain/plain.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEPT_SECONDS = 7 * 24 * 3600 };

#define SUPPLIED_FILE "supplied.txt"

void compiled_exam_free(CompiledExam *compiled) {
    g_free(compiled->fingerprint);
    g_free(compiled->folder);
    g_clear_pointer(&compiled->plain_tests, g_ptr_array_unref);
    g_clear_pointer(&compiled->allowances, g_ptr_array_unref);
    g_clear_pointer(&compiled->supplied, g_ptr_array_unref);
    g_clear_pointer(&compiled->question_fingerprints, g_hash_table_unref);
    g_free(compiled);
}

char *further_folder(const CompiledExam *compiled, const Question *question) {
    return join_path(compiled->folder, "further", question->suite);
}

GString *start_exam_code(const Exam *exam, const char *output) {
    g_autofree char *host = home_path("grader/src/host");
    g_autofree char *given = exam_blank_path(exam, "given");
    g_autofree char *model =
        exam->has_reference ? exam_path(exam, "reference", NULL) : exam_blank_path(exam, ".");
    g_autofree char *brought = home_path(BROUGHT_HEADERS);
    GString *script = g_string_new(NULL);
    append_gcc(script, GCC_EXAM_CODE);
    append_words(script, "-I", host, "-I", given, "-idirafter", model, "-idirafter", brought, "-o",
                 output);
    append_flags(script, exam);
    return script;
}

/* Each of the exam's libraries is kept, since students may call any of it. */
static bool compile_library(const Exam *exam, char *const *sources, const char *output,
                            GError **error) {
    g_autoptr(GString) script = start_exam_code(exam, output);
    append_words(script, "-shared", "-D_GNU_SOURCE", "-xc", "/dev/null");
    append_word_list(script, (const char *const *)sources);
    append_words(script, "-Wl,--no-as-needed");
    append_flags(script, exam);
    append_words(script, "-Wl,--as-needed", "-lm");
    return run_trusted(script->str, NULL, error);
}

/* A program's first source holds its main, which is never loaded beside the student's. */
static GStrv given_sources(const Exam *exam) {
    GPtrArray *paths = g_ptr_array_new();
    FOR_EACH (const Program, program, exam->programs) {
        FOR_EACH_TEXT (name, program->sources + 1) {
            g_autofree char *replacement = exam_path(exam, "tests", name);
            g_autofree char *path =
                is_file(replacement) ? g_strdup(replacement) : exam_blank_path(exam, name);
            if (g_str_has_prefix(name, "given/") && !is_compiled_file(name) &&

                !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL)) {
                g_ptr_array_add(paths, g_steal_pointer(&path));
            }
        }
    }
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

/* Lists the names of the exam's libraries, which no header of given/ need declare. */
static bool list_supplied(const CompiledExam *compiled, GError **error) {
    bool has_any = false;
    FOR_EACH_TEXT (word, compiled->exam->flags) {
        has_any |= g_str_has_prefix(word, "-l");
    }
    return !has_any || run_trusted("nm -Dj --defined-only --without-symbol-versions given.so "
                                   "$(ldd ./given.so | awk '$2 == \"=>\" && $1 !~ /^lib[cm]\\./ { "
                                   "print $3 }') >" SUPPLIED_FILE,
                                   compiled->folder, error);
}

/* For a test that runs a whole program, whose main is given. */
static bool build_given_mains(const CompiledExam *compiled, GError **error) {
    bool is_built = true;
    FOR_EACH (const Program, program, compiled->exam->programs) {
        g_autofree char *stem = program_stem(program->name);
        g_autofree char *output =
            g_strconcat(compiled->folder, "/" GIVEN_MAIN_PREFIX, stem, ".so", NULL);
        g_autofree char *source = exam_blank_path(compiled->exam, program->sources[0]);
        is_built =
            is_built &&
            (!compiled->exam->has_processes || !g_str_has_prefix(program->sources[0], "given/") ||
             compile_library(compiled->exam, (char *[]){source, NULL}, output, error));
    }
    return is_built;
}

/* What host/processes.c does for its own forks and signals, for the shell's. */
static const char RETRYING[] =
    "#include <dlfcn.h>\n#include <errno.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n"
    "pid_t fork(void) { return TEMP_FAILURE_RETRY(((pid_t (*)(void))dlsym(RTLD_NEXT, "
    "\"fork\"))()); }\n"
    "int kill(pid_t to, int what) { return TEMP_FAILURE_RETRY(syscall(SYS_kill, to, what)); }\n";

static bool build_retrying(const CompiledExam *compiled, GError **error) {
    g_autoptr(GString) script = g_string_new("printf %s");
    append_words(script, RETRYING);
    append_gcc(g_string_append(script, " | "), GCC_LINK);
    g_string_append(script, " -D_GNU_SOURCE -xc - -o " RETRYING_LIBRARY);
    return !compiled->exam->has_processes || run_trusted(script->str, compiled->folder, error);
}

static bool build_given(const CompiledExam *compiled, GError **error) {
    g_auto(GStrv) sources = given_sources(compiled->exam);
    g_autofree char *output = join_path(compiled->folder, "given.so");
    return compile_library(compiled->exam, sources, output, error) &&
           list_supplied(compiled, error) && build_given_mains(compiled, error) &&
           build_retrying(compiled, error);
}

static bool build_fixtures(const CompiledExam *compiled, GError **error) {
    g_autofree char *from = exam_path(compiled->exam, "tests", "fixtures");
    g_autofree char *to = join_path(compiled->folder, "fixtures");
    g_auto(GStrv) names = list_folder(from);
    bool built = make_folder(to, error);
    FOR_EACH_TEXT (name, names) {
        if (built && g_str_has_suffix(name, ".c")) {
            g_autofree char *source = join_path(from, name);
            g_autofree char *output =
                g_strdup_printf("%s/%.*s.so", to, (int)strlen(name) - 2, name);
            built = compile_library(compiled->exam, (char *[]){source, NULL}, output, error);
        }
    }
    return built;
}

/* The list of tests is written last, and shows that the compiled exam is whole. */
static bool build_compiled_exam(const CompiledExam *compiled, GError **error) {
    g_autofree char *stand_ins = join_path(compiled->folder, "stand-ins");
    remove_tree(compiled->folder);
    return make_folder(stand_ins, error) && build_given(compiled, error) &&
           build_fixtures(compiled, error) &&
           (!compiled->exam->has_reference || build_stand_ins(compiled->exam, stand_ins, error)) &&
           build_plain_suites(compiled->exam, compiled->folder, error) &&
           build_judge(compiled->exam, compiled->folder, error);
}

static void remove_unused_exams(const char *cache_dir) {
    g_auto(GStrv) names = list_folder(cache_dir);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(cache_dir, name);
        struct stat status;
        if (stat(path, &status) == 0 && time(NULL) - status.st_mtime > KEPT_SECONDS) {
            remove_tree(path);
        }
    }
}

/* Beside the grader if it is this user's own; an installed one uses the user's cache. */
static char *choose_cache_dir(const char *fallback) {
    g_autofree char *objects = home_path("build/objects");
    g_autofree char *beside = home_path("build/exams");
    g_autofree char *cache = join_path(g_get_user_cache_dir(), "examiner");
    const char *const cache_dirs[] = {beside, cache, NULL};
    FOR_EACH_TEXT (cache_dir, cache_dirs + (is_folder(objects) ? 0 : 1)) {
        if (make_folder(cache_dir, NULL) && access(cache_dir, W_OK) == 0) {
            return g_strdup(cache_dir);
        }
    }
    return g_strdup(fallback);
}

static bool is_whole(const CompiledExam *compiled) {
    g_autofree char *list = join_path(compiled->folder, TEST_LIST);
    return is_file(list);
}

static bool build_once(const CompiledExam *compiled, const char *cache_dir, GError **error) {
    const int lock = open(cache_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const mode_t mask = umask(022); /* The sandbox's user loads these files. */
    flock(lock, LOCK_EX);
    remove_unused_exams(cache_dir);
    const bool built = is_whole(compiled) || build_compiled_exam(compiled, error);
    umask(mask);
    close(lock);
    return built;
}

CompiledExam *compiled_exam_prepare(const Exam *exam, const char *fallback, GError **error) {
    g_autofree char *cache_dir = choose_cache_dir(fallback);
    g_autoptr(CompiledExam) compiled = g_new(CompiledExam, 1);
    *compiled = (CompiledExam){exam, exam_fingerprint(exam), .folder = NULL};
    compiled->folder = g_strdup_printf("%s/%s-%s", cache_dir, exam->name, compiled->fingerprint);
    utimensat(AT_FDCWD, compiled->folder, NULL, 0);
    if (!is_whole(compiled) && !build_once(compiled, cache_dir, error)) {
        g_prefix_error(error, "cannot prepare the exam %s: ", exam->name);
        return NULL;
    }
    return g_steal_pointer(&compiled);
}

bool compiled_exam_read(CompiledExam *compiled, GError **error) {
    g_autofree char *path = compiled->exam->has_reference
                                ? join_path(compiled->folder, ALLOWANCES_FILE)
                                : exam_path(compiled->exam, "tests", ALLOWANCES_FILE);
    g_autofree char *supplied_path = join_path(compiled->folder, SUPPLIED_FILE);
    g_autofree char *supplied = read_text(supplied_path, NULL);
    g_auto(GStrv) names = g_strsplit(supplied != NULL ? supplied : "", "\n", -1);
    compiled->supplied = names_of_objects(compiled->exam);
    FOR_EACH_TEXT (name, names) {
        g_ptr_array_add(compiled->supplied, g_strdup(name));
    }
    compiled->plain_tests = check_suites(compiled->exam, compiled->folder, error)
                                ? read_plain_tests(compiled->folder, error)
                                : NULL;
    compiled->allowances = compiled->plain_tests != NULL ? allowances_read(path, error) : NULL;
    return compiled->allowances != NULL;
}
