#include "student/compare/compare.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

/* No suite has a dash in its name. */
#define RECORDINGS "recorded-runs"

static char *part_path(const char *tests, const Program *program, const char *part) {
    return join_path(tests, RECORDINGS, program->name, part);
}

static bool is_hidden_input(const Exam *exam, const Question *question, const char *text) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    FOR_EACH_TEXT (name, question->hidden) {
        g_autoptr(Case) hidden = case_load(folder, name, NULL);
        if (hidden != NULL && g_strcmp0(hidden->input, text) == 0) {
            return true;
        }
    }
    return false;
}

bool may_record(const Exam *exam, const Program *program, const Script *script, GError **error) {
    if (!program->is_recorded) {
        return set_error(error, "exam.ini says recorded_run = no");
    }
    if (*script->text == '\0' && !gives_more_than_text(script)) {
        return set_error(error,
                         "it has no default input, and its output alone could be the answer");
    }
    FOR_EACH (const Question, question, exam->questions) {
        if (script->given == NULL && question->kind == KIND_PROGRAM &&
            question->program == program && is_hidden_input(exam, question, script->text)) {
            return set_error(error, "its input is that of a hidden test");
        }
    }
    return true;
}

bool write_recording(const char *tests, const Program *program, const Script *script,
                     const Playback *playback, GError **error) {
    if (strstr(playback->output, TYPED) == NULL && script->given == NULL) {
        return set_error(error, "it reads no input, so its output could be the answer");
    }
    g_autofree char *input = part_path(tests, program, "input");
    g_autofree char *output = part_path(tests, program, "output");
    g_autofree char *drawing = part_path(tests, program, "drawing");
    gsize size = 0;
    const void *shapes = g_bytes_get_data(playback->drawing, &size);
    return write_file(input, script->text, -1, error) &&
           write_file(drawing, shapes, (gssize)size, error) &&
           write_file(output, playback->output, -1, error);
}

static GBytes *read_part(const Exam *exam, const Program *program, const char *part) {
    g_autofree char *tests = exam_path(exam, "tests", NULL);
    g_autofree char *path = part_path(tests, program, part);
    char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &bytes, &size, NULL) ? g_bytes_new_take(bytes, size) : NULL;
}

bool read_recording(const Exam *exam, const Program *program, const Script *script,
                    Playback *playback, GError **error) {
    g_autoptr(GBytes) input = read_part(exam, program, "input");
    g_autoptr(GBytes) typed = g_bytes_new(script->text, strlen(script->text));
    g_autoptr(GBytes) output = read_part(exam, program, "output");
    playback->drawing = read_part(exam, program, "drawing");
    if (input == NULL || output == NULL || playback->drawing == NULL) {
        return set_error(error,
                         "this handout has no run of the model's %s,\nwhich could give an answer "
                         "away. Try yours with: make run P=%s",
                         program->name, program->name);
    }
    if (!g_bytes_equal(input, typed)) {
        return set_error(error,
                         "this handout has the model's run on the default input only.\n"
                         "Leave out INPUT=, or try your own input with: make run P=%s",
                         program->name);
    }
    playback->output = decode_text(g_bytes_get_data(output, NULL), g_bytes_get_size(output));
    return true;
}
