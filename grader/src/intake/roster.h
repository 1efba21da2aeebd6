/* Who is in a download, which of its entries are whose, and which are nobody's. */
#pragma once

#include "intake/bundle.h"
#include "intake/layout.h"

typedef struct {
    char *name;            /* Another student may have the same. */
    const PathNode *entry; /* The student's first entry; or the one whose prefix feedback takes. */
    guint64 attempt;       /* On Blackboard, the one that counts. */
    const char *time;      /* When that was made, or NULL. */
    bool is_late;          /* Canvas flags one of the entries. */
    bool may_be_several;
    Bundle *bundle;
    Submission *submission; /* Once it is made; not the roster's to free. */
} Submitter;

typedef struct {
    const Wanted *wanted;
    GPtrArray *students;      /* Submitter */
    GHashTable *claims;       /* Whose each entry is, by its path. */
    GHashTable *ways;         /* The paths of the folders and archives that lead to students. */
    GTree *listed[MSG_COUNT]; /* For each notice on entries, their names; or NULL. */
} Roster;

Roster *roster_new(const Wanted *wanted);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* Adds a student for each entry of `folder`, or of the class that it wraps. If it is `forced` to be
 * a class against the rule, its entries are taken as they come. */
void roster_add_class(Roster *roster, const PathNode *folder, bool forced);

/* Adds the student to whom an entry belongs, or the whole download if it is the root. */
Submitter *roster_add_student(Roster *roster, const PathNode *entry);

/* Walks the download, and puts each entry in its student's bundle. */
bool roster_gather(Roster *roster, const char *path, GError **error);

/* Notes a name for one of the notices that list entries. */
void roster_list(Roster *roster, MessageId id, const char *name);

/* Adds one notice for each cause that has entries. */
void roster_report(const Roster *roster, GPtrArray *notices);
