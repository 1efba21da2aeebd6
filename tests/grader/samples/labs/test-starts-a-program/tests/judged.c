#include "judge.h"

Test(judged, runs_a_command) {
    use_fixture("pipe");
    call_int("run_command");
    expect_int(call_int("judged", INT(21)), 42);
}
