#include "binary.h"
#include "judge.h"

static Result sum_of_pair(int pair) {
    return call_ints(BITS, "sumNim", ints(bits_of(pair / NUMBERS), BITS),
                     ints(bits_of(pair % NUMBERS), BITS));
}

Test(ex3_q7, all_pairs, .description = "each of the 256 pairs gives its Nim sum, in a new array") {
    hint("Column by column and with no carry: 1 and 1 give 0.");
    for (int pair = 0; pair < NUMBERS * NUMBERS; pair++) {
        const int sum = odd_columns((const int[]){pair / NUMBERS, pair % NUMBERS}, 2);
        expect_ints(sum_of_pair(pair), bits_of(sum));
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
