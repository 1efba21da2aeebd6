/* Suites of both kinds read this. Up to Criterion 2.4.1, gt(type, a, b) is "not less", and so is
 * true of equal values; and both it and ge are true of a NaN. Here they mirror lt and le. */
#ifndef EXAMINER_ORDERING
#define EXAMINER_ORDERING

#include <criterion/internal/capabilities.h>

/* It needs the one above. */
#include <criterion/internal/assert/op.h>

#undef CRI_BINOP_T_GT
#define CRI_BINOP_T_GT(Tag, Actual, Reference) CRI_BINOP_T_LT(Tag, Reference, Actual)

#undef CRI_BINOP_T_GE
#define CRI_BINOP_T_GE(Tag, Actual, Reference) CRI_BINOP_T_LE(Tag, Reference, Actual)

#endif
