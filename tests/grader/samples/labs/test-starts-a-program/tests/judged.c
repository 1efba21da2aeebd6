#include "judge.h"

Test(judged, runs_a_command) {
    use_fixture("pipe");
    expect_int(call_int("run_command"), 3);
    expect_int(call_int("judged", INT(21)), 42);
}
