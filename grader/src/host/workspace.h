/* The folder in which student code works, and which it knows as /tmp. The sandbox names it in the
 * variable WORKSPACE. Bubblewrap mounts it at /tmp and limits its size; Landlock can do neither, so
 * the host does both, and the code earns the same mark in either sandbox. */
#pragma once

#include <stdbool.h>

/* Twice as much ends a test at any moment, and is all that bubblewrap's folder holds. */
#define WORKSPACE_LIMIT (64LL << 20)

/* Once, in the supervisor. Fails if the folder is out of reach. */
bool workspace_open(void);

/* Makes it the working folder. */
bool workspace_enter(void);

/* In bytes, with a page more for each entry. */
long long workspace_size(void);
void workspace_empty(void);

/* What the path of a file to open means under bubblewrap: /tmp is the workspace, and what cannot be
 * read is not there. The result lasts until the call after next. A full workspace ends the test. */
const char *workspace_path(const char *path);
