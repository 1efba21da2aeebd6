/* Builds one of an exam's programs whole, as written but for Windows habits: nothing is mended and
 * nothing stands in. */
#pragma once

#include "model/submission.h"
#include "sandbox/sandbox.h"

typedef struct {
    const Submission *submission;
    const Program *program;
    const char *const *flags; /* For the compiler, besides the subject's. */
    const Sandbox *sandbox;   /* NULL for code that is trusted. */
    bool scripted;            /* For a script and no display: see templates/student/scripted.c. */
    bool is_own;              /* It is a student's, who is told what to do about an error. */
    const char *extra_source; /* The path of one more file, for code that is trusted; or NULL. */
} Recipe;

/* The name of the program in its box. */
#define BUILT_PROGRAM "program.exe"

/* Creates `box` and builds there. Warnings go to stderr; errors go into `error`. */
bool build_program(Recipe recipe, const char *box, GError **error);

/* Builds in <folder>/box, and copies the program to `output`. */
bool install_program(Recipe recipe, const char *folder, const char *output, GError **error);

/* The copy is executable, whatever became of the original's permissions. */
bool copy_program(const char *from, const char *to, GError **error);

/* Whether the program draws and takes clicks: its given code has a stand-in that records. */
bool is_graphical(const Exam *exam, const Program *program);

/* Every file of reference/<exam>/, helpers included. */
Submission *read_reference(const Exam *exam);

bool defines_main(const char *text);
