/* One exam's class, as its folder of results tells it, without the submissions or the exam. */
#pragma once

#include "model/ledger.h"
#include "model/result.h"

typedef struct {
    char *results_folder;
    char *folder;        /* The exam's, inside that. */
    char *stamp;         /* Of the run of `grade` that it was read from. */
    Exam *exam;          /* Made again from the results. */
    bool knows_hidden;   /* exam.ini was found, and told it which tests are hidden. */
    GTree *works;        /* From each student's name to the fingerprint of their files. */
    GPtrArray *outlines; /* Result, by name, without outcomes, findings or the text of sources. */
    bool *is_current; /* For each: whether it shows the decisions. So a change costs the same in any
                         class. */
} StoredClass;

/* It fails rather than leave a student out. */
StoredClass *stored_class_read(const char *results_folder, const char *exam, GError **error);
void stored_class_free(StoredClass *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredClass, stored_class_free)

/* A student's place among the outlines, or -1. */
int stored_class_find(const StoredClass *class, const char *student);

/* With the ledger's decisions applied: an outline, and a whole result for the caller to free. */
const ExamResult *stored_class_outline(const StoredClass *class, guint student,
                                       const Ledger *ledger);
ExamResult *stored_class_result(const StoredClass *class, const char *student, const Ledger *ledger,
                                GError **error);

/* Whether some feedback takes every test for hidden, since nothing tells which are. */
bool stored_class_hides_all(const StoredClass *class);
