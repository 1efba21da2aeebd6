/* What the grader's own tests share. Any failure here fails the calling test. */
#pragma once

#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "support/json_reading.h"

#include <criterion/criterion.h>

/* The program that tests of the command line run, from the project's root. */
#define EXAMINER "build/examiner-sanitized"

/* A temporary folder; declare it with g_autoptr(Scratch). */
Scratch *new_scratch(void);

void put_file(const char *folder, const char *relative, const char *text);

/* The caller frees the text. */
char *get_file(const char *folder, const char *relative);

/* Replaces the first `old` in a file, where it must occur. */
void edit_file(const char *folder, const char *relative, const char *old, const char *replacement);

typedef struct {
    int status;
    char *output; /* Both streams. */
} Run;

void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* Runs a shell command from the project's root, with $T set to the scratch folder. */
Run shell(const Scratch *scratch, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As shell, for a command that must succeed. */
void must_run(const Scratch *scratch, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes Valgrind off the PATH for the rest of a test whose subject is not memory. */
void hide_valgrind(void);

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);
