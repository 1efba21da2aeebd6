/* Steps 1, 2 and 14, which are marked by compiling the files in probes/. */
#include "judge.h"

Test(step1, constants, .description = "n, border and z are constants with the right values") {
    expect_probe();
}

Test(step2, board_type, .description = "Board is a struct with an n by n array of Color") {
    expect_probe();
}

Test(step14, tab_type, .description = "tab is a struct with an array of n int") {
    expect_probe();
}
