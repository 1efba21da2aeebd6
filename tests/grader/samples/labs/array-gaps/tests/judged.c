#include "judge.h"

Test(hidden, four) {
    expect_int(call_int("hidden", INT(4)), 5);
}

Test(variable, four) {
    expect_int(call_int("variable", INT(4)), 5);
}
