#include "judge.h"

Test(judged, doubles) {
    expect_int(call_int("judged", INT(21)), 42);
}
