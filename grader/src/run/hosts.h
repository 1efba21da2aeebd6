/* The two hosts of one submission: one under Valgrind, and a native one for heavy tests. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
    const Sandbox *sandbox;
    const char *folder;   /* Receives the sockets and Valgrind's report. */
    const char *box;      /* Receives the host and the given code. */
    const char *compiled; /* The folder of the compiled exam, which has that code. */
    const char *valgrind; /* The program, or NULL to start only the native host. */
    bool has_processes;
} HostSetup;

typedef struct Hosts Hosts;

/* Fails, with the cause, if this Valgrind cannot start in the sandbox. NULL passes. */
bool hosts_try_valgrind(const Sandbox *sandbox, const char *valgrind, GError **error);

/* Returns at once: a connection waits until its host is ready. */
Hosts *hosts_start(HostSetup setup, GError **error);
void hosts_stop(Hosts *hosts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hosts, hosts_stop)

/* Whether Valgrind has finished starting, so that a test would not wait. */
bool hosts_are_ready(const Hosts *hosts);

/* What they have printed, to explain a fault. The caller frees it. */
char *hosts_log(const Hosts *hosts);
