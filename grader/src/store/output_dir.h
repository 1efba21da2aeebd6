/* A folder of results, in which nothing of the teacher's is lost. Its file .written lists what we
 * wrote there, with checksums. Only a file that is still as listed is ever replaced or removed; any
 * other that is in the way is moved to a new folder under set-aside/.
 *
 * Names are paths from the folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SET_ASIDE "set-aside"
#define WRITTEN_LIST ".written"

typedef struct {
    char *folder;
    GTree *earlier; /* From each name that the last run wrote to the checksums that it may have. */
    GTree *current; /* Likewise, for this run. */
    bool is_listed; /* It has a .written, which results of version 1.0 do not. */
    char *aside;    /* Where this run moves files; NULL until it has moved one. */
    GPtrArray *moved; /* Those that were in the way. */
} OutputDir;

/* Declares `node` and runs the body for each file of `earlier` or `current`. */
#define FOR_EACH_FILE(node, tree)                                                                  \
    for (GTreeNode * (node) = g_tree_node_first(tree); (node); (node) = g_tree_node_next(node))

OutputDir *output_dir_open(const char *folder);
void output_dir_free(OutputDir *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputDir, output_dir_free)

bool output_dir_put(OutputDir *output, const char *name, const void *content, gsize size,
                    GError **error);

/* For a folder without a list: says that the last run wrote this file, if it is there. Nobody knows
 * with what, so it is set aside rather than replaced. It is kept. */
void output_dir_adopt(OutputDir *output, const char *name);

/* Leaves the last run's file in place, although this run does not write it. */
void output_dir_keep(OutputDir *output, const char *name);

/* Whether a file is known to differ from what the last run wrote. */
bool output_dir_was_edited(const OutputDir *output, const char *name);

/* Whether this run put other content there than the last. */
bool output_dir_has_changed(const OutputDir *output, const char *name);

/* Moves one file aside, if it is there; or all that the last run wrote. */
bool output_dir_set_aside(OutputDir *output, const char *name, GError **error);
bool output_dir_set_all_aside(OutputDir *output, GError **error);

/* Clears away what the last run wrote and this one did not, writes .written, and appends to
 * `summary` what was in the way. */
bool output_dir_close(OutputDir *output, GString *summary, GError **error);
