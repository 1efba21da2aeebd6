#include "binary.h"
#include "judge.h"

enum { MAX_HEAPS = 12, STATES = NUMBERS * NUMBERS * NUMBERS };

static void check_answer(Result result) {
    const int sum = odd_columns(result.args[0].content, result.args[1].wire.integer);
    if (bool_of(result) != (sum != 0)) {
        fail("%s returned %s, expected %s: the Nim sum is %d", show_call(result),
             sum != 0 ? "false" : "true", sum != 0 ? "true" : "false", sum);
    }
    expect_unchanged(result, 0);
}

static void check_state(const int *heaps, int count) {
    check_answer(call_bool("favorableState", ints(heaps, count), INT(count)));
}

Test(ex3_q8, examples, .description = "a state is favourable when its Nim sum is not 0") {
    check_state((const int[]){1, 5, 9}, 3);
    check_state((const int[]){1, 5, 4}, 3);
    check_state((const int[]){0, 0, 0}, 3);
    for (int last = 0; last < NUMBERS; last++) {
        check_state((const int[]){6, 12, last}, 3);
        check_state((const int[]){0, last, 0}, 3);
    }
}

Test(ex3_q8, any_number_of_heaps, .description = "it works for any number of heaps") {
    GRand *random = g_rand_new_with_seed(8);
    for (int count = 1; count <= MAX_HEAPS; count++) {
        for (int repeat = 0; repeat < 3; repeat++) {
            int heaps[MAX_HEAPS];
            for (int i = 0; i < count; i++) {
                heaps[i] = g_rand_int_range(random, 0, NUMBERS);
            }
            check_state(heaps, count);
            heaps[count - 1] = odd_columns(heaps, count - 1);
            check_state(heaps, count);
        }
    }
}

Test(ex3_q8, all_three_heap_states, .description = "all 4,096 states of three heaps are right") {
    run_natively(2);
    Result *calls = g_new(Result, STATES);
    for (int state = 0; state < STATES; state++) {
        const Arg heaps =
            INTS(state / NUMBERS / NUMBERS, state / NUMBERS % NUMBERS, state % NUMBERS);
        calls[state] = keep_call(CALL(RETURNS_BOOL, 0, "favorableState", heaps, INT(3)));
    }
    make_calls(calls, STATES);
    for (int state = 0; state < STATES; state++) {
        check_answer(calls[state]);
    }
}
