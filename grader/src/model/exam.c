#include "model/exam.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "model/cases.h"

const char *const STYLE_CHECK_NAMES[] = {"builds", "warnings", "indentation", "comments", NULL};

static void group_free(void *data) {
    Group *group = data;
    g_free(group->name);
    g_strfreev(group->tests);
    g_free(group);
}

static void program_free(void *data) {
    Program *program = data;
    g_free(program->name);
    g_strfreev(program->sources);
    g_strfreev(program->libraries);
    g_free(program);
}

static void question_free(void *data) {
    Question *question = data;
    g_free(question->id);
    g_free(question->suite);
    g_free(question->title);
    g_free(question->identity);
    g_free(question->statement);
    g_free(question->file);
    g_strfreev(question->defines);
    g_strfreev(question->uses);
    rules_clear(question->rules);
    g_strfreev(question->suites);
    g_strfreev(question->hints);
    g_strfreev(question->hint_groups);
    g_strfreev(question->hidden);
    g_ptr_array_unref(question->groups);
    g_free(question);
}

void exam_free(Exam *exam) {
    g_free(exam->name);
    g_free(exam->title);
    g_free(exam->deadline);
    g_free(exam->root);
    rules_clear(exam->rules);
    g_strfreev(exam->files);
    g_strfreev(exam->flags);
    g_ptr_array_unref(exam->questions);
    g_ptr_array_unref(exam->programs);
    g_free(exam);
}

Exam *exam_new(const char *root, const char *name) {
    Exam *exam = g_new(Exam, 1);
    *exam = (Exam){.name = g_strdup(name),
                   .root = g_canonicalize_filename(root, NULL),
                   .leak_penalty = 0.25,
                   .penalties = NO_PENALTIES,
                   .cpu_seconds = 2,
                   .wall_seconds = 60,
                   .flags = g_new0(char *, 1),
                   .questions = LIST_OF(question_free),
                   .programs = LIST_OF(program_free)};
    return exam;
}

Question *exam_add_question(Exam *exam, const char *id) {
    return LIST_ADD(exam->questions, Question, .id = g_strdup(id),
                    .suite = g_strdelimit(g_strdup(id), ".-", '_'), .tolerance = 1e-6,
                    .further_inputs = 60, .penalties = NO_PENALTIES, .groups = LIST_OF(group_free));
}

char *exam_path(const Exam *exam, const char *folder, const char *relative) {
    return join_path(exam->root, folder, exam->name, relative);
}

char *exam_blank_path(const Exam *exam, const char *relative) {
    g_autofree char *copy = join_path(exam->root, "tests", exam->name, "blank", relative);
    return g_file_test(copy, G_FILE_TEST_EXISTS) ? g_steal_pointer(&copy)
                                                 : exam_path(exam, "student_template", relative);
}

char *exam_cases_folder(const Exam *exam, const Question *question) {
    return exam_path(exam, "tests", question->suite);
}

GStrv exam_case_names(const Exam *exam, const Question *question) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    return case_names(folder);
}

bool exam_is_answer_sheet(const Exam *exam, const char *file) {
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_TEXT && g_str_equal(question->file, file)) {
            return true;
        }
    }
    return false;
}

double exam_points(const Exam *exam) {
    double total = 0;
    FOR_EACH (const Question, question, exam->questions) {
        total += question->bonus ? 0 : question->points;
    }
    return round_points(total);
}

const Question *exam_question(const Exam *exam, const char *id) {
    FOR_EACH (const Question, question, exam->questions) {
        if (g_ascii_strcasecmp(question->id, id) == 0) {
            return question;
        }
    }
    return NULL;
}

const Question *exam_question_defining(const Exam *exam, const char *name) {
    FOR_EACH (const Question, question, exam->questions) {
        if (list_contains(question->defines, name)) {
            return question;
        }
    }
    return NULL;
}

const Program *exam_program(const Exam *exam, const char *name) {
    FOR_EACH (const Program, program, exam->programs) {
        if (g_str_equal(program->name, name)) {
            return program;
        }
    }
    return NULL;
}

bool question_is_code(const Question *question) {
    return question->kind == KIND_CODE || question->kind == KIND_PROGRAM;
}

bool question_mends_typos(const Question *question) {
    return question->penalties.typo != PENALTY_OFF && question->kind != KIND_TEXT &&
           question->kind != KIND_QUALITY;
}

bool question_mends_slips(const Question *question) {
    return question->penalties.slip != PENALTY_OFF && question_is_code(question) &&
           !question->depends_on_timing;
}

bool question_has_further_inputs(const Exam *exam, const Question *question) {
    return exam->has_reference && question->kind == KIND_PROGRAM && question->further_inputs >= 1;
}

bool question_forgives_wording(const Question *question) {
    return question->penalties.wording != PENALTY_OFF && question->kind == KIND_PROGRAM;
}

bool question_has_test(const Question *question, const char *test) {
    FOR_EACH (const Group, group, question->groups) {
        if (list_contains(group->tests, test)) {
            return true;
        }
    }
    return false;
}

bool exam_takes_one_file(const Exam *exam) {
    int sources = 0;
    FOR_EACH_TEXT (name, exam->files) {
        sources += g_str_has_suffix(name, ".c");
    }
    return exam->any_file_name && sources == 1;
}

bool is_compiled_file(const char *name) {
    return g_str_has_suffix(name, ".o") || g_str_has_suffix(name, ".a");
}

char *program_stem(const char *name) {
    return g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}
