/* The reference, as the judge of an input. False and NULL mean the grader's own fault. */
#pragma once

#include "exam/input_shape.h"
#include "mend/rebuild.h"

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

/* The same with no check of memory, and no answers in the folder. Returns the Outcomes. */
GPtrArray *screen_inputs(const Oracle *oracle, const GPtrArray *inputs, GError **error);

/* The Outcomes of a program on the cases in a folder, without Valgrind. */
GPtrArray *run_on_cases(const TestContext *context, const QuestionRecord *built,
                        bool with_stand_ins, const char *folder, GError **error);
