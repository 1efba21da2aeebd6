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

/* The first k of `values` go in t, and the others in u. */
static void expect_permutations(const int *values, int k) {
    const Calls *calls = spy_on_check();
    const Result result =
        call_void("permute", partial_tab(values, k), partial_tab(values + k, N - k), INT(k));
    for (int rank = 0; rank < PERMUTATIONS; rank++) {
        int columns[N];
        permutation_at(rank, columns);
        const int expected = memcmp(columns, values, k * sizeof(int)) == 0;
        if (calls->times[rank] != expected) {
            hint("u holds only n - k values, and each turn of the loop needs it as it was.");
            fail("%s called check %d time(s) with %s, expected %s", show_call(result),
                 calls->times[rank], show_ints(columns, N), expected ? "once" : "never");
        }
    }
}

Test(step15, completes_a_start, .description = "check is called once for each way to complete t") {
    expect_permutations((const int[]){3, 1, 4, 0, 5, 7, 2, 6}, N);
    expect_permutations((const int[]){3, 1, 4, 0, 5, 7, 2, 6}, N - 1);
    expect_permutations((const int[]){0, 1, 2, 3, 4, 5, 6, 7}, N - 2);
    expect_permutations((const int[]){6, 2, 7, 1, 5, 0, 4, 3}, N - 4);
}

Test(step15, all_permutations,
     .description = "from k = 0, each of the 40,320 permutations comes once") {
    run_natively(5);
    expect_permutations((const int[]){0, 1, 2, 3, 4, 5, 6, 7}, 0);
    expect_permutations((const int[]){5, 2, 7, 0, 3, 6, 1, 4}, 1);
}
