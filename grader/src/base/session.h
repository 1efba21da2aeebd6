/* The processes of a session, as /proc shows them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    pid_t pid, group;
    char state; /* R, S, Z and so on. */
    int threads;
    gint64 computed; /* Microseconds, with those of the children that it has waited for. */
    gint64 bytes;    /* Resident, whoever shares them. */
} ProcessSighting;

/* A list of those, but for the caller itself. */
GPtrArray *list_session(pid_t session);

/* One process, or with `thread` above 0 one thread of it. False if it is gone. */
bool sight_process(pid_t pid, pid_t thread, ProcessSighting *sighting);

/* One of its files, for the caller to free; "" if that cannot be read. */
char *read_process_file(pid_t pid, pid_t thread, const char *name);
