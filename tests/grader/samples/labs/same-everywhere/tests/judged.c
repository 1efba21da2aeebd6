#include "judge.h"

#include <criterion/new/assert.h>
#include <math.h>

/* The answer is 2. */
Test(judged, order) {
    const int two = int_of(call_int("judged", INT(1)));
    struct cr_mem a = {"a", 1}, b = {"b", 1};
    cr_assert(gt(int, two, 1));
    cr_assert(not(gt(int, two, 2)));
    cr_assert(ge(int, two, 2));
    cr_assert(not(gt(two, 2)));
    cr_assert(le(int, two, 2));
    cr_assert(not(ge(dbl, NAN, 0)));
    cr_assert(not(gt(str, "a", "a")));
    cr_assert(not(gt(wcs, L"a", L"a")));
    cr_assert(gt(mem, b, a));
    cr_assert(not(gt(mem, a, a)));
    int cells[] = {2, 2};
    cr_assert(not(gt(int[2], cells, cells)));
}

Test(mark, starts_afresh) {
    expect_int(call_int("mark"), 1);
    restart();
    expect_int(call_int("mark"), 2);
}

Test(mark, starts_afresh_again) {
    expect_int(call_int("mark"), 1);
    restart();
    expect_int(call_int("mark"), 2);
}
