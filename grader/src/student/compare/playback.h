/* One bounded run of a program that was built with templates/student/scripted.c. */
#pragma once

#include "model/cases.h"
#include "model/exam.h"
#include "sandbox/sandbox.h"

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
