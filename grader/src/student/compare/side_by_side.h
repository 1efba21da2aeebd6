/* Runs a program and the model solution's with the same seed and script, and tells where they part.
 */
#pragma once

#include "base/list.h"
#include "student/selection.h"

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
