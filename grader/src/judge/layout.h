/* White space that is a part of the answer, whatever the comparison forgives: that of a picture
 * (drawing.h), and that of a text whose task is its spacing. */
#pragma once

#include "judge/difference.h"

/* Whether the task is to change the spacing of a text: then a copy of the input passes every case
 * without being the answer. The two lists have a text for each of the teacher's cases. */
Spaces spaces_of_task(const char *const *typed, const char *const *expected, Standard standard);

/* Whether it has the expected characters, and white space that counts puts them in other places. */
bool loses_layout(const char *printed, const char *expected, Standard standard);

/* Without the empty lines at either end, nor the blanks that end a line. If all spaces count, only
 * the last line break goes. The caller frees it. */
char *tidy_lines(const char *text, Spaces spaces);
