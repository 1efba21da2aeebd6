#include "search.h"

/* Hears from the spies on check, which tells N values, and on play, which tells one. */
static void count_call(const int *values, int count, GArray *reply G_GNUC_UNUSED, void *data) {
    Calls *calls = data;
    if (count != N) {
        calls->played = true;
        return;
    }
    calls->searched_before_playing |= !calls->played;
    if (rank_of(values) >= 0) {
        calls->times[rank_of(values)]++;
    } else if (calls->stray == NULL) {
        calls->stray = show_ints(values, N);
    }
    if (++calls->total > 4 * PERMUTATIONS) {
        expect_only_permutations(calls, 0);
        fail("check was called far more often than there are permutations");
    }
}

void expect_only_permutations(const Calls *calls, double share) {
    if (calls->stray != NULL) {
        hint("Each value must be used exactly once, from the first call to permute on: look at "
             "what that call is given, and at what moves from u to t.");
        fail_partly(share, "check was called with %s, which is not a permutation of 0 to %d",
                    calls->stray, N - 1);
    }
}

Calls *spy_on_check(void) {
    Calls *calls = g_new0(Calls, 1);
    use_fixture("check_spy");
    listen_to_fixtures(count_call, calls);
    return calls;
}
