#include "student/compare/compare.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/template.h"
#include "base/text.h"
#include "student/assess.h"
#include "student/program.h"

typedef struct {
    const Match *match;
    const Sandbox *sandbox;
    const char *folder;
    const Script *script;
} CompareSetup;

bool build_model(const Exam *exam, const Program *program, const char *folder, const char *output,
                 GError **error) {
    g_autoptr(Submission) reference = read_reference(exam);
    const Recipe recipe = {reference, program, TEXTS("-w", "-O2", "-s"), .scripted = true};
    return install_program(recipe, folder, output, error);
}

/* It is built from the reference, or else the handout has it, or else a run of it. */
static bool play_model(const CompareSetup *stage, Playback *playback, GError **error) {
    const Exam *exam = stage->match->work->exam;
    const Program *program = stage->match->program;
    g_autofree char *programs = exam_path(exam, "tests", MODEL_PROGRAMS);
    g_autofree char *supplied = join_path(programs, program->name);
    g_autofree char *box = join_path(stage->folder, "model");
    g_autofree char *built = join_path(box, BUILT_PROGRAM);
    if (!exam->has_reference && !is_file(supplied)) {
        return read_recording(exam, program, stage->script, playback, error);
    }
    remove_tree(box);
    return sandbox_make_box(box, error) &&
           (exam->has_reference ? build_model(exam, program, stage->folder, built, error)
                                : copy_program(supplied, built, error)) &&
           play_back(stage->sandbox, box, stage->script, playback, error);
}

/* As in marking, a main that was left in another file is no obstacle. */
static bool play_yours(const CompareSetup *stage, Playback *playback, GError **error) {
    g_autofree char *box = join_path(stage->folder, "yours");
    g_autoptr(Submission) submission = read_work(stage->match->work, error);
    const Recipe recipe = {
        submission,     stage->match->program, TEXTS("-w", "-Wl,--allow-multiple-definition"),
        stage->sandbox, .scripted = true,      .is_own = true};
    return submission != NULL && build_program(recipe, box, error) &&
           play_back(stage->sandbox, box, stage->script, playback, error);
}

static Sandbox *start_sandbox(const Match *match, GError **error) {
    g_autofree char *home = home_path(".");
    g_autoptr(GError) cause = NULL;
    Sandbox *sandbox = sandbox_new(true, TEXTS(home, match->work->exam->root), &cause);
    if (sandbox == NULL && !match->is_trusted) {
        set_error(error, "%s\nOr, if you trust this code with your files: %s", cause->message,
                  "examiner compare --no-sandbox");
        return NULL;
    }
    return sandbox != NULL ? sandbox : sandbox_new(false, NULL, error);
}

static bool save_transcript(const char *name, const Playback *playback, GError **error) {
    g_autofree char *path = join_path(COMPARE_FOLDER, name);
    g_autofree char *transcript = transcript_of(playback->output);
    g_autofree char *text = printable(transcript);
    return write_file(path, text, -1, error);
}

static bool report_pictures(GString *out, const Match *match, const Playback *yours,
                            const Playback *model, GError **error) {
    g_string_append(out, "\nThe windows:\n");
    g_autoptr(Content) content =
        content_set(content_new(), {"program", .text = match->program->name});
    compare_frames(out, content, yours->drawing, model->drawing);
    g_autoptr(Template) template = template_load("compare.html", error);
    g_autoptr(GString) page = template != NULL ? template_render(template, content) : NULL;
    g_string_append(out, "\nTo see all the pictures, open " COMPARE_FOLDER "/pictures.html.");
    return page != NULL && write_file(COMPARE_FOLDER "/pictures.html", page->str, -1, error);
}

static char *report(const Match *match, const Script *script, const Playback *yours,
                    const Playback *model, GError **error) {
    const char *shown = match->script != NULL ? match->script : "the default input";
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *arguments = script->given ? case_command_line(script->given) : g_strdup("");
    g_string_printf(out, "%s%s, with the same seed and %s\n\n", match->program->name, arguments,
                    *script->text != '\0' ? shown : "no input");
    append_columns(out, yours->output, model->output, match->width);
    if (!save_transcript("yours.txt", yours, error) ||
        !save_transcript("model.txt", model, error) ||
        (is_graphical(match->work->exam, match->program) &&
         !report_pictures(out, match, yours, model, error))) {
        return NULL;
    }
    g_string_append(out, "\nThe whole text is in " COMPARE_FOLDER "/yours.txt and model.txt.\n"
                         "This is no mark: what the subject leaves to you may differ.\n");
    return g_strdup(out->str);
}

static char *compare(const void *data, const char *folder, GError **error) {
    const Match *match = data;
    g_auto(Script) script = {0};
    g_autoptr(Sandbox) sandbox =
        script_load(&script, match->work->exam, match->program, match->script, error)
            ? start_sandbox(match, error)
            : NULL;
    const CompareSetup stage = {match, sandbox, folder, &script};
    g_auto(Playback) yours = {0};
    g_auto(Playback) model = {0};
    return sandbox != NULL && play_model(&stage, &model, error) && play_yours(&stage, &yours, error)
               ? report(match, &script, &yours, &model, error)
               : NULL;
}

bool record_model(const Exam *exam, const Program *program, const char *folder, const char *tests,
                  GError **error) {
    const Match match = {&(Work){exam, NULL}, program, .is_trusted = true};
    g_auto(Script) script = {0};
    g_auto(Playback) model = {0};
    g_autoptr(Sandbox) sandbox = script_load(&script, exam, program, NULL, error) &&
                                         may_record(exam, program, &script, error)
                                     ? start_sandbox(&match, error)
                                     : NULL;
    return sandbox != NULL &&
           play_model(&(CompareSetup){&match, sandbox, folder, &script}, &model, error) &&
           write_recording(tests, program, &script, &model, error);
}

char *compare_programs(const Match *match, GError **error) {
    return run_task(compare, match, error);
}
