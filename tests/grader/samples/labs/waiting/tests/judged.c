#include "judge.h"

Test(judged, doubles, .timeout = 0.3) {
    expect_int(call_int("judged", INT(21)), 42);
}
