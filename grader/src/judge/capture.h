/* All that a whole program gives back, byte for byte. The screen keeps only what is fit to show. */
#pragma once

#include "judge/remote.h"

typedef struct {
    GString *bytes; /* It stops growing once it is over MAX_RECORDED. */
    GArray *reads;  /* size_t: how long it was each time that the program went on to read. */
} Stream;

typedef struct {
    Stream output;
    Stream errors;
    guint reads;      /* How often it went on to read. */
    GPtrArray *files; /* GString, for each that is wanted; NULL where the program left none. */
} Capture;

/* Starts to record, for the rest of the test. */
const Capture *capture_start(guint wanted_files);

/* Takes any packet of the student's process. */
void capture_add(Packet packet);
