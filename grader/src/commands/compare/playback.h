/* One bounded run of a program that was built with templates/student/scripted.c. */
#pragma once

#include "sandbox/sandbox.h"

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
