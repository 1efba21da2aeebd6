/* A folder of results, in which nothing of the teacher's is lost. Its file .written lists what we
 * wrote there, with checksums. Only a file that is still as listed is ever replaced or removed; any
 * other that is in the way is moved to a new folder under set-aside/.
 *
 * Names are paths from the folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SET_ASIDE "set-aside"
#define SHELF_LIST ".written"

typedef struct {
    char *folder;
    GTree *earlier; /* From each name that the last run wrote to the checksums that it may have. */
    GTree *current; /* Likewise, for this run. */
    bool is_listed; /* It has a .written, which results of version 1.0 do not. */
    guint unlisted; /* How many files were moved only because no list could vouch for them. */
    char *aside;    /* Where this run moves files; NULL until it has moved one. */
    GPtrArray *moved; /* Those that were in the way. */
} Shelf;

/* Declares `node` and runs the body for each file of `earlier` or `current`. */
#define FOR_EACH_FILE(node, tree)                                                                  \
    for (GTreeNode * (node) = g_tree_node_first(tree); (node); (node) = g_tree_node_next(node))

Shelf *shelf_open(const char *folder);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

bool shelf_put(Shelf *shelf, const char *name, const void *content, gsize size, GError **error);

/* For a folder without a list: says that the last run wrote this file, with this content. If that
 * is NULL, nobody knows, so that the file is set aside rather than replaced. */
void shelf_adopt(Shelf *shelf, const char *name, const char *content);

/* Leaves the last run's file in place, although this run does not write it. */
void shelf_keep(Shelf *shelf, const char *name);

/* Whether this run put other content there than the last. */
bool shelf_has_changed(const Shelf *shelf, const char *name);

/* Moves one file aside, if it is there; or all that the last run wrote. */
bool shelf_set_aside(Shelf *shelf, const char *name, GError **error);
bool shelf_set_all_aside(Shelf *shelf, GError **error);

/* Clears away what the last run wrote and this one did not, writes .written, and appends to
 * `summary` what was in the way. */
bool shelf_close(Shelf *shelf, GString *summary, GError **error);
