/* Outputs that are pictures, in which white space is a part of the answer. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether bars may be drawn with it: a star, a hash, a block or another such symbol. */
bool is_bar_mark(gunichar mark);

/* Whether two texts have the same characters on the same rows, and those that stand one above the
 * other in one do so in the other. One may be shifted, or spread out. */
bool is_same_picture(const char *one, const char *other);

/* Whether it has rows of marks or labelled bars, or is a triangle of numbers or letters. */
bool is_picture(const char *text);

/* Whether a picture is expected, and its characters are printed in other places. Labels and
 * numbers may be of any width, so only their rows count, which way their left edge leans if it
 * does, and that their gaps are all kept or all closed. In any rows, a number stays on one. */
bool loses_shape(const char *printed, const char *expected);
