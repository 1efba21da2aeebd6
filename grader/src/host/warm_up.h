#pragma once

/* Goes through the motions of a case with no student code. Valgrind translates code when it first
 * runs, which is most of what a small case costs, and each fork inherits the translations. This
 * saves from a quarter to two fifths of the time that a right answer takes to mark. */
void warm_up_case(void);
