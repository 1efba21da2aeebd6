/* The two ways to hold a program to a view, and the filter on system calls that both add. */
#pragma once

#include "sandbox/view.h"

#include <sys/types.h>

typedef enum {
    ROLE_TOOL,    /* A compiler: it may write in the box, and start processes. */
    ROLE_PROGRAM, /* Student code: it may do neither. */
    ROLE_HOST,    /* It may start and signal processes, each of which it restricts in turn. */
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
