/* The entries of a download as a tree, in which an archive counts as a folder, and the rule that
 * tells a class from one student's work:
 *
 * 1. It is a class if a platform named its entries, or if two of them answer the same file.
 * 2. Otherwise it is one student's work if it holds the exam's files itself, or in parts like src/.
 * 3. Otherwise it is a class. A folder that only wraps another is looked through. */
#pragma once

#include "intake/platform.h"
#include "intake/walk.h"
#include "intake/wanted.h"

/* From surely one student's work to surely a class. */
typedef enum {
    SHAPE_WORK,
    SHAPE_UNSURE,   /* It could as well be several people's, so the teacher is asked. */
    SHAPE_LIST,     /* A class by the rule, but it could be one student's folders or files. */
    SHAPE_CLASS,    /* Folders or archives that answer the same file. */
    SHAPE_PLATFORM, /* A platform's download. */
} FolderShape;

typedef struct PathNode PathNode;
struct PathNode {
    PathNode *parent;
    GPtrArray *children; /* PathNode */
    char *path;          /* As the walk gives it, from the root, whose own is empty. */
    char *name;          /* As readable_name gives it. */
    char *stem;          /* The name without a file's ending. */
    EntryType type;
    FileKind kind;
    PlatformName *platform; /* Or NULL. */
    const KnownFile *known; /* The exam's file whose name it has, or NULL. */

    GPtrArray *held;     /* KnownFile: each that this is, or that lies below it. */
    GPtrArray *answered; /* Those of them that are edited. */
    bool has_work;       /* It holds any of them, or could. */
    bool is_opaque;      /* We did not see inside: it could hold any of them. */
    bool is_answer;      /* A C file, for an exam whose one file may have any name. */

    /* What the rule makes of a folder. */
    FolderShape shape;
    const PathNode *wrapped; /* The only folder in it, if nothing but papers lies beside that. */
    int parts;               /* How many entries are parts of one student's work. */
    int candidates;          /* How many could be a student. */
    int strangers;           /* How many of those hold work and are no part. */
    bool hides_class;        /* It is a class, or has one somewhere below. */
};

/* A node with no parent, named after the last name in `path`. */
PathNode *root_new(const char *path, const Wanted *wanted);
void node_free(PathNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PathNode, node_free)

/* Lists the folder or archive at `path` under `root`, and applies the rule to all of it. */
bool list_download(PathNode *root, const char *path, const Wanted *wanted, GError **error);

/* Whether a download is a class, if only of one. */
bool is_class(const PathNode *root);

/* Whether a folder, or the one that it wraps, has entries that could be different people's. */
bool has_several_entries(const PathNode *folder);

/* Whether an entry, among others, is a class of its own: a section, a second download. */
bool is_inner_class(const PathNode *entry, const Wanted *wanted);

/* Whether an entry is something that a teacher keeps beside the submissions. */
bool is_stray(const PathNode *entry);

/* Whether an entry is a file of the exam or a header, which cannot be a student by itself. */
bool is_loose_part(const PathNode *entry);
