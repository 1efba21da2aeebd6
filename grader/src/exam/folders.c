/* Holds exam.ini against the exam's four folders, before any student can pay for a gap. */
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "exam/validate.h"

#include <sys/stat.h>

/* The judge keeps a few times as much of a program's output. */
enum { MAX_OUTPUT_MEGABYTES = 1 };

static bool folder_has(const Rubric *rubric, const char *folder, const char *name, int line,
                       const char *key) {
    g_autofree char *path = exam_path(rubric->exam, folder, name);
    return is_file(path) ||
           reject(rubric, line, key, "this line needs the file %s, which does not exist", path);
}

static bool check_files(const Rubric *rubric) {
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
    g_autofree char *input = g_strdup_printf("%s/%s.in", folder, name);
    g_autofree char *output = g_strdup_printf("%s/%s.out", folder, name);
    g_autofree char *plain = decode_text(name, strlen(name));
    if (!is_file(input) || !is_file(output)) {
        return reject(rubric, question->line, "",
                      "%s is missing: each case has a .in and a .out file",
                      is_file(input) ? output : input);
    }
    if (!g_str_equal(plain, name) || strpbrk(name, "\t\n") != NULL) {
        return reject(rubric, question->line, "", "give the case %s a plainer name", input);
    }
    struct stat status;
    if (stat(output, &status) == 0 && status.st_size > MAX_OUTPUT_MEGABYTES << 20) {
        return reject(rubric, question->line, "", "%s is over %d MB: make this case smaller",
                      output, MAX_OUTPUT_MEGABYTES);
    }
    return question_has_test(question, name) ||
           reject(rubric, question->line, "",
                  "%s earns nothing: add %s to a group of this question, or remove all its groups",
                  input, name);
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

bool check_folders(const Rubric *rubric) {
    if (!check_files(rubric)) {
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
