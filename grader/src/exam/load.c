/* From the sections of exam.ini to an Exam. */
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "exam/fields.h"
#include "exam/validate.h"

static bool read_exam(Exam *exam, const Section *section, GError **error) {
    if (exam->line != 0) {
        return set_error(error, "%d: [exam] is already on line %d", section->line, exam->line);
    }
    exam->line = section->line;
    const Field fields[] = {
        {"title", FIELD_TEXT, &exam->title, .required = true},
        {"out_of", FIELD_NUMBER, &exam->out_of, .required = true},
        {"files", FIELD_LIST, &exam->files, .required = true},
        {"any_file_name", FIELD_FLAG, .target = &exam->any_file_name},
        {"leak_penalty", FIELD_NUMBER, .target = &exam->leak_penalty},
        {"cpu_seconds", FIELD_NUMBER, .target = &exam->cpu_seconds},
        {"wall_seconds", FIELD_NUMBER, .target = &exam->wall_seconds},
        {"style_penalty", FIELD_NUMBER, .target = &exam->style_penalty},
        {0},
    };
    return read_fields(section, fields, error);
}

static bool read_program(Exam *exam, const Section *section, GError **error) {
    Program *program = g_new(Program, 1);
    *program = (Program){.name = g_strdup(section->name), .line = section->line};
    g_ptr_array_add(exam->programs, program);
    const Field fields[] = {
        {"sources", FIELD_LIST, &program->sources, .required = true},
        {"libraries", FIELD_LIST, .target = &program->libraries},
        {0},
    };
    return read_fields(section, fields, error);
}

static bool read_question(Exam *exam, const Section *section, GError **error) {
    Question *question = exam_add_question(exam, section->name);
    question->line = section->line;
    const Field fields[] = {
        {"title", FIELD_TEXT, &question->title, .required = true},
        {"kind", FIELD_CHOICE, &question->kind,
         .choices = "code, text, definition, program, quality"},
        {"points", FIELD_NUMBER, &question->points, .required = true},
        {"bonus", FIELD_FLAG, .target = &question->bonus},
        {"file", FIELD_WORD, .target = &question->file},
        {"defines", FIELD_LIST, .target = &question->defines},
        {"uses", FIELD_LIST, .target = &question->uses},
        {"group.", FIELD_GROUP, .target = question->groups},
        {"hint", FIELD_TEXTS, .target = &question->hints},
        {"hidden", FIELD_LIST, .target = &question->hidden},
        {"compare", FIELD_CHOICE, &question->compare, .choices = "spacing, exact, numeric"},
        {"tolerance", FIELD_NUMBER, .target = &question->tolerance},
        {0},
    };
    return read_fields(section, fields, error);
}

static bool read_section(Exam *exam, const Section *section, GError **error) {
    const bool is_named = g_regex_match_simple("^[A-Za-z][A-Za-z0-9_.-]*$", section->name, 0, 0);
    if (g_str_equal(section->type, "exam")) {
        return read_exam(exam, section, error);
    }
    if (is_named && g_str_equal(section->type, "program")) {
        return read_program(exam, section, error);
    }
    if (is_named && g_str_equal(section->type, "question")) {
        return read_question(exam, section, error);
    }
    return set_error(error,
                     "%d: a section is [exam], [program NAME] or [question NAME], where NAME "
                     "is a letter followed by letters, digits, dots, dashes or underscores",
                     section->line);
}

static const Program *program_built_from(const Exam *exam, const char *file) {
    FOR_EACH (const Program, program, exam->programs) {
        if (file != NULL && list_contains(program->sources, file)) {
            return program;
        }
    }
    return NULL;
}

/* Unless the rubric groups them, a program's cases earn equal shares. */
static void group_cases_singly(const Exam *exam, Question *question) {
    g_auto(GStrv) names = exam_case_names(exam, question);
    FOR_EACH_TEXT (name, names) {
        Group *group = g_new(Group, 1);
        *group = (Group){g_strdup(name), 1, g_strdupv((GStrv)TEXTS(name)), question->line};
        g_ptr_array_add(question->groups, group);
    }
}

static void complete_question(const Exam *exam, Question *question) {
    question->program = program_built_from(exam, question->file);
    if (question->kind == KIND_PROGRAM && question->defines[0] == NULL) {
        g_strfreev(question->defines);
        question->defines = split_list("main");
    }
    if (question->kind == KIND_PROGRAM && question->groups->len == 0) {
        group_cases_singly(exam, question);
    }
}

static bool read_sections(Exam *exam, const char *text, GError **error) {
    g_autoptr(GPtrArray) sections = ini_parse(text, error);
    if (sections == NULL) {
        return false;
    }
    FOR_EACH (const Section, section, sections) {
        if (!read_section(exam, section, error)) {
            return false;
        }
    }
    FOR_EACH (Question, question, exam->questions) {
        complete_question(exam, question);
    }
    const Rubric rubric = {exam, sections, error};
    return check_rubric(&rubric) && check_folders(&rubric);
}

Exam *exam_load(const char *root, const char *name, GError **error) {
    g_autoptr(Exam) exam = exam_new(root, name);
    g_autofree char *path = exam_path(exam, "subject", "exam.ini");
    g_autofree char *reference = exam_path(exam, "reference", NULL);
    g_autofree char *text = read_text(path, error);
    exam->has_reference = is_folder(reference);
    if (text != NULL && !read_sections(exam, text, error)) {
        g_prefix_error(error, "%s:", path);
        return NULL;
    }
    return text != NULL ? g_steal_pointer(&exam) : NULL;
}
