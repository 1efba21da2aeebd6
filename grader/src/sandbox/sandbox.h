/* The sandbox runs the programs that handle student input: the compiler, and the host, in which
 * student code runs. Each start makes this chain of processes:
 *
 *   grader --fork--> keeper --fork--> limits, an unprivileged user --+--> bubblewrap --> program
 *                                                                    +--> Landlock ----> program
 *
 * The keeper (process.h) kills the rest when the grader asks, or dies. Bubblewrap is used where it
 * starts, which takes user namespaces, and the kernel's Landlock elsewhere (walls.h). In both, the
 * program reads the system's files and the tools on PATH (view.h), and has two folders of its own:
 * the box, where it starts and finds the submission, and an empty workspace, its TMPDIR. A filter
 * on system calls keeps it from the network and from other processes.
 *
 * A program that fails is an ordinary result. A GError means that the grader could not do its job,
 * as when a restriction does not load: no program ever runs with fewer than it was promised. */
#pragma once

#include "sandbox/process.h"

typedef struct Sandbox Sandbox;

/* A sandbox that is not `enabled` applies the limits alone. `secrets` are paths that stay out of
 * sight even if they lie among the system's files. Fails, with the causes and their fixes, if
 * neither bubblewrap nor Landlock works here, or if the compiler does not work inside. */
Sandbox *sandbox_new(bool enabled, const char *const *secrets, GError **error);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

bool sandbox_is_enabled(const Sandbox *sandbox);

/* For the user: "bubblewrap", "Landlock" or "none". It outlives the sandbox. */
const char *sandbox_name(const Sandbox *sandbox);

/* The program to run in the sandbox for `valgrind`, which may be a link or a script. */
const char *sandbox_valgrind(const Sandbox *sandbox, const char *valgrind);

/* Creates a box. Its parent must let others through. */
bool sandbox_make_box(const char *path, GError **error);

/* Runs a compiler or linker to its end, in the C locale, with write access to the box. Only its
 * processor time may decide a mark, so running out of wall time is an error. */
bool sandbox_run_tool(const Sandbox *sandbox, const char *box, const char *const *argv,
                      ToolResult *result, GError **error);

/* Starts a program that may read the box, and start no other. Of `launch` it takes the command, the
 * output and the descriptors. Returns an id for process_stop, or -1. */
GPid sandbox_start_server(const Sandbox *sandbox, const char *box, Launch launch, GError **error);

/* The same for the host, which is trusted to start processes and to restrict them. If its tests may
 * start some too, see warden.h. */
GPid sandbox_start_host(const Sandbox *sandbox, const char *box, Launch launch, bool has_processes,
                        GError **error);

/* Starts a tool that stays, for shell.h. Each of its processes has a tool's limits. */
GPid sandbox_start_tool(const Sandbox *sandbox, const char *box, Launch launch, GError **error);

enum { TOOL_WALL_SECONDS = 300 };
