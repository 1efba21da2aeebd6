/* What Moodle's Virtual Programming Lab reads from an evaluation's output. */
#pragma once

#include "platforms/gradescope.h"

/* The activity's lowest and highest grade. */
typedef struct {
    double least, most;
} VplScale;

/* The page's text and the panels that are shown at once and fall short, as comments; then the
 * grade, if it has a score. The caller frees it. */
char *autograded_for_vpl(const Autograded *page, double out_of, VplScale scale);
