/* A result, rearranged for the template student.html. */
#pragma once

#include "base/json.h"

json_t *student_view(const json_t *result);

/* "full", "part", "none" or "todo": the style sheet's name for a question's colour. */
const char *question_tone(const json_t *question);

/* A source text as a new list of {text}, one for each line. A very long text is cut, with a last
 * line that says so. */
json_t *listing_view(const char *text);
