/* Visits what a folder or an archive holds, in the same way for both. Links are never followed, and
 * only regular files are opened. An error's message completes "<name> ...". */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How much may be handed in. Each limit is far above what honest work needs. */
enum {
    MEGABYTE = 1024 * 1024,

    /* For one student. */
    LIMIT_ENTRIES = 20000,
    LIMIT_NESTING = 5,
    LIMIT_HELPERS = 200,
    LIMIT_SOURCE_FILE = 2 * MEGABYTE,
    LIMIT_ALL_SOURCES = 16 * MEGABYTE,
    LIMIT_INNER_ARCHIVE = 128 * MEGABYTE,
    LIMIT_UNPACKED = 1024 * MEGABYTE,

    /* For a class that comes as one archive. */
    LIMIT_CLASS_ENTRIES = 1000000,
    LIMIT_CLASS_GIGABYTES = 64,
};

typedef enum {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,       /* Or a pipe, a socket, a device. */
    ENTRY_UNREADABLE, /* Its `fault` says why. */
} EntryType;

typedef struct {
    const char *path; /* From the start of the walk, in any encoding: see readable_name. */
    EntryType type;
    gint64 size;           /* As declared, or -1 if the archive does not say. */
    GError *fault;         /* Set once reading it has failed. */
    bool unpacking_failed; /* The fault is that of the archive around it. */

    const char *disk_path;   /* NULL in an archive. */
    struct archive *archive; /* NULL on disk. */
    gint64 size_read;
    bool encrypted;
    bool broke_reader;
} Entry;

/* WALK_SKIP spares what lies in a folder on disk; WALK_STOP ends the walk of an archive. */
typedef enum { WALK_ON, WALK_SKIP, WALK_STOP } WalkStep;

typedef WalkStep (*Visitor)(Entry *entry, void *data);

/* Visits all that lies in a folder. A file is visited itself, unless it is an archive to `unpack`.
 * `path` alone may be a link. */
bool walk_path(const char *path, bool unpack, Visitor visit, void *data, GError **error);

/* Visits all that lies in an entry that is an archive. A failure is the entry's fault. */
bool walk_archive(Entry *entry, Visitor visit, void *data);

/* A file's content, or NULL after a fault. Reading stops once it is longer than `limit`. */
GBytes *entry_read(Entry *entry, gsize limit);

/* What remains of a file whose size is not declared, or some size above `limit`; else 0. */
gint64 entry_measure(Entry *entry, gint64 limit);
