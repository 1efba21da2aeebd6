#include "run/plain/plain.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

enum { LISTING_SECONDS = 60 };

/* ---- Listing ---- */

static int compare_places(const void *a, const void *b) {
    const PlainTest *first = *(const PlainTest *const *)a;
    const PlainTest *second = *(const PlainTest *const *)b;
    const int by_file = strcmp(first->file, second->file);
    return by_file != 0                  ? by_file
           : first->line != second->line ? first->line - second->line
                                         : strcmp(first->name, second->name);
}

static int number_in(const char *text) {
    return (int)g_ascii_strtoll(text, NULL, 10);
}

/* See list_plain_tests in host/criterion/runner.h. */
static GPtrArray *parse_listing(const char *listing) {
    GPtrArray *plain_tests = plain_tests_new();
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        g_autofree char *text = decode_text(line, strlen(line));
        g_auto(GStrv) fields = g_strsplit(text, "\t", 9);
        if (g_strv_length(fields) == 9) {
            PlainTest *test = plain_tests_add(plain_tests);
            *test = (PlainTest){g_strdup(fields[0]),
                                g_strdup(fields[1]),
                                *fields[8] != '\0' ? g_strdup(fields[8]) : NULL,
                                g_path_get_basename(fields[2]),
                                number_in(fields[3]),
                                number_in(fields[4]),
                                number_in(fields[5]),
                                number_in(fields[5]) != 0,
                                number_in(fields[6]) != 0,
                                g_ascii_strtod(fields[7], NULL),
                                .calls = test->calls,
                                .data = test->data,
                                .programs = test->programs};
        }
    }
    g_ptr_array_sort(plain_tests, compare_places);
    return plain_tests;
}

static bool refuse_undefined(const Exam *exam, const TestFiles *files, const char *log,
                             GError **error) {
    g_auto(GStrv) parts = g_regex_split_simple("undefined symbol: (\\w+)", log, G_REGEX_RAW, 0);
    FOR_EACH (const Copy, copy, files->all) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            const Item *item = source_item_of(copy->source, (int)token_index);
            if (g_strv_length(parts) > 1 && token_is(token, parts[1]) &&
                item_declares(item, parts[1]) == NULL) {
                g_autofree char *path = exam_path(exam, "tests", copy->name);
                return set_error(
                    error,
                    "%s:%d: the suite does not build against the reference: nothing "
                    "defines %s.\nCheck its spelling, or define it, without `static`, "
                    "in one of the `files` of the reference or beside the tests. A static name of "
                    "a .c file that the suite includes must be in a question's `defines`.",
                    path, token->line, parts[1]);
            }
        }
    }
    g_autofree char *tests = exam_path(exam, "tests", NULL);
    return set_error(error, "the suites in %s cannot be loaded: %s", tests, log);
}

static GPtrArray *list_tests(const Exam *exam, const TestFiles *files, const char *folder,
                             GError **error) {
    g_autofree char *host = home_path("build/host");
    const Launch launch = {TEXTS(host, "./given.so", "--list", ("./" SUITES_LIBRARY)),
                           .environment = (const char *[]){NULL}, .folder = folder};
    g_auto(ToolResult) result = {0};
    if (!process_run(launch, LISTING_SECONDS, &result, error) ||
        !(result.succeeded || refuse_undefined(exam, files, g_strstrip(result.output), error))) {
        return NULL;
    }
    GPtrArray *plain_tests = parse_listing(result.output);
    g_autoptr(GPtrArray) model = model_files(exam);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_extend(texts, files->all, NULL, NULL);
    FOR_EACH (Copy, copy, model) {
        if (is_header(copy) || tests_include(files, copy->name)) {
            g_ptr_array_add(texts, copy);
        }
    }
    FOR_EACH (PlainTest, test, plain_tests) {
        study_test(test, exam, texts);
    }
    return plain_tests;
}

static bool build_library(const Exam *exam, const TestFiles *files, const char *folder,
                          GError **error) {
    g_autofree char *work = join_path(folder, "staging");
    g_autofree char *built = join_path(work, SUITES_LIBRARY);
    g_autofree char *library = join_path(folder, SUITES_LIBRARY);
    const bool is_built =
        stage_for_model(exam, files, work, error) && copy_tree(built, library, error);
    remove_tree(work);
    return is_built;
}

GPtrArray *list_plain_tests(const Exam *exam, const TestFiles *files, const char *folder,
                            GError **error) {
    return build_library(exam, files, folder, error) ? list_tests(exam, files, folder, error)
                                                     : NULL;
}

bool build_plain_suites(const Exam *exam, const char *folder, GError **error) {
    g_autoptr(TestFiles) files = test_files_read(exam);
    g_autofree char *brought = exam_path(exam, "tests", BASELINES_FILE);
    if (files->plain->len == 0) {
        return true;
    }
    if (!exam->has_reference && is_file(brought)) {
        g_autofree char *baselines = join_path(folder, BASELINES_FILE);
        build_library(exam, files, folder, NULL); /* The template's headers may be blank. */
        return copy_tree(brought, baselines, error);
    }
    g_autoptr(GPtrArray) plain_tests = list_plain_tests(exam, files, folder, error);
    g_autofree char *json = plain_tests != NULL ? plain_tests_to_json(plain_tests) : NULL;
    g_autofree char *path = join_path(folder, PLAIN_TESTS_FILE);
    return json != NULL && write_file(path, json, -1, error);
}

GPtrArray *read_plain_tests(const char *folder, GError **error) {
    g_autofree char *baselines = join_path(folder, BASELINES_FILE);
    g_autofree char *path =
        join_path(folder, is_file(baselines) ? BASELINES_FILE : PLAIN_TESTS_FILE);
    if (!is_file(path)) {
        return plain_tests_new();
    }
    g_autofree char *json = read_text(path, error);
    GPtrArray *plain_tests = json != NULL ? plain_tests_from_json(json) : NULL;
    if (json != NULL && plain_tests == NULL) {
        set_error(error, "%s is damaged", path);
    }
    return plain_tests;
}

/* ---- Tests and questions ---- */

bool takes_suite(const Question *question, const char *suite) {
    return question->kind == KIND_CODE &&
           (question->suites[0] != NULL ? list_contains(question->suites, suite)
                                        : g_str_equal(question->suite, suite));
}

/* Its bare name, unless that would be ambiguous or the rubric spells out the suite. */
static char *label_of(const PlainTest *test, const GPtrArray *plain_tests,
                      const Question *question) {
    g_autofree char *full = g_strconcat(test->suite, "/", test->name, NULL);
    bool is_bare = !question_has_test(question, full) &&
                   !(question->failing_malloc && g_str_equal(test->name, FAILING_MALLOC));
    FOR_EACH (const PlainTest, other, plain_tests) {
        is_bare &= other == test || !g_str_equal(other->name, test->name) ||
                   !takes_suite(question, other->suite);
    }
    return g_strdup(is_bare ? test->name : full);
}

static bool counts(const PlainTest *test) {
    return !test->is_disabled && !test->baseline.is_skipped;
}

GPtrArray *plain_tests_of(const GPtrArray *plain_tests, const Question *question) {
    GPtrArray *tests = plain_tests_new();
    FOR_EACH (const PlainTest, test, plain_tests) {
        g_autofree char *label = counts(test) && takes_suite(question, test->suite)
                                     ? label_of(test, plain_tests, question)
                                     : NULL;
        if (label != NULL && (question->groups->len == 0 || question_has_test(question, label))) {
            plain_tests_add_copy(tests, test)->label = g_steal_pointer(&label);
        }
    }
    return tests;
}

static bool check_test(const Exam *exam, const GPtrArray *plain_tests, const PlainTest *test,
                       GError **error) {
    g_autofree char *path = exam_path(exam, "tests", test->file);
    const Question *taker = NULL;
    bool is_listed = false;
    FOR_EACH (const Question, question, exam->questions) {
        g_autofree char *label =
            takes_suite(question, test->suite) ? label_of(test, plain_tests, question) : NULL;
        if (label != NULL && !counts(test) && question_has_test(question, label)) {
            return set_error(error,
                             "%s:%d: the test %s is disabled or skips itself, so nobody can pass "
                             "it: take it out of the groups of [question %s] in exam.ini",
                             path, test->line, label, question->id);
        }
        taker = label != NULL ? question : taker;
        is_listed |= label && (question->groups->len == 0 || question_has_test(question, label));
    }
    if (is_listed || !counts(test)) {
        return true;
    }
    g_autofree char *label = taker != NULL ? label_of(test, plain_tests, taker) : NULL;
    return taker != NULL
               ? set_error(error,
                           "%s:%d: the test %s earns nothing: add it to a group of [question %s] "
                           "in exam.ini, or remove all its groups",
                           path, test->line, label, taker->id)
               : set_error(error,
                           "%s:%d: no question takes the suite %s. In exam.ini, write a [question "
                           "%s], or add the suite to the `suites` of another",
                           path, test->line, test->suite, test->suite);
}

/* What is wrong with a question's settings, for the caller to free; or NULL. */
static char *fault_of(const Exam *exam, const Question *question, const GPtrArray *plain_tests) {
    g_autoptr(GPtrArray) tests = plain_tests_of(plain_tests, question);
    g_autoptr(GPtrArray) suites = LIST_OF(g_free);
    g_autoptr(GPtrArray) labels = LIST_OF(g_free);
    FOR_EACH (const PlainTest, test, plain_tests) {
        names_add(suites, test->suite);
    }
    FOR_EACH (const PlainTest, test, tests) {
        names_add(labels, test->label);
    }
    names_add(labels, FAILING_MALLOC);
    g_autofree char *known = suites->len > 0 ? names_joined(suites, ", ") : g_strdup("none");
    FOR_EACH_TEXT (suite, question->suites) {
        /* In a handout, all the tests of a suite may be hidden. */
        if ((exam->has_reference && !names_have(suites, suite)) || question->kind != KIND_CODE) {
            return g_strdup_printf("cannot take the suite %s. `suites` is for `kind = code`, and "
                                   "the plain suites are: %s",
                                   suite, known);
        }
    }
    if (tests->len == 0 &&
        (question->failing_malloc || (question->groups->len == 0 && question->kind == KIND_CODE))) {
        return g_strdup_printf(
            "has no plain test that counts%s. Name it after a suite, or list its "
            "suites in `suites = ...`; the plain suites are: %s",
            question->failing_malloc ? ", which failing_malloc needs" : ", and no group", known);
    }
    FOR_EACH_TEXT (name, question->hidden) {
        if (question->groups->len == 0 && !names_have(labels, name)) {
            return g_strdup_printf("has no test %s to hide", name);
        }
    }
    return question->failing_malloc && question->groups->len > 0 &&
                   !question_has_test(question, FAILING_MALLOC)
               ? g_strdup("gets one more test from failing_malloc: give it a group, such as "
                          "`group.allocation = 1: " FAILING_MALLOC "`")
               : NULL;
}

bool check_plain_tests(const Exam *exam, const GPtrArray *plain_tests, GError **error) {
    FOR_EACH (const Question, question, exam->questions) {
        g_autofree char *fault = fault_of(exam, question, plain_tests);
        g_autofree char *rubric = exam_path(exam, "subject", "exam.ini");
        if (fault != NULL) {
            return set_error(error, "%s:%d: the question %s %s", rubric, question->line,
                             question->id, fault);
        }
    }
    FOR_EACH (const PlainTest, test, plain_tests) {
        if (!check_test(exam, plain_tests, test, error)) {
            return false;
        }
    }
    return true;
}
