/* What the steps after step 4 need to know about it. */
#pragma once

#include <stdbool.h>

/* Whether the student's drawCase takes x from the row and y from the column. Step 4 pays for that,
 * so the later steps that keep to the same convention do not. */
bool drawing_swaps_axes(void);
