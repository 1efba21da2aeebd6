/* Step 15. */
#include "search.h"

enum { JUNK = 77 };

static Arg partial_tab(const int *values, int count) {
    int cells[N];
    for (int i = 0; i < N; i++) {
        cells[i] = i < count ? values[i] : JUNK + i;
    }
    return labelled(tab_arg(cells), show_ints(values, count));
}

static Result call_permute(const int *values, int k) {
    return call_void("permute", partial_tab(values, k), partial_tab(values + k, N - k), INT(k));
}

static int factorial(int count) {
    return count > 1 ? count * factorial(count - 1) : 1;
}

/* The first k of `values` go in t, and the others in u. A recursion that makes the right number of
 * calls keeps a part, whatever it passes. */
static void expect_permutations(const int *values, int k) {
    const Calls *calls = spy_on_check();
    const Result result = call_permute(values, k);
    const double share = k < N - 1 && calls->total == factorial(N - k) ? 0.3 : 0;
    expect_only_permutations(calls, share);
    for (int rank = 0; rank < PERMUTATIONS; rank++) {
        int columns[N];
        permutation_at(rank, columns);
        const int expected = memcmp(columns, values, k * sizeof(int)) == 0;
        if (calls->times[rank] != expected) {
            fail_partly(share, "%s called check %d time(s) with %s, expected %s", show_call(result),
                        calls->times[rank], show_ints(columns, N), expected ? "once" : "never");
        }
    }
}

static const int shuffled[] = {3, 1, 4, 0, 5, 7, 2, 6};

static void see_if_hasty(void *only_checks_t) {
    const Calls *calls = spy_on_check();
    call_permute(shuffled, N - 3);
    *(bool *)only_checks_t = calls->total == 1 && calls->stray != NULL;
}

Test(step15, checks_a_full_tab,
     .description = "check is called when t is complete, and not before") {
    run_natively(1);
    expect_permutations(shuffled, N);
    bool only_checks_t = false;
    try_part(see_if_hasty, &only_checks_t);
    if (only_checks_t) {
        hint("t is a permutation only when k is n.");
        fail("permute called check with a tab that is not complete");
    }
}

Test(step15, adds_the_last_value, .description = "the one value left in u goes to the end of t") {
    run_natively(1);
    expect_permutations(shuffled, N - 1);
}

Test(step15, completes_a_start, .description = "check is called once for each way to complete t") {
    expect_permutations((const int[]){6, 2, 7, 1, 5, 0, 4, 3}, N - 4);
    expect_permutations((const int[]){0, 1, 2, 3, 4, 5, 6, 7}, N - 2);
}

Test(step15, all_permutations,
     .description = "from k = 0, each of the 40,320 permutations comes once") {
    run_natively(5);
    expect_permutations((const int[]){0, 1, 2, 3, 4, 5, 6, 7}, 0);
    expect_permutations((const int[]){5, 2, 7, 0, 3, 6, 1, 4}, 1);
}
