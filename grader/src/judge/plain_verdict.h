/* Decides a test of a plain suite, from what its processes did and what the reference does. */
#pragma once

#include "model/plain_test.h"

/* Both are the whole of the current take. The first runs the test as it is written, once for each
 * parameter. The second runs it with each allocation failing in turn. */
void decide_plain_test(const PlainTest *test);
void decide_failing_malloc(const PlainTest *test);
