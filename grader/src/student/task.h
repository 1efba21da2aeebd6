/* One piece of work that Ctrl-C may stop at any moment, leaving no process and no file. */
#pragma once

#include <glib.h>

/* `folder` is its own, for temporary files. Returns its answer, or NULL with an error. */
typedef char *Task(const void *data, const char *folder, GError **error);

/* Runs the task in a process of its own, and returns its answer for the caller to free. See
 * is_interruption. */
char *run_task(Task *task, const void *data, GError **error);
