/* Runs a program that handles student input: the compiler, or the host.
 *
 *   grader --fork--> limits, an unprivileged user --exec--> bwrap --> init --> program
 *
 * The program sees the system's programs, libraries and headers, an empty /tmp of its own, and one
 * folder, the box, which is its working directory. It has no network, gets only the descriptors
 * that are named here, and dies with the process that started it. A program that fails is an
 * ordinary result; a GError means that the grader itself could not do its job. */
#pragma once

#include "sandbox/process.h"

typedef struct Sandbox Sandbox;

/* A sandbox that is not `enabled` applies the limits alone. `secrets` are paths that stay out of
 * sight even if they lie among the system's files. Fails, with the cause and the fix, if
 * bubblewrap cannot start here. */
Sandbox *sandbox_new(bool enabled, const char *const *secrets, GError **error);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

bool sandbox_is_enabled(const Sandbox *sandbox);

/* For the user: "bubblewrap", or "none". It outlives the sandbox. */
const char *sandbox_name(const Sandbox *sandbox);

/* Creates a box, which the sandbox's user may write to. Its parent must let others through. */
bool sandbox_make_box(const char *path, GError **error);

/* Runs a compiler or linker to its end, in the C locale, with write access to the box. */
bool sandbox_run_tool(const Sandbox *sandbox, const char *box, const char *const *argv,
                      ToolResult *result, GError **error);

/* Starts a server with read-only access to the box. Of `launch` it takes the command, the output
 * and the descriptors. Returns an id for process_stop, or -1. */
GPid sandbox_start_server(const Sandbox *sandbox, const char *box, Launch launch, GError **error);
