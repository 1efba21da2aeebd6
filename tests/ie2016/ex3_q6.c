#include "binary.h"
#include "judge.h"

Test(ex3_q6, all_numbers, .description = "each of the 16 binary numbers is converted") {
    for (int number = 0; number < NUMBERS; number++) {
        const Result result = call_int("binToDecimal", ints(bits_of(number), BITS));
        hint(number == 1 && int_of(result) == 8
                 ? "Cell 0 is the heaviest bit, not the lightest."
                 : "Each cell weighs twice the next. In C, ^ is not a power.");
        expect_int(result, number);
        expect_unchanged(result, 0);
    }
}
