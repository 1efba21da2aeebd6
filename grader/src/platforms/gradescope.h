/* The results.json of a Gradescope autograder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* From when students see a part. The staff see all. */
typedef enum { SHOWN_AT_ONCE, SHOWN_ONCE_PUBLISHED, SHOWN_NEVER } Showing;

/* One box of the page, which Gradescope calls a test. */
typedef struct {
    char *name;
    char *number; /* Its place on the page. */
    char *output;
    Showing showing;
    bool has_passed;
    bool has_score;
    double score;
    double max_score;
} Panel;

typedef struct {
    bool is_marked; /* If not, there is no score, and Gradescope says that the autograder failed. */
    double score;
    char *output;
    GPtrArray *panels; /* Panel */
} Autograded;

Autograded *autograded_new(const char *output);
void autograded_free(Autograded *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Autograded, autograded_free)

/* Appends a panel without a score, with copies of the texts. */
Panel *autograded_add(Autograded *results, const char *name, const char *output, Showing showing,
                      bool has_passed);

/* The caller frees it. */
char *autograded_to_json(const Autograded *results);
