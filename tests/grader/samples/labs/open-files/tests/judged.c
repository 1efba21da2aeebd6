#include "judge.h"

Test(save, digits) {
    expect_int(call_int("save", INT(42)), 2);
}
