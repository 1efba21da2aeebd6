#include "judge.h"

static const char *advice_on_waiting(bool is_bound) {
    if (g_regex_match_simple("scanf\\s*\\(\\s*\"[^\"]*%d( |\\\\n)+\"", answer_text(), 0, 0)) {
        return "With a space or a \\n after its %d, scanf waits for whatever is typed next.";
    }
    return is_bound ? "That number is one of the bounds, and both are allowed." : NULL;
}

/* Types the numbers one by one. Only the last is in range. */
static void expect_takes_last(int low, int high, Arg numbers) {
    const int *typed = numbers.content;
    const int count = numbers.wire.size / sizeof(int);
    Turn turn = begin_int("inputBetweenBounds", INT(low), INT(high));
    const char *call = show_call(last_call());
    for (int i = 0; i < count; i++) {
        if (turn != WAITS_FOR_INPUT && i == 0) {
            fail("%s returned without reading a number", call);
        }
        if (turn != WAITS_FOR_INPUT) {
            hint(i > 1 ? "It asked again after the first wrong number, but not after each one."
                       : NULL);
            fail("%s returned after %d was typed, expected it to ask again", call, typed[i - 1]);
        }
        turn = type_line("%d", typed[i]);
    }
    if (turn != FINISHED) {
        hint(advice_on_waiting(typed[count - 1] == low || typed[count - 1] == high));
        fail("%s asked again after %d was typed, expected it to return it", call, typed[count - 1]);
    }
    expect_int(last_call(), typed[count - 1]);
}

Test(ex3_q1, returns_the_number, .description = "a number in range is read and returned") {
    expect_takes_last(1, 10, INTS(4));
    expect_takes_last(-5, 5, INTS(-1));
}

Test(ex3_q1, refuses_too_large, .description = "a number that is too large is asked again") {
    run_natively(1);
    expect_takes_last(1, 10, INTS(25, 7));
    expect_takes_last(-9, -2, INTS(5, -4));
}

Test(ex3_q1, refuses_too_small, .description = "a number that is too small is asked again") {
    run_natively(1);
    expect_takes_last(5, 10, INTS(-3, 8));
    expect_takes_last(5, 10, INTS(2, 6));
}

Test(ex3_q1, asks_until_in_range, .description = "it asks until the number is in range") {
    expect_takes_last(20, 30, INTS(2, 99, 98, -25, 0, 1000, 10, 50, 40, 15, 35, 5, 23));
    expect_takes_last(-9, -2, INTS(5, -20, -4));
    expect_takes_last(-5, 5, INTS(-7, 7, 0));
}

Test(ex3_q1, bounds_are_exact, .description = "both bounds are allowed, and nothing beyond") {
    run_natively(1);
    expect_takes_last(1, 10, INTS(1));
    expect_takes_last(1, 10, INTS(10));
    expect_takes_last(0, 2, INTS(-1, 0));
    expect_takes_last(0, 2, INTS(3, 2));
    expect_takes_last(3, 3, INTS(2, 3));
    expect_takes_last(3, 3, INTS(4, 3));
}
