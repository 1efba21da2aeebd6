/* The reference can answer any input, so a program's few cases are made into many. Those that it
 * runs cleanly are kept with the compiled exam. They give no points, since nothing says that they
 * lie within the statement: they are evidence for a mend, and the source of proposals.h.
 *
 * False and NULL mean the grader's own fault. */
#pragma once

#include "exam/input_shape.h"
#include "mend/rebuild.h"

/* For the reference, once its tests have run. */
bool make_further_cases(const TestContext *context, const Record *record, GError **error);

/* Gives the best run of each program its `differences`, if it passes half of its cases or more. One
 * that misuses memory might do anything, and is not tried. */
bool try_further_cases(const TestContext *context, const Record *record, GError **error);

/* ---- The reference, as the judge of an input ---- */

typedef struct {
    const TestContext *context;
    const QuestionRecord *built;
    GPtrArray *cases;   /* Case: those of the teacher's that are small enough to vary. */
    InputShape *shape;  /* NULL if there is none, or the reference cannot be covered. */
    GPtrArray *intakes; /* Names: the ways in which it takes their inputs. */
    char *folder;       /* Holds the cases that it was last asked about. */
} Oracle;

Oracle *oracle_new(const TestContext *context, const QuestionRecord *built, GError **error);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)

/* Leaves in its folder a whole case for each Input that makes sense to the reference: it reads just
 * all of it, ends soon and well, and misuses no memory, if that is checked. Each is named after
 * its place in the list. */
bool oracle_answer(const Oracle *oracle, const GPtrArray *inputs, bool checks_memory,
                   GError **error);
guint place_of_input(const char *name);

/* The Outcomes of a program on the cases in a folder, without Valgrind. */
GPtrArray *run_on_cases(const TestContext *context, const QuestionRecord *built,
                        bool with_stand_ins, const char *folder, GError **error);
