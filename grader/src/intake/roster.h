/* Who is in a download, and which of its entries are whose. */
#pragma once

#include "intake/bundle.h"
#include "intake/outline.h"

typedef struct {
    char *name;
    char *entry;       /* The path of the student's first entry in the download. */
    char *participant; /* These two as in Submission. */
    char *platform_prefix;
    FileKind loose_kind; /* The kind of the file, for a student who is a single file. */
    Bundle *bundle;
} Student;

typedef struct {
    const Catalog *catalog;
    GPtrArray *students;     /* Student */
    GHashTable *claims;      /* Whose each entry is, by its path. */
    GHashTable *by_platform; /* Student by name and participant. */
} Roster;

Roster *roster_new(const Catalog *catalog);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* Adds the students of a class. Returns false, and adds none, if `root` is one student's work. */
bool roster_add_class(Roster *roster, const Node *root, bool is_archive);

/* Adds a student to whom every entry belongs, named after a file or a folder. */
void roster_add_single(Roster *roster, const char *name, bool is_folder);

/* A Visitor that puts each entry in its student's bundle. */
WalkStep roster_deliver(Entry *entry, void *data);
