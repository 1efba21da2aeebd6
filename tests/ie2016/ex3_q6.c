#include "binary.h"
#include "judge.h"

static Result value_of(int number) {
    return call_int("binToDecimal", ints(bits_of(number), BITS));
}

static bool reads_backwards(void) {
    bool always = true;
    for (int number = 0; always && number < NUMBERS; number++) {
        const int *bits = bits_of(number);
        const int value = int_of(value_of(number));
        always = value >= 0 && value < NUMBERS &&
                 memcmp(bits_of(value), (const int[]){bits[3], bits[2], bits[1], bits[0]},
                        BITS * sizeof(int)) == 0;
    }
    return always;
}

Test(ex3_q6, all_numbers, .description = "each of the 16 binary numbers is converted") {
    for (int number = 0; number < NUMBERS; number++) {
        const Result result = value_of(number);
        if (number == 1 && int_of(result) == 8 && reads_backwards()) {
            hint("Cell 0 is the heaviest bit, not the lightest.");
            fail_partly(0.5, "%s returned 8, expected 1", show_call(result));
        }
        expect_int(result, number);
        expect_unchanged(result, 0);
    }
}
