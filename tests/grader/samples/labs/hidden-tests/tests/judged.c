#include "judge.h"

Test(judged, near, .description = "fetches 7") {
    expect_int(call_int("fetch", INT(7)), 7);
}

Test(judged, far, .description = "fetches 4321") {
    hint("Think of 4321.");
    expect_int(call_int("fetch", INT(4321)), 4321);
}
