#include "judge.h"

Test(judged, doubles, .timeout = 0.8) {
    expect_int(call_int("judged", INT(21)), 42);
}
