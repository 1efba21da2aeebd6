#include "run/compiled_exam.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "compile/gcc.h"
#include "model/plan.h"
#include "run/plain/plain.h"
#include "sandbox/pool.h"
#include "sandbox/process.h"

/* The judge enforces the real limits. This one only catches a suite that hangs. */
enum { JUDGE_SECONDS = 3600 };

/* The suite that is made of the cases. No file of the teacher's starts with a dot. */
#define RECORDED ".recorded"

char *judge_path(const char *folder) {
    g_autofree char *prebuilt = home_path(PREBUILT_JUDGE);
    return is_file(prebuilt) ? g_steal_pointer(&prebuilt) : join_path(folder, "judge");
}

char *run_judge(const char *folder, const char *option, const char *desk, GError **error) {
    g_autofree char *judge = judge_path(folder);
    g_autofree char *starter = home_path(STARTER);
    const char *const *argv = TEXTS("/bin/sh", starter, judge, option);
    const Launch launch = {argv + (is_file(starter) ? 0 : 2), .environment = (const char *[]){NULL},
                           .folder = desk};
    g_auto(ToolResult) result = {0};
    return process_run(launch, JUDGE_SECONDS, &result, error) &&
                   (result.succeeded ||
                    set_error(error, "the judge failed: %s", g_strstrip(result.output)))
               ? g_steal_pointer(&result.output)
               : NULL;
}

static void write_cases(GString *suite, const Exam *exam, const Question *question) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    g_autofree char *place = g_strescape(folder, NULL);
    g_auto(GStrv) names = exam_case_names(exam, question);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *quoted = g_strescape(name, NULL);
        g_string_append_printf(suite, "#line 1 \"%s/%s.in\"\nRecordedTest(%s, case_%zu, \"%s\")\n",
                               place, quoted, question->suite, suite->len, quoted);
    }
}

static bool write_recorded_suite(const Exam *exam, const char *path, GError **error) {
    g_autoptr(GString) suite = g_string_new("#include \"judge.h\"\n");
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_PROGRAM) {
            write_cases(suite, exam, question);
        }
    }
    return write_file(path, suite->str, suite->len, error);
}

/* The suites are compiled side by side, in a folder of their own. */
static bool compile_judge(const Exam *exam, const char *recorded, const char *judge,
                          GError **error) {
    g_autofree char *sources = home_path("grader/src");
    g_autofree char *api = home_path("grader/src/judge");
    g_autofree char *library = home_path("build/libjudge.a");
    g_autoptr(TestFiles) files = test_files_read(exam);
    g_autoptr(GString) gcc = g_string_new(NULL);
    g_autoptr(GString) libraries = g_string_new(NULL);
    append_gcc(gcc, GCC_JUDGE);
    append_words(gcc, "-I", sources, "-I", api);
    bool is_ready = true;
    FOR_EACH_TEXT (name, TEXTS("criterion", "glib-2.0", "jansson", "libpng", "libmagic")) {
        is_ready = is_ready && append_library(libraries, name, error);
    }
    g_autoptr(GString) script = g_string_new("printf '%s\\0'");
    g_autoptr(GString) link = g_string_new(gcc->str);
    append_words(script, recorded);
    append_words(link, "-o", judge, RECORDED ".o");
    FOR_EACH (const Copy, copy, files->judged) {
        g_autofree char *path = exam_path(exam, "tests", copy->name);
        g_autofree char *object =
            g_strdup_printf("./%.*so", (int)strlen(copy->name) - 1, copy->name);
        append_words(script, path);
        append_words(link, object);
    }
    append_words(link, "-Wl,--as-needed", library, "-lm");
    g_string_append_printf(script, " | xargs -0 -n1 -P%d %s%s -c\n%s%s", count_cores(), gcc->str,
                           libraries->str, link->str, libraries->str);
    g_autoptr(Scratch) objects = is_ready ? scratch_new(error) : NULL;
    return objects != NULL && run_trusted(script->str, objects->path, error);
}

char *judge_digest(const Exam *exam) {
    g_autoptr(TestFiles) files = test_files_read(exam);
    g_autoptr(GString) all = g_string_new(NULL);
    FOR_EACH (const Copy, copy, files->judged) {
        g_string_append(all, copy->source->text);
    }
    FOR_EACH (const Question, question, exam->questions) {
        g_auto(GStrv) names =
            question->kind == KIND_PROGRAM ? exam_case_names(exam, question) : split_list(NULL);
        append_word_list(all, (const char *const *)names);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all->str, -1);
}

static bool check_prebuilt(const Exam *exam, const char *digest_path, GError **error) {
    g_autofree char *built_from = read_text(digest_path, NULL);
    g_autofree char *digest = judge_digest(exam);
    return g_strcmp0(built_from, digest) == 0 ||
           set_error(error,
                     "the tests in tests/%s are not those that were handed out. Put that folder "
                     "back as it was in the handout; to try a call of your own, use make try.",
                     exam->name);
}

bool build_judge(const Exam *exam, const char *folder, GError **error) {
    g_autofree char *recorded = join_path(folder, RECORDED ".c");
    g_autofree char *judge = judge_path(folder);
    g_autofree char *digest_path = home_path(PREBUILT_DIGEST);
    g_autofree char *list_path = join_path(folder, TEST_LIST);
    const bool is_built = is_file(digest_path) ? check_prebuilt(exam, digest_path, error)
                                               : write_recorded_suite(exam, recorded, error) &&
                                                     compile_judge(exam, recorded, judge, error);
    g_autofree char *list = is_built ? run_judge(folder, "--list", NULL, error) : NULL;
    return list != NULL && write_file(list_path, list, -1, error);
}

static bool check_test_is_listed(const Exam *exam, const char *line, GError **error) {
    g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
    if (g_strv_length(fields) < 3 || g_str_equal(fields[1], PRACTICE_TEST)) {
        return true;
    }
    FOR_EACH (const Question, question, exam->questions) {
        if (g_str_equal(question->suite, fields[0])) {
            return question_has_test(question, fields[1]) ||
                   set_error(error,
                             "%s: the test %s earns nothing: add it to a group of [question %s] in "
                             "exam.ini",
                             fields[2], fields[1], question->id);
        }
    }
    return set_error(error,
                     "%s: exam.ini has no question for the suite %s. A suite takes its question's "
                     "name, with _ for each dot or dash",
                     fields[2], fields[0]);
}

static bool check_tests_exist(const Exam *exam, const Question *question, const char *list,
                              GError **error) {
    FOR_EACH (const Group, group, question->groups) {
        FOR_EACH_TEXT (test, group->tests) {
            g_autofree char *entry = g_strdup_printf("\n%s\t%s\t", question->suite, test);
            if (question->kind != KIND_QUALITY && strstr(list, entry) == NULL) {
                g_autofree char *rubric = exam_path(exam, "subject", "exam.ini");
                return set_error(
                    error,
                    "%s:%d: the suite %s has no test %s: write it, or take it out of this group",
                    rubric, group->line, question->suite, test);
            }
        }
    }
    return true;
}

/* The judge's list, and the plain tests as if they were its own. Each line follows a newline. */
static char *list_with_plain_tests(const Exam *exam, const char *text,
                                   const GPtrArray *plain_tests) {
    GString *list = g_string_new("\n");
    g_string_append(list, text);
    FOR_EACH (const Question, question, exam->questions) {
        g_autoptr(GPtrArray) tests = plain_tests_of(plain_tests, question);
        FOR_EACH (const PlainTest, test, tests) {
            g_string_append_printf(list, "%s\t%s\t\n", question->suite, test->label);
        }
        if (question->failing_malloc) {
            g_string_append_printf(list, "%s\t" FAILING_MALLOC "\t\n", question->suite);
        }
    }
    return g_string_free(list, FALSE);
}

bool check_suites(const Exam *exam, const char *folder, GError **error) {
    g_autofree char *path = join_path(folder, TEST_LIST);
    g_autofree char *text = read_text(path, error);
    g_autoptr(GPtrArray) plain_tests = text != NULL ? read_plain_tests(folder, error) : NULL;
    if (plain_tests == NULL || !check_plain_tests(exam, plain_tests, error)) {
        return false;
    }
    g_autofree char *list = list_with_plain_tests(exam, text, plain_tests);
    FOR_EACH (const Question, question, exam->questions) {
        if (!check_tests_exist(exam, question, list, error)) {
            return false;
        }
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        if (!check_test_is_listed(exam, line, error)) {
            return false;
        }
    }
    return true;
}
