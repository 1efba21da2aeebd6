#include "exam/exam.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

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

bool exam_has_reference(const Exam *exam) {
    g_autofree char *folder = exam_path(exam, "reference", NULL);
    return is_folder(folder);
}

bool exam_is_answer_sheet(const Exam *exam, const char *file) {
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_TEXT && g_str_equal(question->file, file)) {
            return true;
        }
    }
    return false;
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

bool question_has_test(const Question *question, const char *test) {
    FOR_EACH (const Group, group, question->groups) {
        if (list_contains(group->tests, test)) {
            return true;
        }
    }
    return false;
}
