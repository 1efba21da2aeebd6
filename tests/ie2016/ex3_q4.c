#include "judge.h"

enum { MAX_HEAPS = 12 };

static void expect_over(const int *heaps, int count, bool expected) {
    const Result result = call_bool("over", ints(heaps, count), INT(count));
    expect_bool(result, expected);
    expect_unchanged(result, 0);
}

Test(ex3_q4, empty_or_full,
     .description = "the game is over with empty heaps, not with full ones") {
    expect_bool(call_bool("over", INTS(0, 0, 0), INT(3)), true);
    expect_bool(call_bool("over", INTS(12, 5, 3), INT(3)), false);
    for (int count = 1; count <= MAX_HEAPS; count++) {
        expect_over((const int[MAX_HEAPS]){0}, count, true);
    }
}

Test(ex3_q4, any_token_counts, .description = "a token in any heap keeps the game going") {
    expect_bool(call_bool("over", INTS(0, 0, 3), INT(3)), false);
    expect_bool(call_bool("over", INTS(0, 2, 2), INT(3)), false);
    expect_bool(call_bool("over", INTS(0, 16), INT(2)), false);
    for (int count = 1; count <= MAX_HEAPS; count++) {
        for (int place = 0; place < count; place++) {
            int heaps[MAX_HEAPS] = {0};
            heaps[place] = 1;
            expect_over(heaps, count, false);
        }
    }
}

/* The array ends at the first token, though n says that it goes on. A loop that reads further
 * crashes, and one that only keeps counting runs out of time. */
Test(ex3_q4, stops_at_first_token, .description = "it stops at the first heap that is not empty") {
    run_natively(1);
    hint("Here the heaps after the first token cannot be read. Scan from heap 0, and answer as "
         "soon as you find a token.");
    expect_bool(call_bool("over", labelled(fenced(INTS(5)), "{5, ...}"), INT(3)), false);
    expect_bool(call_bool("over", labelled(fenced(INTS(0, 1)), "{0, 1, ...}"), INT(3)), false);
    for (int repeat = 0; repeat < 100; repeat++) {
        expect_bool(
            call_bool("over", labelled(fenced(INTS(0, 0, 2)), "{0, 0, 2, ...}"), INT(1000000000)),
            false);
    }
}
