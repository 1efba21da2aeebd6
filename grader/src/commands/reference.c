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
                      json_t *built, GError **error) {
    g_autofree char *output = join_path("build/reference", program->name);
    FOR_EACH_JSON (path, built) {
        if (g_str_equal(json_string_value(path), output)) {
            g_free(output);
            output = g_strdup_printf("build/reference/%s-%s", reference->exam->name, program->name);
        }
    }
    add_sentence(built, "%s", output);
    const Recipe recipe = {reference, program, .flags = TEXTS("-O2", "-Werror")};
    return install_program(recipe, folder, output, error);
}

static bool build_exam(const Exam *exam, const char *folder, json_t *built, GError **error) {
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
        const Program extra = {name, (char *[]){file->name, NULL}, (char *[]){NULL}, 0};
        if (!build_one(reference, &extra, folder, built, error)) {
            return false;
        }
    }
    return true;
}

static json_t *build_all(const void *data, const char *folder, GError **error) {
    const GPtrArray *exams = data;
    json_auto_t *built = json_array();
    FOR_EACH (const Exam, exam, exams) {
        if (exam_has_reference(exam) && !build_exam(exam, folder, built, error)) {
            g_prefix_error(error, "in reference/%s: ", exam->name);
            return NULL;
        }
    }
    if (json_array_size(built) == 0) {
        set_error(error, "there are no model solutions here: they stay with the teacher");
        return NULL;
    }
    return json_incref(built);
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
    json_auto_t *built = exams != NULL ? run_task(build_all, exams, &error) : NULL;
    FOR_EACH_JSON (path, built) {
        say("%s\n", json_string_value(path));
    }
    return built != NULL ? 0 : report_error(error);
}
