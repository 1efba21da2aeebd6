/* Child processes that get only what they are given, and that never outlive the grader. */
#pragma once

#include "sandbox/warden.h"
#include <glib.h>
#include <stdbool.h>

enum { FIRST_LAUNCH_FD = 3, MAX_LAUNCH_FDS = 8 };

typedef struct {
    const char *const *argv;
    const char *const *environment; /* NULL inherits the grader's. */
    const char *folder;             /* NULL inherits the grader's. */
    int output;                     /* Receives both streams; 0 discards them. */
    const int *fds;                 /* These become descriptors 3, 4 and so on. */
    int fd_count;
    void (*prepare)(void); /* Runs in the child, just before the program. May be NULL. */
    Warding warding;
} Launch;

/* Starts a program with no input, under a keeper: a process that ends as the program does, and
 * takes with it all that the program started. Returns the keeper's id, or -1. */
GPid process_start(const Launch *launch, GError **error);

/* For `prepare`: unless `done`, process_start fails with "cannot <action>" and errno's text. */
void process_require(bool done, const char *action);

/* Kills a program and all that it started, and returns its wait status. */
int process_stop(GPid pid);

typedef struct {
    char *output; /* Both streams, cut at a megabyte. */
    bool succeeded;
    bool exhausted; /* It ran out of time or was killed at a limit. */
    bool timed_out; /* It was the wall time, which may say more of the machine than of it. */
} ToolResult;

void tool_result_clear(ToolResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ToolResult, tool_result_clear)

/* Runs a process to its end, or for `seconds` of wall time, and collects its output. A process that
 * fails is an ordinary result; false means that it could not be started. */
bool process_run(Launch launch, int seconds, ToolResult *result, GError **error);

/* Appends a NULL-terminated list of words to a command line. */
#define add_words(builder, ...) g_strv_builder_add_many(builder, __VA_ARGS__, NULL)

/* Reads to the end, or to that of a line. Returns false if the time ran out first. */
bool collect_output(int fd, int seconds, bool only_a_line, GString *output);
