#pragma once

/* Step 1. n is the number of cases on a side of the board, border the margin around the board in
 * pixels, and z the side of a case in pixels.
 * TODO: give them the values in the subject. */
enum { n = 1, border = 0, z = 1 };
