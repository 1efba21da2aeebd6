#include "constants.h"

#define IS_CONSTANT_INTEGER(value)                                                                 \
    (__builtin_constant_p(value) && __builtin_classify_type(value) == 1)

_Static_assert(IS_CONSTANT_INTEGER(n) && IS_CONSTANT_INTEGER(border) && IS_CONSTANT_INTEGER(z),
               "n, border and z must be whole numbers defined by enum or #define");
_Static_assert(n == 8, "n must be 8");
_Static_assert(border == 20, "border must be 20");
_Static_assert(z == 100, "z must be 100");
