/* examiner reference: the model solutions, as programs in build/reference/. */
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "commands/request.h"
#include "commands/student/program.h"
#include "commands/student/task.h"
#include "commands/student/terminal.h"
#include "exam/catalog.h"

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

int command_reference(GStrv words) {
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {exam_option(&request), {0}};
    const Syntax syntax = {"", "Builds the model solutions in build/reference/.", options, 0, 0};
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) exams = parse_command(words, syntax, &operands, &error)
                                     ? load_exams(NULL, request.exam, &error)
                                     : NULL;
    g_autofree char *built = exams != NULL ? run_task(build_all, exams, &error) : NULL;
    if (built == NULL) {
        return report_error(error);
    }
    say("%s\n", built);
    return 0;
}
