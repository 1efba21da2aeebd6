#include "exam/validate.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "exam/ini.h"

enum { MAX_SECONDS = 600 };

/* The line of `key` in the section that starts on `line`, or 0. */
static int line_of(const Rubric *rubric, int line, const char *key) {
    FOR_EACH (const Section, section, rubric->sections) {
        const Setting *setting = section->line == line ? section_setting(section, key) : NULL;
        if (setting != NULL) {
            return setting->line;
        }
    }
    return 0;
}

bool reject(const Rubric *rubric, int line, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return set_error(rubric->error, "%d: %s", MAX(line, line_of(rubric, line, key)), message);
}

static bool is_handed_in(const Rubric *rubric, const char *name, int line, const char *key) {
    return list_contains(rubric->exam->files, name) ||
           reject(rubric, line, key, "%s is not among the `files` of [exam]", name);
}

static bool is_compiled(const Exam *exam, const char *name) {
    FOR_EACH (const Program, program, exam->programs) {
        if (list_contains(program->sources, name)) {
            return true;
        }
    }
    return false;
}

static bool check_repeats(const Rubric *rubric, GStrv list, int line, const char *key) {
    for (GStrv item = list; *item != NULL; item++) {
        if (list_contains(item + 1, *item)) {
            return reject(rubric, line, key, "%s is listed twice", *item);
        }
    }
    return true;
}

static bool check_files(const Rubric *rubric) {
    const Exam *exam = rubric->exam;
    int sources = 0;
    FOR_EACH_TEXT (name, exam->files) {
        const bool is_source = g_str_has_suffix(name, ".c");
        sources += is_source;
        if (strchr(name, '/') != NULL) {
            return reject(rubric, exam->line, "files",
                          "`files` takes names without a folder, not %s", name);
        }
        if (is_source && !is_compiled(exam, name)) {
            return reject(rubric, exam->line, "files",
                          "add %s to the `sources` of a [program NAME]", name);
        }
    }
    if (exam->any_file_name && sources != 1) {
        return reject(rubric, exam->line, "any_file_name",
                      "any_file_name is for an exam with one .c file, and `files` has %d", sources);
    }
    return check_repeats(rubric, exam->files, exam->line, "files");
}

static bool check_program(const Rubric *rubric, const Program *program) {
    if (exam_program(rubric->exam, program->name) != program) {
        return reject(rubric, program->line, "", "there is already a program %s", program->name);
    }
    FOR_EACH_TEXT (name, program->sources) {
        if (!g_str_has_suffix(name, ".c")) {
            return reject(rubric, program->line, "sources", "`sources` takes .c files, not %s",
                          name);
        }
        if (!g_str_has_prefix(name, "given/") &&
            !is_handed_in(rubric, name, program->line, "sources")) {
            return false;
        }
    }
    return check_repeats(rubric, program->sources, program->line, "sources");
}

static bool check_id(const Rubric *rubric, const Question *question) {
    FOR_EACH (const Question, other, rubric->exam->questions) {
        if (other->line < question->line &&
            g_ascii_strcasecmp(other->suite, question->suite) == 0) {
            return reject(rubric, question->line, "", "line %d already has a question %s",
                          other->line, other->id);
        }
    }
    return true;
}

static bool check_comparison(const Rubric *rubric, const Question *question) {
    if (question->kind != KIND_PROGRAM && line_of(rubric, question->line, "compare") > 0) {
        return reject(rubric, question->line, "compare", "compare needs `kind = program`");
    }
    return question->compare == COMPARE_NUMERIC ||
           line_of(rubric, question->line, "tolerance") == 0 ||
           reject(rubric, question->line, "tolerance", "tolerance needs `compare = numeric`");
}

static bool check_answer(const Rubric *rubric, const Question *question) {
    if (question->kind == KIND_QUALITY) {
        return true;
    }
    const bool needs_names = question->kind != KIND_TEXT;
    if (question->file == NULL || (needs_names && question->defines[0] == NULL)) {
        return reject(rubric, question->line, "", "%s needs a line `%s = ...`", question->id,
                      question->file == NULL ? "file" : "defines");
    }
    FOR_EACH_TEXT (name, question->defines) {
        if (!g_regex_match_simple("^[A-Za-z_]\\w*$", name, G_REGEX_RAW, 0)) {
            return reject(rubric, question->line, "defines",
                          "`defines` takes bare C names, without types or brackets, not %s", name);
        }
    }
    return is_handed_in(rubric, question->file, question->line, "file") &&
           (!needs_names || question->kind == KIND_DEFINITION || question->program != NULL ||
            reject(rubric, question->line, "file", "no [program NAME] has %s among its `sources`",
                   question->file));
}

static bool check_uses(const Rubric *rubric, const Question *question) {
    FOR_EACH_TEXT (name, question->uses) {
        if (list_contains(question->defines, name) || g_str_equal(name, "main")) {
            return reject(rubric, question->line, "uses",
                          "%s cannot use %s: nothing stands in for main or for the answer being "
                          "marked",
                          question->id, name);
        }
        if (exam_question_defining(rubric->exam, name) == NULL) {
            return reject(rubric, question->line, "uses", "%s uses %s, which no question defines",
                          question->id, name);
        }
    }
    return true;
}

static bool check_quality_tests(const Rubric *rubric, const Group *group) {
    g_autofree char *checks = g_strjoinv(", ", (GStrv)STYLE_CHECK_NAMES);
    FOR_EACH_TEXT (test, group->tests) {
        if (!g_strv_contains(STYLE_CHECK_NAMES, test)) {
            return reject(rubric, group->line, "", "there is no check %s; choose from %s", test,
                          checks);
        }
    }
    return true;
}

/* A program with no group has no case, which check_folders reports. */
static bool check_groups(const Rubric *rubric, const Question *question) {
    if (question->groups->len == 0) {
        return question->kind == KIND_PROGRAM ||
               reject(rubric, question->line, "",
                      "%s needs a line like `group.basics = 1: a_test, another_test`",
                      question->id);
    }
    double weight = 0;
    FOR_EACH (const Group, group, question->groups) {
        weight += group->weight;
        if (question->kind == KIND_QUALITY && !check_quality_tests(rubric, group)) {
            return false;
        }
    }
    FOR_EACH_TEXT (test, question->hidden) {
        if (!question_has_test(question, test)) {
            return reject(rubric, question->line, "hidden",
                          "the hidden test %s is in none of the groups of %s", test, question->id);
        }
    }
    return weight > 0 ||
           reject(rubric, question->line, "", "%s needs a group of weight above 0", question->id);
}

static bool check_seconds(const Rubric *rubric, const char *key, double seconds) {
    return (seconds >= 1 && seconds <= MAX_SECONDS) ||
           reject(rubric, rubric->exam->line, key, "%s goes from 1 to %d", key, MAX_SECONDS);
}

static bool check_settings(const Rubric *rubric) {
    const Exam *exam = rubric->exam;
    if (exam->line == 0 || exam->questions->len == 0) {
        return reject(rubric, 1, "",
                      "an exam needs an [exam] section and at least one [question NAME]");
    }
    if (exam->out_of == 0) {
        return reject(rubric, exam->line, "out_of", "out_of must be more than 0");
    }
    return check_seconds(rubric, "cpu_seconds", exam->cpu_seconds) &&
           check_seconds(rubric, "wall_seconds", exam->wall_seconds);
}

bool check_rubric(const Rubric *rubric) {
    if (!check_settings(rubric) || !check_files(rubric)) {
        return false;
    }
    FOR_EACH (const Program, program, rubric->exam->programs) {
        if (!check_program(rubric, program)) {
            return false;
        }
    }
    FOR_EACH (const Question, question, rubric->exam->questions) {
        if (!check_id(rubric, question) || !check_comparison(rubric, question) ||
            !check_answer(rubric, question) || !check_uses(rubric, question) ||
            !check_groups(rubric, question)) {
            return false;
        }
    }
    return true;
}
