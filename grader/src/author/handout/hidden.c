#include "author/handout/handout.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/ini.h"
#include "model/allowance.h"
#include "run/plain/plain.h"

/* The group's public tests as a list; "" if it has none. */
static char *public_tests(const Question *question, const Group *group) {
    GString *list = g_string_new(NULL);
    FOR_EACH_TEXT (test, group->tests) {
        if (!list_contains(question->hidden, test)) {
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", test);
        }
    }
    return g_string_free(list, FALSE);
}

static bool keeps_a_test(const Question *question) {
    FOR_EACH (const Group, group, question->groups) {
        g_autofree char *tests = public_tests(question, group);
        if (*tests != '\0' && group->weight > 0) {
            return true;
        }
    }
    return question->groups->len == 0; /* Its plain tests are counted once they are compiled. */
}

static bool helps_with_hidden_group(const Question *question, const Setting *setting) {
    FOR_EACH (const Group, group, question->groups) {
        g_autofree char *key = g_strconcat("hint.", group->name, NULL);
        g_autofree char *tests = public_tests(question, group);
        if (g_str_equal(setting->key, key)) {
            return *tests == '\0';
        }
    }
    return false;
}

static bool is_secret(const Question *question, const Setting *setting) {
    return g_str_equal(setting->key, "hidden") || helps_with_hidden_group(question, setting) ||
           (g_str_equal(setting->key, FAILING_MALLOC) &&
            list_contains(question->hidden, FAILING_MALLOC));
}

static void append_group(GString *out, const Question *question, const Setting *setting) {
    FOR_EACH (const Group, group, question->groups) {
        g_autofree char *tests = public_tests(question, group);
        if (group->line == setting->line && *tests != '\0') {
            g_string_append_printf(out, "%s = %.15g: %s\n", setting->key, group->weight, tests);
        }
    }
}

static void append_section(GString *out, const Exam *exam, const Section *section) {
    const Question *question =
        g_str_equal(section->type, "question") ? exam_question(exam, section->name) : NULL;
    g_string_append_printf(out, "%s[%s%s%s]\n", out->len > 0 ? "\n" : "", section->type,
                           *section->name != '\0' ? " " : "", section->name);
    FOR_EACH (const Setting, setting, section->settings) {
        if (question != NULL && g_str_has_prefix(setting->key, "group.")) {
            append_group(out, question, setting);
        } else if (question == NULL || !is_secret(question, setting)) {
            g_string_append_printf(out, "%s = %s\n", setting->key, setting->value);
        }
    }
    if (g_str_equal(section->type, "exam") && exam->has_processes &&
        section_setting(section, "processes") == NULL) {
        g_string_append(out, "processes = yes\n"); /* There is no reference to tell it by. */
    }
}

char *public_rubric(const Exam *exam, GError **error) {
    g_autofree char *path = exam_path(exam, "subject", "exam.ini");
    FOR_EACH (const Question, question, exam->questions) {
        if (!keeps_a_test(question)) {
            set_error(error, "%s:%d: every test of %s is hidden; leave students at least one", path,
                      question->line, question->id);
            return NULL;
        }
    }
    g_autofree char *text = read_text(path, error);
    g_autoptr(GPtrArray) sections = text != NULL ? ini_parse(text, error) : NULL;
    if (sections == NULL) {
        return NULL;
    }
    GString *out = g_string_new(NULL);
    FOR_EACH (const Section, section, sections) {
        append_section(out, exam, section);
    }
    return g_string_free(out, FALSE);
}

/* ---- Plain suites ---- */

static bool is_hidden(const CompiledExam *compiled, const PlainTest *test) {
    FOR_EACH (const Question, question, compiled->exam->questions) {
        g_autoptr(GPtrArray) tests = plain_tests_of(compiled->plain_tests, question);
        const PlainTest *taken = find_plain_test(tests, test->suite, test->name);
        if (taken != NULL && list_contains(question->hidden, taken->label)) {
            return true;
        }
    }
    return false;
}

static bool publish_test(const CompiledExam *compiled, PlainTest *test, GPtrArray *data,
                         GError **error) {
    const PlainTest *original = find_plain_test(compiled->plain_tests, test->suite, test->name);
    if (original == NULL || is_hidden(compiled, test)) {
        return set_error(error, "%s:%d: %s is still there", test->file, test->line, test->name);
    }
    test->baseline = original->baseline;
    FOR_EACH (const char, path, test->data) {
        g_autofree char *name = g_path_get_basename(path);
        names_add(data, name);
    }
    return true;
}

bool add_baselines(const CompiledExam *compiled, const Exam *public, const char *folder,
                   GPtrArray *data, GError **error) {
    g_autoptr(TestFiles) files = test_files_read(public);
    if (files->plain->len == 0) {
        return true;
    }
    g_autofree char *given = join_path(compiled->folder, "given.so");
    g_autofree char *copy = join_path(folder, "given.so");
    g_autoptr(GPtrArray) plain_tests = copy_tree(given, copy, error)
                                           ? list_plain_tests(compiled->exam, files, folder, error)
                                           : NULL;
    bool is_sound = plain_tests != NULL;
    for (guint i = 0; is_sound && i < plain_tests->len; i++) {
        is_sound = publish_test(compiled, plain_tests->pdata[i], data, error);
    }
    g_autofree char *json = is_sound ? plain_tests_to_json(plain_tests) : NULL;
    g_autofree char *kept = join_path(folder, BASELINES_FILE);
    g_autofree char *brought = exam_path(public, "tests", BASELINES_FILE);
    return is_sound && write_file(kept, json, -1, error) && write_file(brought, json, -1, error);
}

bool add_allowances(const CompiledExam *compiled, const Exam *public, GError **error) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    FOR_EACH (Allowance, allowance, compiled->allowances) {
        if (!list_contains(exam_question(compiled->exam, allowance->question)->hidden,
                           allowance->subject)) {
            g_ptr_array_add(kept, allowance);
        }
    }
    g_autofree char *path = exam_path(public, "tests", ALLOWANCES_FILE);
    return kept->len == 0 || allowances_write(kept, path, error);
}
