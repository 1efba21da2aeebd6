/* What a student should work on, given their marks. Returned strings belong to the caller. */
#pragma once

#include "student/assess.h"

/* The mark that most needs work: one that does not compile, or the first that was tried and falls
 * short, or else the first that is not started, with code quality and then the bonus last. NULL if
 * none is left. */
const Mark *most_urgent(const Assessment *assessment);

/* Its question, or the one that this waits for; or NULL. */
const Question *next_question(const Assessment *assessment);

/* A handout has no stand-ins, so there a question waits for the earlier ones that it uses. Returns
 * the sentence that says so, or NULL if it waits for none. */
char *explain_wait(const Assessment *assessment, const Mark *mark);
