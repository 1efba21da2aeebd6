/* Explains a crash under `make run`. The program leaves its input and its last calls in a folder:
 * see templates/student/crash_report.c. */
#pragma once

#include "student/selection.h"

typedef struct {
    const Work *work;
    const Program *program;
    const char *path; /* Of what was built. */
    const char *arguments;
    const char *reports;
    int seed;
} Crash;

/* A run with the same input, made as a test is, names the variables. If that meets no fault, as
 * when the program reads a file or takes clicks, the line and the kind of crash are still told. The
 * text is safe to print, and belongs to the caller. */
char *explain_crash(const Crash *crash);
