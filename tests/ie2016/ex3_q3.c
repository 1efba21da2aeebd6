#include "judge.h"

typedef struct {
    int lowest;
    int highest;
    int distinct;
} Spread;

static Spread draw_values(int count, int maximum) {
    const Result result = call_ints(count, "generateArrayInit", INT(count), INT(maximum));
    const int *values = ints_of(result);
    g_autofree bool *seen = g_new0(bool, maximum + 1);
    Spread spread = {maximum, 1, 0};
    for (int i = 0; i < count; i++) {
        if (values[i] < 1 || values[i] > maximum) {
            hint("A heap has at least one token, and at most nbMax.");
            fail("%s gave %d in cell %d, expected a value from 1 to %d", show_call(result),
                 values[i], i, maximum);
        }
        spread.lowest = MIN(spread.lowest, values[i]);
        spread.highest = MAX(spread.highest, values[i]);
        spread.distinct += !seen[values[i]];
        seen[values[i]] = true;
    }
    return spread;
}

/* Values that only count up, or repeat a fixed list, are the same whatever the seed. */
static void expect_luck_matters(void) {
    const int *draws[2];
    for (int run = 0; run < 2; run++) {
        restart();
        run_natively(1);
        set_seed(run + 2);
        call_void("srand", INT(run + 2));
        draws[run] = ints_of(call_ints(40, "generateArrayInit", INT(40), INT(15)));
    }
    if (memcmp(draws[0], draws[1], 40 * sizeof(int)) == 0) {
        hint("Draw each value with randomReal(). A fixed seed gives the same game every time.");
        fail("generateArrayInit(40, 15) gave %s on two separate runs", show_ints(draws[0], 40));
    }
}

Test(ex3_q3, values_are_random_and_in_range,
     .description = "it returns k random values from 1 to nbMax") {
    draw_values(3, 20);
    draw_values(1, 15);
    draw_values(10, 1);
    draw_values(200, 2);
    draw_values(300, 7);
    const Spread spread = draw_values(100, 20);
    if (spread.distinct < 8) {
        hint("Draw anew for each cell, and cast to int only after multiplying. Call srand once at "
             "most.");
        fail("generateArrayInit(100, 20) gave only %d different value(s)", spread.distinct);
    }
    expect_luck_matters();
}

Test(ex3_q3, both_ends_come_up, .description = "every value can come up, 1 and nbMax included") {
    const int maximums[] = {2, 6, 40};
    for (size_t i = 0; i < G_N_ELEMENTS(maximums); i++) {
        const int count = 50 * maximums[i];
        const Spread spread = draw_values(count, maximums[i]);
        if (spread.distinct != maximums[i]) {
            hint("randomReal() never reaches 1. Count how many different values your formula can "
                 "give.");
            fail("generateArrayInit(%d, %d) gave %d different value(s) from %d to %d, expected all "
                 "from 1 to %d",
                 count, maximums[i], spread.distinct, spread.lowest, spread.highest, maximums[i]);
        }
    }
}
