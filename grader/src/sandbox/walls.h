/* What holds a sandboxed program in. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* ---- The view ----
 *
 * What a sandboxed program may read: the system's programs, libraries and headers, and the compiler
 * and the Valgrind that are on PATH, less the secrets. Both sandboxes enforce this one view. Of the
 * shown and hidden paths that hold a file, the longest decides. */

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

/* ---- The loader ---- */

#define DEBUG_FOLDER "/usr/lib/debug"

/* The file that holds the dynamic loader's debug symbols, or NULL. The caller frees the result. */
char *loader_debug_file(void);

/* ---- The walls ----
 *
 * The two ways to hold a program to a view, and the filter on system calls that both add. */

typedef enum {
    ROLE_TOOL,        /* A compiler: it may write in the box, and start processes. */
    ROLE_PROGRAM,     /* Student code: it may do neither. */
    ROLE_HOST,        /* It may start and signal processes, each of which it restricts in turn. */
    ROLE_WARDED_HOST, /* Its tests may too, and have groups of processes and named pipes. */
} Role;

/* Where bubblewrap puts the box and the workspace. */
#define MOUNTED_BOX "/box"
#define MOUNTED_WORKSPACE "/tmp"

/* Appends bubblewrap's options. Before version 0.7 it cannot limit the size of the workspace. */
void bubblewrap_options(GStrvBuilder *words, const FileView *view, Role role, const char *box,
                        bool limits_size);

/* Holds this process to the view, its box and its workspace. False leaves the cause in errno. */
bool landlock_enter(const FileView *view, Role role, const char *box, const char *workspace);

/* A descriptor that holds the compiled filter, for bubblewrap; or -1, with the cause in errno. */
int filter_export(Role role);

/* Applies the filter to this process, which may then signal itself alone unless it is the host. */
bool filter_enter(Role role);
