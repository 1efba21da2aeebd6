#include "exam/validate.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/source.h"
#include "csource/standard.h"
#include "exam/ini.h"
#include "model/cases.h"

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

/* Sets the error, at the line of `key` in the section that starts on `line`; at `line` itself if
 * there is no such setting. Returns false. */
G_GNUC_PRINTF(4, 5)
static bool reject(const Rubric *rubric, int line, const char *key, const char *format, ...) {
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
    FOR_EACH (const Question, question, exam->questions) {
        if (exam->any_file_name && question->kind == KIND_PROGRAM && !exam_takes_one_file(exam)) {
            return reject(rubric, exam->line, "any_file_name",
                          "with `kind = program`, any_file_name is for an exam with one .c file, "
                          "and `files` has %d",
                          sources);
        }
    }
    return check_repeats(rubric, exam->files, exam->line, "files");
}

static bool check_program(const Rubric *rubric, const Program *program) {
    if (exam_program(rubric->exam, program->name) != program) {
        return reject(rubric, program->line, "", "there is already a program %s", program->name);
    }
    FOR_EACH_TEXT (name, program->sources) {
        if (!g_str_has_suffix(name, ".c") &&
            !(is_compiled_file(name) && g_str_has_prefix(name, "given/"))) {
            return reject(rubric, program->line, "sources",
                          "`sources` takes .c files, and .o and .a files in given/, not %s", name);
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
    return compares_numbers(question->compare) ||
           line_of(rubric, question->line, "tolerance") == 0 ||
           reject(rubric, question->line, "tolerance",
                  "tolerance needs `compare = numeric` or `numbers_only`");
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

/* A program with no group has no case, which check_folders reports. Plain suites need no group. */
static bool check_groups(const Rubric *rubric, const Question *question) {
    if (question->groups->len == 0) {
        return question->kind == KIND_PROGRAM ||
               (question->kind == KIND_CODE && rubric->exam->may_be_plain) ||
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

static bool check_agreement(const Rubric *rubric) {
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

/* Holds exam.ini against the exam's four folders, before any student can pay for a gap. */

static bool folder_has(const Rubric *rubric, const char *folder, const char *name, int line,
                       const char *key) {
    g_autofree char *path = g_str_equal(folder, "student_template")
                                ? exam_blank_path(rubric->exam, name)
                                : exam_path(rubric->exam, folder, name);
    return is_file(path) ||
           reject(rubric, line, key, "this line needs the file %s, which does not exist", path);
}

static bool check_files_exist(const Rubric *rubric) {
    const Exam *exam = rubric->exam;
    FOR_EACH_TEXT (name, exam->files) {
        const bool has_model =
            exam->has_reference && (has_c_suffix(name) || exam_is_answer_sheet(exam, name));
        if (!folder_has(rubric, "student_template", name, exam->line, "files") ||
            (has_model && !folder_has(rubric, "reference", name, exam->line, "files"))) {
            return false;
        }
    }
    FOR_EACH (const Program, program, exam->programs) {
        FOR_EACH_TEXT (name, program->sources) {
            if (!folder_has(rubric, "student_template", name, program->line, "sources")) {
                return false;
            }
        }
    }
    return true;
}

/* Every word of the reference's files. */
static GStrv reference_words(const Exam *exam) {
    g_autoptr(GString) all = g_string_new(NULL);
    FOR_EACH_TEXT (name, exam->files) {
        g_autofree char *path = exam_path(exam, "reference", name);
        g_autofree char *text = read_text(path, NULL);
        g_string_append_printf(all, "%s ", text != NULL ? text : "");
    }
    return split_list(g_strcanon(all->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", ' '));
}

/* A name that is misspelt in `defines` would be missing from every submission. */
static bool check_names(const Rubric *rubric) {
    g_auto(GStrv) words = reference_words(rubric->exam);
    FOR_EACH (const Question, question, rubric->exam->questions) {
        FOR_EACH_TEXT (name, question->defines) {
            if (!list_contains(words, name)) {
                return reject(rubric, question->line, "defines",
                              "the reference has no %s: check its spelling, or write it in %s",
                              name, question->file != NULL ? question->file : "the reference");
            }
        }
    }
    return true;
}

static bool check_case(const Rubric *rubric, const Question *question, const char *name) {
    g_autofree char *folder = exam_cases_folder(rubric->exam, question);
    g_autoptr(GError) error = NULL;
    g_autoptr(Case) run = case_load(folder, name, &error);
    if (run == NULL) {
        return reject(rubric, question->line, "", "%s", error->message);
    }
    g_auto(GStrv) parts = case_parts(folder, name);
    return question_has_test(question, name) ||
           reject(
               rubric, question->line, "",
               "%s/%s earns nothing: add %s to a group of this question, or remove all its groups",
               folder, parts[0], name);
}

static bool check_cases(const Rubric *rubric, const Question *question) {
    g_autofree char *folder = exam_cases_folder(rubric->exam, question);
    g_auto(GStrv) names = exam_case_names(rubric->exam, question);
    if (names[0] == NULL) {
        return reject(rubric, question->line, "",
                      "%s has no case: put NAME.in and NAME.out files in %s", question->id, folder);
    }
    FOR_EACH (const Group, group, question->groups) {
        FOR_EACH_TEXT (test, group->tests) {
            if (!list_contains(names, test)) {
                return reject(rubric, group->line, "",
                              "there is no %s/%s.in: write it, or take it out of this group",
                              folder, test);
            }
        }
    }
    FOR_EACH_TEXT (name, names) {
        if (!check_case(rubric, question, name)) {
            return false;
        }
    }
    return true;
}

static bool check_probe(const Rubric *rubric, const Question *question) {
    g_autofree char *probe = g_strdup_printf("probes/%s.c", question->suite);
    return folder_has(rubric, "tests", probe, question->line, "kind");
}

static bool check_folders(const Rubric *rubric) {
    if (!check_files_exist(rubric)) {
        return false;
    }
    FOR_EACH (const Question, question, rubric->exam->questions) {
        if ((question->kind == KIND_PROGRAM && !check_cases(rubric, question)) ||
            (question->kind == KIND_DEFINITION && !check_probe(rubric, question))) {
            return false;
        }
    }
    return !rubric->exam->has_reference || check_names(rubric);
}

bool check_rubric(const Rubric *rubric) {
    return check_agreement(rubric) && check_folders(rubric);
}

/* ---- Rules ---- */

static bool declares(const char *path, const char *name) {
    g_autofree char *text = has_c_suffix(path) ? read_text(path, NULL) : NULL;
    g_autoptr(Source) source = source_parse(text != NULL ? text : "");
    FOR_EACH (const Item, item, source->items) {
        if (item_declares(item, name) != NULL) {
            return true;
        }
    }
    return false;
}

static bool folder_declares(const Exam *exam, const char *relative, const char *name) {
    g_autofree char *folder = exam_path(exam, "student_template", relative);
    g_auto(GStrv) files = list_folder(folder);
    FOR_EACH_TEXT (file, files) {
        g_autofree char *path = join_path(folder, file);
        if (declares(path, name)) {
            return true;
        }
    }
    return false;
}

/* Some of the C library is macros, which is_in_c_library does not find. */
static bool is_function(const Exam *exam, const char *name) {
    return is_in_c_library(name) || is_iso_name(name) || g_str_equal(name, "alloca") ||
           exam_question_defining(exam, name) != NULL || folder_declares(exam, "given", name) ||
           folder_declares(exam, NULL, name);
}

static bool check_name(const Exam *exam, const Question *question, RuleKind kind, const char *name,
                       GError **error) {
    const int line = question->rules[kind].line;
    const Token word = {.text = (char *)name, .end = (int)strlen(name)};
    if (kind >= RULE_RECURSIVE) {
        return list_contains(question->defines, name) ||
               set_error(error,
                         "%d: %s takes functions that its question defines, and %s has no %s", line,
                         RULE_SETTINGS[kind], question->id, name);
    }
    if (is_keyword(&word) || !is_function(exam, name)) {
        return set_error(error,
                         "%d: neither the C library nor this exam has a function \"%s\": write its "
                         "bare name. For loops there is rule.no_loops",
                         line, name);
    }
    const Rule *forbidden = &question->rules[RULE_FORBID];
    return kind != RULE_MUST_CALL || forbidden->names == NULL ||
           !list_contains(forbidden->names, name) ||
           set_error(error, "%d: %s must call %s, which line %d forbids", line, question->id, name,
                     forbidden->line);
}

static bool check_rule(const Exam *exam, const Question *question, RuleKind kind, GError **error) {
    const Rule *rule = &question->rules[kind];
    if (!question_is_code(question)) {
        return set_error(error, "%d: rules are for questions of the kind code or program",
                         rule->line);
    }
    if (rule->names[0] == NULL && (kind == RULE_FORBID || kind == RULE_MUST_CALL)) {
        return set_error(error, "%d: name the functions after the cost, like `%s = 0.5: qsort`",
                         rule->line, RULE_SETTINGS[kind]);
    }
    FOR_EACH_TEXT (name, rule->names) {
        if (!check_name(exam, question, kind, name, error)) {
            return false;
        }
    }
    return true;
}

bool check_rule_settings(const Exam *exam, GError **error) {
    FOR_EACH (const Question, question, exam->questions) {
        for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
            if (question->rules[kind].names != NULL && !check_rule(exam, question, kind, error)) {
                return false;
            }
        }
    }
    return true;
}
