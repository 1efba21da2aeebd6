/* Visits what a folder or an archive holds, in the same way for both. Links are never followed, and
 * only regular files are opened. An error's message completes "<name> ...". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,       /* Or a pipe, a socket, a device. */
    ENTRY_UNREADABLE, /* Its permissions keep the grader out. */
} EntryType;

typedef struct {
    const char *path; /* From the start of the walk, as clean_path gives it. */
    EntryType type;
    gint64 size; /* As declared, or -1 if the archive does not say. */

    const char *disk_path;   /* NULL in an archive. */
    struct archive *archive; /* NULL on disk. */
    bool encrypted;
    bool read_failed;
} Entry;

/* WALK_SKIP spares a folder on disk; an archive still shows what lies in it. */
typedef enum { WALK_ON, WALK_SKIP, WALK_STOP } WalkStep;

typedef WalkStep (*Visitor)(Entry *entry, void *data);

/* Visits all that lies in a folder, or else the file itself. `path` alone may be a link. */
bool walk_path(const char *path, Visitor visit, void *data, GError **error);

/* Visits all that lies in a file that is an archive. */
bool walk_archive(Entry *entry, Visitor visit, void *data, GError **error);

/* A file's content. Reading stops once it is longer than `limit`. */
GBytes *entry_read(Entry *entry, gsize limit, GError **error);

/* A file's size if it must be unpacked to know it, or some size above `limit`. */
gint64 entry_measure(Entry *entry, gint64 limit);
