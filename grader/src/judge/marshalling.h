/* Holds each call of a suite against the types that the reference declares. What the wire can carry
 * exactly is carried, and the rest is the suite's fault. */
#pragma once

#include "judge/judge.h"

/* Ends the test if the call cannot carry the types. Returns how the host is to take the result. */
ReturnType check_types(const Result *call);

/* Brings the result that came to the type that the call asked for. */
void fit_result(Result *call);
