#include "judge.h"

Test(twice, of_three) {
    expect_int(call_int("twice", INT(3)), 7);
}
