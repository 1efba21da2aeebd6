#include "exam/validate.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

static bool template_has(const Exam *exam, const char *name, int line, GError **error) {
    g_autofree char *path = exam_path(exam, "student_template", name);
    return is_file(path) ||
           set_error(error, "%d: %s is named here, but %s does not exist", line, name, path);
}

static bool is_handed_in(const Exam *exam, const char *name, int line, GError **error) {
    return list_contains(exam->files, name) ||
           set_error(error, "%d: %s is not among the `files` of [exam]", line, name);
}

static bool is_compiled(const Exam *exam, const char *name) {
    FOR_EACH (const Program, program, exam->programs) {
        if (list_contains(program->sources, name)) {
            return true;
        }
    }
    return false;
}

static bool check_files(const Exam *exam, GError **error) {
    FOR_EACH_TEXT (name, exam->files) {
        if (strchr(name, '/') != NULL) {
            return set_error(error, "%d: `files` takes names without a folder, not %s", exam->line,
                             name);
        }
        if (!template_has(exam, name, exam->line, error)) {
            return false;
        }
        if (g_str_has_suffix(name, ".c") && !is_compiled(exam, name)) {
            return set_error(error, "%d: add %s to the `sources` of a [program NAME]", exam->line,
                             name);
        }
    }
    return true;
}

static bool check_program(const Exam *exam, const Program *program, GError **error) {
    if (exam_program(exam, program->name) != program) {
        return set_error(error, "%d: there is already a program %s", program->line, program->name);
    }
    FOR_EACH_TEXT (name, program->sources) {
        const bool is_given = g_str_has_prefix(name, "given/");
        if (!(is_given ? template_has : is_handed_in)(exam, name, program->line, error)) {
            return false;
        }
    }
    return true;
}

static bool check_id(const Exam *exam, const Question *question, GError **error) {
    FOR_EACH (const Question, other, exam->questions) {
        if (other->line < question->line &&
            g_ascii_strcasecmp(other->suite, question->suite) == 0) {
            return set_error(error, "%d: line %d already has a question %s", question->line,
                             other->line, other->id);
        }
    }
    return true;
}

static bool check_answer(const Exam *exam, const Question *question, GError **error) {
    if (question->kind == KIND_QUALITY) {
        return true;
    }
    const bool needs_names = question->kind != KIND_TEXT;
    if (question->file == NULL || (needs_names && question->defines[0] == NULL)) {
        return set_error(error, "%d: %s needs a line `%s = ...`", question->line, question->id,
                         question->file == NULL ? "file" : "defines");
    }
    if (needs_names && question->kind != KIND_DEFINITION && question->program == NULL) {
        return set_error(error, "%d: no [program NAME] has %s among its `sources`", question->line,
                         question->file);
    }
    return is_handed_in(exam, question->file, question->line, error);
}

static bool check_uses(const Exam *exam, const Question *question, GError **error) {
    FOR_EACH_TEXT (name, question->uses) {
        if (list_contains(question->defines, name) || g_str_equal(name, "main")) {
            return set_error(error,
                             "%d: %s cannot use %s: nothing stands in for main or for the "
                             "answer being marked",
                             question->line, question->id, name);
        }
        if (exam_question_defining(exam, name) == NULL) {
            return set_error(error, "%d: %s uses %s, which no question defines", question->line,
                             question->id, name);
        }
    }
    return true;
}

static bool check_quality_tests(const Group *group, GError **error) {
    g_auto(GStrv) checks = split_list(QUALITY_CHECKS);
    FOR_EACH_TEXT (test, group->tests) {
        if (!list_contains(checks, test)) {
            return set_error(error, "%d: there is no check %s; choose from %s", group->line, test,
                             QUALITY_CHECKS);
        }
    }
    return true;
}

static bool check_groups(const Question *question, GError **error) {
    double weight = 0;
    FOR_EACH (const Group, group, question->groups) {
        weight += group->weight;
        if (question->kind == KIND_QUALITY && !check_quality_tests(group, error)) {
            return false;
        }
    }
    if (weight == 0 && question->kind == KIND_PROGRAM && question->groups->len == 0) {
        return set_error(error,
                         "%d: %s has no case: put NAME.in and NAME.out files in the folder %s "
                         "of this exam's tests",
                         question->line, question->id, question->suite);
    }
    if (weight == 0) {
        return set_error(error, "%d: %s needs a line like `group.basics = 1: a_test, another_test`",
                         question->line, question->id);
    }
    FOR_EACH_TEXT (test, question->hidden) {
        if (!question_has_test(question, test)) {
            return set_error(error, "%d: the hidden test %s is in none of the groups of %s",
                             question->line, test, question->id);
        }
    }
    return true;
}

static bool check_settings(const Exam *exam, GError **error) {
    if (exam->line == 0 || exam->questions->len == 0) {
        return set_error(error,
                         "1: an exam needs an [exam] section and at least one [question NAME]");
    }
    if (exam->out_of == 0) {
        return set_error(error, "%d: out_of must be more than 0", exam->line);
    }
    if (MIN(exam->cpu_seconds, exam->wall_seconds) < 1 ||
        MAX(exam->cpu_seconds, exam->wall_seconds) > 600) {
        return set_error(error, "%d: cpu_seconds and wall_seconds go from 1 to 600", exam->line);
    }
    return exam->leak_penalty <= 1 ||
           set_error(error, "%d: leak_penalty is a share of the question, from 0 to 1", exam->line);
}

bool exam_validate(const Exam *exam, GError **error) {
    if (!check_settings(exam, error) || !check_files(exam, error)) {
        return false;
    }
    FOR_EACH (const Program, program, exam->programs) {
        if (!check_program(exam, program, error)) {
            return false;
        }
    }
    FOR_EACH (const Question, question, exam->questions) {
        if (!check_id(exam, question, error) || !check_answer(exam, question, error) ||
            !check_uses(exam, question, error) || !check_groups(question, error)) {
            return false;
        }
    }
    return true;
}
