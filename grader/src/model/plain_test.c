#include "model/plain_test.h"

#include "base/list.h"

static void plain_test_free(PlainTest *test) {
    g_free(test->suite);
    g_free(test->name);
    g_free(test->title);
    g_free(test->file);
    g_ptr_array_unref(test->calls);
    g_ptr_array_unref(test->data);
    g_ptr_array_unref(test->programs);
    g_free(test->label);
    g_free(test);
}

GPtrArray *plain_tests_new(void) {
    return LIST_OF(plain_test_free);
}

PlainTest *plain_tests_add(GPtrArray *tests) {
    return LIST_ADD(tests, PlainTest, .calls = LIST_OF(g_free), .data = LIST_OF(g_free),
                    .programs = LIST_OF(g_free));
}

PlainTest *plain_tests_add_copy(GPtrArray *tests, const PlainTest *test) {
    PlainTest *copy = list_add(tests, g_memdup2(test, sizeof *test));
    char **const texts[] = {&copy->suite, &copy->name, &copy->title, &copy->file, &copy->label};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = g_strdup(*texts[i]);
    }
    g_ptr_array_ref(copy->calls);
    g_ptr_array_ref(copy->data);
    g_ptr_array_ref(copy->programs);
    return copy;
}

PlainTest *find_plain_test(const GPtrArray *tests, const char *suite, const char *name) {
    FOR_EACH (PlainTest, test, tests) {
        if (g_strcmp0(test->name, name) == 0 && g_strcmp0(test->suite, suite) == 0) {
            return test;
        }
    }
    return NULL;
}

static void describe_leftover(Codec *codec, void *value) {
    Leftover *left = value;
    code_integer(codec, "blocks", &left->blocks);
    code_integer(codec, "files", &left->files);
    code_integer(codec, "lost", &left->lost);
    code_integer(codec, "handles", &left->handles);
}

static void describe_baseline(Codec *codec, void *value) {
    Baseline *baseline = value;
    code_flag(codec, "is_skipped", &baseline->is_skipped);
    code_flag(codec, "has_errors", &baseline->has_errors);
    code_flag(codec, "is_heavy", &baseline->is_heavy);
    code_flag(codec, "is_measured", &baseline->is_measured);
    code_object(codec, "left", describe_leftover, &baseline->left);
    code_object(codec, "left_failing", describe_leftover, &baseline->left_failing);
    code_integer(codec, "sturdiness", (int *)&baseline->sturdiness);
}

static void describe_test(Codec *codec, void *value) {
    PlainTest *test = value;
    code_name(codec, "suite", &test->suite);
    code_name(codec, "name", &test->name);
    code_text(codec, "title", &test->title);
    code_name(codec, "file", &test->file);
    code_integer(codec, "line", &test->line);
    code_integer(codec, "signal", &test->signal);
    code_integer(codec, "exit_code", &test->exit_code);
    code_flag(codec, "expects_exit", &test->expects_exit);
    code_flag(codec, "is_disabled", &test->is_disabled);
    code_number(codec, "timeout", &test->timeout);
    code_names(codec, "calls", test->calls);
    code_names(codec, "data", test->data);
    code_names(codec, "programs", test->programs);
    code_object(codec, "baseline", describe_baseline, &test->baseline);
    code_text(codec, "label", &test->label);
}

static void *add_test(void *tests) {
    return plain_tests_add(tests);
}

void code_plain_tests(Codec *codec, GPtrArray *tests) {
    code_list(codec, "plain_tests", tests, describe_test, add_test, tests);
}

static void describe_tests(Codec *codec, void *tests) {
    code_plain_tests(codec, tests);
}

char *plain_tests_to_json(const GPtrArray *tests) {
    return codec_write(describe_tests, tests, FORM_PRIVATE);
}

GPtrArray *plain_tests_from_json(const char *json) {
    g_autoptr(GPtrArray) tests = plain_tests_new();
    return codec_read(describe_tests, tests, FORM_PRIVATE, json) ? g_steal_pointer(&tests) : NULL;
}
