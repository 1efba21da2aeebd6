#include "binary.h"
#include "judge.h"

static Result sum_of_pair(int pair) {
    return call_ints(BITS, "sumNim", ints(bits_of(pair / NUMBERS), BITS),
                     ints(bits_of(pair % NUMBERS), BITS));
}

static const int *right_sum(int pair) {
    return bits_of(odd_columns((const int[]){pair / NUMBERS, pair % NUMBERS}, 2));
}

static bool has_column_of_ones(int pair) {
    bool has_one = false;
    for (int i = 0; i < BITS; i++) {
        has_one |= bits_of(pair / NUMBERS)[i] == 1 && bits_of(pair % NUMBERS)[i] == 1;
    }
    return has_one;
}

/* The pairs where 1 never meets 1 come first: any addition gets those right, which earns a part. */
Test(ex3_q7, all_pairs, .description = "each of the 256 pairs gives its Nim sum, in a new array") {
    for (int pair = 0; pair < NUMBERS * NUMBERS; pair++) {
        if (!has_column_of_ones(pair)) {
            expect_ints(sum_of_pair(pair), right_sum(pair));
        }
    }
    for (int pair = 0; pair < NUMBERS * NUMBERS; pair++) {
        if (!has_column_of_ones(pair)) {
            continue;
        }
        const Result result = sum_of_pair(pair);
        if (memcmp(ints_of(result), right_sum(pair), BITS * sizeof(int)) != 0) {
            hint("It is right wherever 1 does not meet 1. In a Nim sum, 1 and 1 give 0, with no "
                 "carry.");
            fail_partly(0.4, "%s returned %s, expected %s", show_call(result),
                        show_ints(result.array, BITS), show_ints(right_sum(pair), BITS));
        }
    }
}

Test(ex3_q7, arguments_are_left_alone, .description = "the two arguments are left as they were") {
    run_natively(1);
    for (int pair = 0; pair < NUMBERS * NUMBERS; pair++) {
        const Result result = sum_of_pair(pair);
        expect_unchanged(result, 0);
        expect_unchanged(result, 1);
    }
}
