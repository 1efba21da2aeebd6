/* Files and folders. Returned strings and lists belong to the caller. */
#pragma once

#include "base/encoding.h"

#include <stdbool.h>

#define join_path(...) g_build_filename(__VA_ARGS__, NULL)

bool is_file(const char *path);
bool is_folder(const char *path);

/* Whether a name ends in .c or .h. */
bool has_c_suffix(const char *name);

/* The absolute path with its links followed, as far as it exists. */
char *real_path(const char *path);

/* Whether `path` is `folder` or lies below it, once links are followed. Neither need exist. */
bool is_inside(const char *path, const char *folder);

/* Creates the folder and its parents. */
bool make_folder(const char *path, GError **error);

/* The names in a folder, sorted bytewise; empty if it cannot be read. */
GStrv list_folder(const char *path);

/* Replaces a file atomically, creating its folder. `size` is -1 for a string. A file that already
 * has this content is left alone. */
bool write_file(const char *path, const void *content, gssize size, GError **error);

/* Writes a text with its checksum as a last line, which is far quicker to verify than JSON is to
 * parse; and reads it back, or returns NULL if the file is missing or is not as it was written. */
bool write_checked(const char *path, const char *text, GError **error);
char *read_checked(const char *path);

/* Copies a file with its permissions, or a folder with all it holds. */
bool copy_tree(const char *from, const char *to, GError **error);

/* Removes a file or a folder with all it holds. Links are not followed. */
void remove_tree(const char *path);

/* Adds the names and contents of a file or folder to a checksum. A missing path adds nothing. */
void checksum_tree(GChecksum *checksum, const char *path);

/* ---- The project's own files ---- */

/* A path in the grader's home: the checkout, handout or installed tree whose `build` folder holds
 * the running program. The caller frees the result. */
char *home_path(const char *relative);
