/* One bounded run of a program that was built with templates/student/scripted.c. */
#pragma once

#include "model/exam.h"
#include "sandbox/sandbox.h"

/* What is typed or clicked for both programs. */

/* tests/<exam>/scripts/<program>.txt, or else the first .in file of a question on this program.
 * NULL if there is neither. The caller frees it. */
char *default_script(const Exam *exam, const Program *program);

/* The text to type, or else a line "x y" for each click. A NULL path gives "". */
char *read_script(const char *path, bool holds_clicks, GError **error);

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
bool play_back(const Sandbox *sandbox, const char *box, const char *script, Playback *playback,
               GError **error);
