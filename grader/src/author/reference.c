#include "author/reference.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "student/assess.h"
#include "student/program.h"

/* Appends the program's path to `built`. Of two with one name, the later takes its exam's too. */
static bool build_one(const Submission *reference, const Program *program, const char *folder,
                      GPtrArray *built, GError **error) {
    g_autofree char *output = join_path("build/reference", program->name);
    if (names_have(built, output)) {
        g_free(output);
        output = g_strdup_printf("build/reference/%s-%s", reference->exam->name, program->name);
    }
    names_add(built, output);
    const Recipe recipe = {reference, program, .flags = TEXTS("-O2", "-Werror")};
    return install_program(recipe, folder, output, error);
}

static bool build_exam(const Exam *exam, const char *folder, GPtrArray *built, GError **error) {
    g_autoptr(Submission) reference = read_reference(exam);
    FOR_EACH (const Program, program, exam->programs) {
        if (!build_one(reference, program, folder, built, error)) {
            return false;
        }
    }
    FOR_EACH (const SourceFile, file, reference->files) {
        if (!g_str_has_suffix(file->name, ".c") || list_contains(exam->files, file->name) ||
            !defines_main(file->text)) {
            continue;
        }
        g_autofree char *name = g_strndup(file->name, strlen(file->name) - 2);
        const Program extra = {name, (char *[]){file->name, NULL}, .libraries = (char *[]){NULL}};
        if (!build_one(reference, &extra, folder, built, error)) {
            return false;
        }
    }
    return true;
}

static char *build_all(const void *data, const char *folder, GError **error) {
    const GPtrArray *exams = data;
    g_autoptr(GPtrArray) built = LIST_OF(g_free);
    FOR_EACH (const Exam, exam, exams) {
        if (exam->has_reference && !build_exam(exam, folder, built, error)) {
            g_prefix_error(error, "in reference/%s: ", exam->name);
            return NULL;
        }
    }
    if (built->len == 0) {
        set_error(error, "there are no model solutions here: they stay with the teacher");
        return NULL;
    }
    return names_joined(built, "\n");
}

char *build_references(const GPtrArray *exams, GError **error) {
    return run_task(build_all, exams, error);
}
