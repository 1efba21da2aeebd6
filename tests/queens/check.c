/* Step 16. Losing boards come first: memory that is misused only on a winning one is misused while
 * it is shown, which step 17 marks. */
#include "model.h"

static const int winners[][N] = {
    {0, 4, 7, 5, 2, 6, 1, 3}, {3, 6, 2, 7, 1, 4, 0, 5}, {7, 3, 0, 2, 5, 1, 6, 4}};

static const int losers[][N] = {{0, 1, 2, 3, 4, 5, 6, 7},
                                {7, 6, 5, 4, 3, 2, 1, 0},
                                {0, 4, 7, 5, 2, 6, 3, 1},
                                {1, 3, 5, 7, 0, 2, 4, 6},
                                {0, 2, 4, 6, 1, 3, 5, 7}};

static void check_verdict(Result result) {
    hint("The queen of row i stands in column t.v[i]. Both diagonals count, and so does the last "
         "queen.");
    expect_bool(result, is_peaceful(result.args[0].content));
}

static void check_verdicts(const int (*boards)[N], size_t count) {
    run_unattended();
    for (size_t i = 0; i < count; i++) {
        check_verdict(call_bool("check", tab_arg(boards[i])));
    }
}

Test(step16, examples, .description = "check is true when no queen is threatened") {
    check_verdicts(losers, G_N_ELEMENTS(losers));
    overlook_all_but_unset_output();
    check_verdicts(winners, G_N_ELEMENTS(winners));
}

Test(step16, shared_column, .description = "two queens in one column threaten each other") {
    static const int boards[][N] = {
        {0, 0, 0, 0, 0, 0, 0, 0}, {3, 3, 3, 3, 3, 3, 3, 3}, {0, 4, 7, 5, 2, 6, 1, 1}};
    run_natively(1);
    check_verdicts(boards, G_N_ELEMENTS(boards));
}

static void check_permutations(bool peaceful) {
    enum { BATCH = 1024 };
    Result *calls = g_new(Result, BATCH);
    for (int rank = 0; rank < PERMUTATIONS;) {
        int count = 0;
        for (; count < BATCH && rank < PERMUTATIONS; rank++) {
            int columns[N];
            permutation_at(rank, columns);
            if (is_peaceful(columns) == peaceful) {
                calls[count++] = keep_call(CALL(RETURNS_BOOL, 0, "check", tab_arg(columns)));
            }
        }
        make_calls(calls, count);
        for (int i = 0; i < count; i++) {
            check_verdict(calls[i]);
        }
    }
}

Test(step16, accepts_exactly_92,
     .description = "of the 40,320 permutations, exactly the 92 solutions are accepted") {
    run_natively(10);
    run_unattended();
    check_permutations(false);
    overlook_all_but_unset_output();
    check_permutations(true);
}
