/* The one path from a store and its decisions to all that is written of a class. `grade` and the
 * desk both take it, and read everything from the disk: so it does the same after a kill as before
 * one. The caller holds the lock of the results. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool follows_run; /* Otherwise only decisions have changed, and perhaps not even those. */
    bool similar, excel_fr;
    GString *summary;   /* Receives a few lines on each class. */
    GPtrArray *notices; /* Message. After a run: the policies, and what is not applied. Otherwise:
                           the files that were set aside, or found shorter than before. */
    int errors;         /* Is set to how many handed in and have no mark. */
} Publication;

bool publish_classes(const char *results_folder, const char *const *exams, Publication *publication,
                     GError **error);
