/* How far apart two words are, for guessing what a mistyped one was meant to be. */
#pragma once

/* How many letters must be added, dropped, changed or swapped with the next. */
int edit_distance(const char *a, const char *b);
