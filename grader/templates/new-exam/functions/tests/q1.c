/* The grader's docs/authors.md shows what else a suite can do. */
#include "judge.h"

Test(q1, every_fourth_year, .description = "a multiple of 4 is a leap year") {
    expect_bool(call_bool("is_leap", INT(2024)), true);
    expect_bool(call_bool("is_leap", INT(1996)), true);
}

Test(q1, other_years, .description = "the years in between are not") {
    for (int year = 2021; year <= 2023; year++) {
        expect_bool(call_bool("is_leap", INT(year)), false);
    }
}

Test(q1, most_centuries, .description = "most multiples of 100 are not leap years") {
    hint("Look at the multiples of 100 before the multiples of 4.");
    expect_bool(call_bool("is_leap", INT(1900)), false);
    expect_bool(call_bool("is_leap", INT(1800)), false);
}

Test(q1, every_fourth_century, .description = "a multiple of 400 is a leap year") {
    expect_bool(call_bool("is_leap", INT(2000)), true);
    expect_bool(call_bool("is_leap", INT(2400)), true);
}
