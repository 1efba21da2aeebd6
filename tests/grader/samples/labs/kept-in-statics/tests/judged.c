#include "judge.h"

Test(tick, counts) {
    expect_int(call_int("tick"), 1);
    expect_int(call_int("tick"), 2);
}
