/* What decisions do to a figure: a question's mark, a penalty or the total.
 *
 * Each is a step, which starts from the figure that its marker saw and stops at 0 and at the
 * maximum. A step names those that it comes after. Where it names none, as a row of overrides.csv
 * does not, a figure is set before it is adjusted, and a student's own setting beats everyone's. */
#pragma once

#include "model/result.h"

typedef struct {
    Target target;
    const char *question; /* NULL unless it is a mark. */
    const char *member;   /* The id of the one of a group whose figure it is, or NULL. */
    double most;
    bool is_exempt; /* From what is decided for everyone. */
} Figure;

/* A new list of the result's applied Decisions that count, in order. Only the first can set it. */
GPtrArray *steps_on(const ExamResult *result, Figure figure);

/* That one, or NULL. */
const Decision *setting_among(const GPtrArray *steps);

/* Returns the figure, and adds a line to `receipt` for each step. A penalty counts negatively. */
double take_steps(const GPtrArray *steps, Figure figure, double start, GPtrArray *receipt);
