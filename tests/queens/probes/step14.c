#include "machine.h"

_Static_assert(_Generic(&((tab *)0)->v, int (*)[]
                        : sizeof((tab *)0)->v == n * sizeof(int), default : 1),
               "v must have n cells: the number between its brackets is how many it has");
_Static_assert(_Generic(&((tab *)0)->v, int (*)[n] : 1, default : 0),
               "v must be an array of n int");

/* Lets the suites fill a tab that has other members too. */
const int layout_of_tab[] = {sizeof(tab), __builtin_offsetof(tab, v)};
