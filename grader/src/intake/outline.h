/* The upper levels of a download, by name alone, and what they look like: a class or one student.
 */
#pragma once

#include "intake/known.h"
#include "intake/walk.h"

typedef struct Node {
    char *name;
    EntryType type;
    GTree *children;  /* Node by name; NULL for a file. */
    GPtrArray *holds; /* KnownFile: each expected file that this is, or that lies below it. */
} Node;

Node *outline_new(const char *name);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

WalkStep outline_add(Node *root, const Entry *entry, const Catalog *catalog);

/* The children that could be students, sorted by name. The caller frees the list. */
GPtrArray *node_entries(const Node *node);

FileKind node_kind(const Node *node);

/* Whether a folder has entries that Moodle or Canvas named. */
bool is_platform_download(const Node *node);

/* Whether a folder is laid out as the work of one student. */
bool is_one_students_work(const Node *node, const Catalog *catalog);

/* How many of a folder's entries look like the whole work of a student. */
int count_students(const Node *node, const Catalog *catalog);

/* Whether a name is one that anybody might give to a project or a part of it. */
bool is_part_name(const char *name, const Catalog *catalog);
