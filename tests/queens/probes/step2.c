#include "board.h"

_Static_assert(_Generic(&((Board *)0)->cases, Color (*)[n][n] : 1, default : 0),
               "cases must be an n by n array of Color");

/* Lets the suites fill a Board that has other members too. */
const int layout_of_Board[] = {sizeof(Board), __builtin_offsetof(Board, cases)};
