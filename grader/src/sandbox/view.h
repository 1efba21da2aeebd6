/* What a sandboxed program may read: the system's programs, libraries and headers, and the compiler
 * and the Valgrind that are on PATH, less the secrets. Both sandboxes enforce this one view. Of the
 * shown and hidden paths that hold a file, the longest decides. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *shown;  /* Real paths. */
    GPtrArray *hidden; /* Real paths, which need not exist. */
    GPtrArray *links;  /* The symbolic links that lead to the shown ones. */
    GPtrArray *path;   /* The folders of PATH that hold the tools. */
    char *compiler;    /* gcc as PATH has it, or NULL. */
    char *valgrind;    /* Valgrind as PATH has it, or NULL. */
    char *memcheck;    /* The program that it ends up running, or NULL if it does not say. */
} FileView;

FileView *view_new(void);
void view_free(FileView *view);

void view_hide(FileView *view, const char *secret);

/* Whether a real path is in view. */
bool view_shows(const FileView *view, const char *path);
