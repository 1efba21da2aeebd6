#include "judge.h"

static const int *draw(int count, int maximum) {
    return ints_of(call_ints(count, "generateArrayInit", INT(count), INT(maximum)));
}

/* How many different values from 1 to `maximum` there are. */
static int count_distinct(const int *values, int count, int maximum) {
    g_autofree bool *seen = g_new0(bool, maximum + 1);
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] >= 1 && values[i] <= maximum && !seen[values[i]]) {
            seen[values[i]] = true;
            distinct++;
        }
    }
    return distinct;
}

/* Values that only count up, or repeat a fixed list, are the same on every run and owe nothing to
 * rand(). A function that does draw from rand() is right, however it is seeded or not. */
static void expect_luck_matters(void) {
    const int *draws[2];
    for (int run = 0; run < 2; run++) {
        restart();
        run_natively(1);
        set_seed(run + 2);
        draws[run] = draw(40, 15);
    }
    if (memcmp(draws[0], draws[1], 40 * sizeof(int)) != 0) {
        return;
    }
    const int next = int_of(call_int("rand", INT(0)));
    restart();
    if (next == int_of(call_int("rand", INT(0)))) {
        hint("Draw each value with randomReal().");
        fail("generateArrayInit(40, 15) gave %s on two separate runs", show_ints(draws[0], 40));
    }
}

Test(ex3_q3, values_are_random, .description = "it returns k values, drawn at random") {
    draw(4, 20);
    draw(1, 15);
    const int *values = draw(100, 20);
    const int distinct = count_distinct(values, 100, 20);
    if (distinct < 8) {
        fail("generateArrayInit(100, 20) gave only %d different value(s) from 1 to 20; the first "
             "are %s",
             distinct, show_ints(values, 8));
    }
    expect_luck_matters();
}

Test(ex3_q3, values_are_in_range, .description = "every value is from 1 to nbMax") {
    const int maximums[] = {20, 1, 2, 7};
    run_natively(1);
    for (size_t i = 0; i < G_N_ELEMENTS(maximums); i++) {
        const int *values = draw(300, maximums[i]);
        for (int cell = 0; cell < 300; cell++) {
            if (values[cell] < 1 || values[cell] > maximums[i]) {
                hint(values[cell] == 0 ? "A heap has at least one token." : NULL);
                fail("%s gave %d in cell %d, expected a value from 1 to %d", show_call(last_call()),
                     values[cell], cell, maximums[i]);
            }
        }
    }
}

/* nbMax changes from call to call, since a function that seeds rand() each time repeats itself. */
static void expect_each_cell_drawn(void) {
    enum { CELLS = 6, CALLS = 5 };
    const int maximums[CALLS] = {101, 257, 499, 751, 997};
    const int *draws[CALLS];
    for (int call = 0; call < CALLS; call++) {
        draws[call] = draw(CELLS, maximums[call]);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        bool is_constant = true;
        bool is_maximum = true;
        for (int call = 0; call < CALLS; call++) {
            is_constant &= draws[call][cell] == draws[0][cell];
            is_maximum &= draws[call][cell] == maximums[call];
        }
        if (is_constant || is_maximum) {
            fail("cell %d was %s in each of %d calls, expected a random value", cell,
                 is_maximum ? "nbMax" : g_strdup_printf("%d", draws[0][cell]), CALLS);
        }
    }
}

Test(ex3_q3, every_value_comes_up,
     .description = "every value can come up in every cell, 1 and nbMax included") {
    const int maximums[] = {2, 6, 40};
    run_natively(1);
    for (size_t i = 0; i < G_N_ELEMENTS(maximums); i++) {
        const int count = 50 * maximums[i];
        const int *values = draw(count, maximums[i]);
        const int distinct = count_distinct(values, count, maximums[i]);
        if (distinct != maximums[i]) {
            hint(count_distinct(values, count, maximums[i] - 1) == distinct
                     ? "nbMax itself never comes up."
                     : NULL);
            fail("%s gave %d of the values from 1 to %d, expected them all", show_call(last_call()),
                 distinct, maximums[i]);
        }
    }
    expect_each_cell_drawn();
}
