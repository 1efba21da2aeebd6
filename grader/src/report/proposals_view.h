/* A proposed case is one item for the whole class, though each result that it exposes has it. */
#pragma once

#include "base/template.h"
#include "model/result.h"

/* Counts a result's open proposals in the list `proposals`, for proposal.html. `student` is the
 * name to show, and `link` leads to their work. */
void tally_proposals(Content *page, const ExamResult *result, const char *student,
                     const char *link);

/* A few lines on each of that list, for the terminal. */
void summarise_proposals(Content *page, const char *results_folder, GString *summary);
