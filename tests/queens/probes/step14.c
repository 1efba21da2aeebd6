#include "machine.h"

_Static_assert(_Generic(&((tab *)0)->v, int (*)[n] : 1, default : 0),
               "v must be an array of n int");

/* Lets the suites fill a tab that has other members too. */
const int layout_of_tab[] = {sizeof(tab), __builtin_offsetof(tab, v)};
