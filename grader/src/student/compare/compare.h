/* examiner compare. */
#pragma once

#include "base/list.h"
#include "base/template.h"
#include "model/cases.h"
#include "model/exam.h"
#include "sandbox/sandbox.h"
#include "student/selection.h"

/* ---- playback.c ----
 *
 * One bounded run of a program that was built with templates/student/scripted.c. */

/* What both programs are given. */
typedef struct {
    char *text;  /* What to type, or else a line "x y" for each click. */
    Case *given; /* Its arguments and files, if it is a case; or NULL. */
} Script;

/* Reads the file at `path`. For NULL, takes tests/<exam>/scripts/<program>.txt, or else the first
 * case on this program that gives it something and is not hidden, or else nothing. */
bool script_load(Script *script, const Exam *exam, const Program *program, const char *path,
                 GError **error);
void script_clear(Script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

/* Whether it has arguments or files. */
bool gives_more_than_text(const Script *script);

/* In the output, this starts a line that was typed. */
#define TYPED "\x1e"

/* Among the shapes, this kind stands for a click. */
enum { SHAPE_PAUSE = -1 };

typedef struct {
    char *output;    /* Both streams, as valid UTF-8, and last a line on how it ended. */
    GBytes *drawing; /* Shapes, with any values. */
} Playback;

void playback_clear(Playback *playback);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playback, playback_clear)

/* Runs the BUILT_PROGRAM of `box`. A crash or a limit is an ordinary ending. */
bool play_back(const Sandbox *sandbox, const char *box, const Script *script, Playback *playback,
               GError **error);

/* ---- columns.c ----
 *
 * Two outputs of play_back, side by side. */

/* Appends both from their first difference, lined up again at each thing that was typed. */
void append_columns(GString *out, const char *yours, const char *model, int width);

/* An output with "> " before what was typed. The caller frees it. */
char *transcript_of(const char *output);

/* ---- frames.c ----
 *
 * Two drawings of play_back, compared after each click. */

/* Appends a line for each click, and a sketch of the first two pictures that differ. Gives `page`
 * its `frames`: `moment`, `verdict`, and `yours` and `model` as PNG in base64. */
void compare_frames(GString *out, Content *page, GBytes *yours, GBytes *model);

/* ---- recording.c ----
 *
 * One run of the model solution's program, which a handout holds in place of that program. */

/* Fails, saying why, if a run on this script could give an answer away. */
bool may_record(const Exam *exam, const Program *program, const Script *script, GError **error);

/* Writes it under `tests`, a handout's tests/<exam>/. Fails likewise if the run took no input. */
bool write_recording(const char *tests, const Program *program, const Script *script,
                     const Playback *playback, GError **error);

/* Fails, telling the student what to do instead, if there is none for this script. */
bool read_recording(const Exam *exam, const Program *program, const Script *script,
                    Playback *playback, GError **error);

/* ---- side_by_side.c ----
 *
 * Runs a program and the model solution's with the same seed and script, and tells where they part.
 */

typedef struct {
    const Work *work;
    const Program *program;
    const char *script; /* A path; NULL for the exam's own. */
    bool is_trusted;    /* It may run even if the sandbox cannot start. */
    int width;          /* Of the screen. */
} Match;

/* Returns the report, which is not yet safe to print. The whole output of both programs, and their
 * pictures, go to build/compare/. */
char *compare_programs(const Match *match, GError **error);

#define COMPARE_FOLDER "build/compare"
#define COMPARE_FILES TEXTS("yours.txt", "model.txt", "pictures.html")

/* Runs the model solution's program on its default script, and keeps what it did in `tests`, a
 * handout's tests/<exam>/. If it does not, the error says why. `folder` is for temporary files. */
bool record_model(const Exam *exam, const Program *program, const char *folder, const char *tests,
                  GError **error);

/* Builds the model solution's program as compare runs it, without symbols. `folder` is for
 * temporary files. */
bool build_model(const Exam *exam, const Program *program, const char *folder, const char *output,
                 GError **error);

/* The folder of tests/<exam>/ in which a handout keeps those. */
#define MODEL_PROGRAMS "programs"
