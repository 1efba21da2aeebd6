/* The one store of a marked class, DIR/<exam>/.store/. Every sheet, page and screen is derived from
 * it and from the decisions, and none of those is ever read back.
 *
 *   class.json         the rubric as it was, and who is in the class
 *   work/<digest>.json one submission, with what the tests gave it
 *
 * A run adds to work/ and then replaces class.json, so one that is cut short leaves the earlier
 * class whole. Only a run that holds the lock of the results writes here. given.h has the rest. */
#pragma once

#include "model/ledger.h"
#include "model/result.h"

#define STORE_FOLDER ".store"

typedef struct {
    char *name;      /* Of their row. Decisions go by it, so it never changes. */
    char *handed_as; /* What the last download called them. */
    char *participant, *platform_prefix;
    HandIn *hand_in;
    char *work;     /* The fingerprint of their files. */
    GStrv replaced; /* Those of their earlier files, whose place was taken through --add. */
    char *entry;    /* The digest of their file in work/; NULL until there is one. */
    int alias;      /* Their number while names are hidden, from 1. */
    guint place;    /* In the class's list. */
} StoredStudent;

typedef struct {
    char *results_folder;
    char *folder;        /* The exam's, inside that. */
    Exam *exam;          /* What a result needs of the rubric. NULL if no class was ever marked. */
    bool knows_hidden;   /* That tells which tests are hidden, where an old result does not. */
    GPtrArray *students; /* StoredStudent, by name. */
    GTree *people;       /* From each of their names, and each member's id, to the StoredStudent. */
    char *digest;        /* Of class.json; NULL if the class is not saved. */
} StoredClass;

/* With no student yet. */
StoredClass *stored_class_new(const char *results_folder, const char *exam);
void stored_class_free(StoredClass *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredClass, stored_class_free)

/* ---- Reading ---- */

/* The path of class.json, for the caller to free. */
char *stored_class_path(const char *exam_folder);

StoredClass *stored_class_read(const char *results_folder, const char *exam, GError **error);

/* By a row's name or a member's id; or NULL. */
const StoredStudent *stored_class_find(const StoredClass *class, const char *name);

/* With the ledger's decisions applied, for the caller to free. `ledger` may be NULL. */
ExamResult *stored_class_result(const StoredClass *class, const StoredStudent *student,
                                const Ledger *ledger, GError **error);

/* ---- Writing, in this order ---- */

void stored_class_copy_rubric(StoredClass *class, const Exam *exam);

/* Adds a student, with copies of all that is given. */
StoredStudent *stored_class_enter(StoredClass *class, const StoredStudent *student);

/* Puts the students in order, names the members of groups, and numbers all those whom `earlier`
 * did not. That may be NULL. */
void stored_class_close_list(StoredClass *class, const StoredClass *earlier);

bool stored_class_put(const StoredClass *class, StoredStudent *student, const ExamResult *result,
                      GError **error);
bool stored_class_save(StoredClass *class, GError **error);
