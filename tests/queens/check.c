/* Step 16. Losing boards come first: memory that is misused only on a winning one is misused while
 * it is shown, which step 17 marks. */
#include "checking.h"

static const int losers[][N] = {{0, 1, 2, 3, 4, 5, 6, 7},
                                {7, 6, 5, 4, 3, 2, 1, 0},
                                {0, 4, 7, 5, 2, 6, 3, 1},
                                {1, 3, 5, 7, 0, 2, 4, 6},
                                {0, 2, 4, 6, 1, 3, 5, 7}};

/* ---- What a wrong verdict keeps ---- */

static bool accepts(const int *columns) {
    return call_bool("check", tab_arg(columns)).outcome.integer;
}

static bool accepts_everything;
static bool asks_too_late;

/* As when one diagonal or one queen is forgotten, or the answer is the wrong way round. */
static void see_if_nearly_right(void *is_nearly_right) {
    enum { SAMPLE = 40, STRIDE = 997 };
    run_natively(1);
    run_unattended();
    const bool on_winners = accepts(solution(0));
    int told_apart = 0;
    for (int i = 1; i <= SAMPLE; i++) {
        int columns[N];
        permutation_at(i * STRIDE, columns);
        told_apart += accepts(columns) != on_winners;
        if (accepts(solution(i)) != on_winners) {
            return;
        }
    }
    accepts_everything = on_winners && told_apart == 0;
    *(bool *)is_nearly_right = told_apart >= (on_winners ? SAMPLE / 2 : SAMPLE);
}

static void place_queens_on_rig(void *rig) {
    use_rig(rig);
    run_unattended();
    accepts(solution(0));
}

/* Short of that, placing each queen earns a part, and so does asking whether her case is free. */
static double share_of_wrong_check(void) {
    bool is_nearly_right = false;
    try_part(see_if_nearly_right, &is_nearly_right);
    if (is_nearly_right) {
        return 0.55;
    }
    Rig rig = {.answer = true};
    try_part(place_queens_on_rig, &rig);
    int placed = 0;
    int asked = 0;
    for (int row = 0; row < N; row++) {
        placed += rig.placed[row * N + solution(0)[row]];
        asked += rig.asked[row * N + solution(0)[row]];
    }
    asks_too_late = rig.asks_too_late;
    const bool asks_for_queens = asked >= N - 1 && memchr(rig.asked, false, CASES) != NULL;
    return (placed >= N - 1 ? 0.3 : 0) + (asks_for_queens ? 0.15 : 0);
}

/* ---- The verdicts ---- */

/* False when a failure is only being looked for, and its share does not matter. */
static bool is_marking = true;

static void check_verdict(Result result) {
    const bool expected = is_peaceful(result.args[0].content);
    const bool is_set = result.outcome.state == VALUE_SOUND;
    if (is_set && (result.outcome.integer != 0) == expected) {
        return;
    }
    const double share = is_marking ? share_of_wrong_check() : 0;
    hint(accepts_everything
             ? "check accepted every board that was tried: it never notices a threat."
         : asks_too_late ? "isFree is asked about a queen's case after forbid has painted it, so "
                           "it is never free."
                         : NULL);
    fail_partly(share, "%s returned %s, expected %s", show_call(result),
                !is_set    ? "a value that was never initialised"
                : expected ? "false"
                           : "true",
                expected ? "true" : "false");
}

static void check_some_losers(void) {
    run_unattended();
    for (size_t i = 0; i < G_N_ELEMENTS(losers); i++) {
        check_verdict(call_bool("check", tab_arg(losers[i])));
    }
}

static void check_all_losers(void) {
    enum { BATCH = 1024 };
    Result *calls = g_new(Result, BATCH);
    run_unattended();
    for (int rank = 0; rank < PERMUTATIONS;) {
        int count = 0;
        for (; count < BATCH && rank < PERMUTATIONS; rank++) {
            int columns[N];
            permutation_at(rank, columns);
            if (!is_peaceful(columns)) {
                calls[count++] = keep_call(CALL(RETURNS_BOOL, 0, "check", tab_arg(columns)));
            }
        }
        make_calls(calls, count);
        for (int i = 0; i < count; i++) {
            check_verdict(calls[i]);
        }
    }
}

static void check_winners(int count) {
    run_unattended();
    overlook_all_but_unset_output();
    for (int number = 0; number < count; number++) {
        check_verdict(call_bool("check", tab_arg(solution(number))));
    }
}

/* Stops at the first winner that check does not simply accept. */
static void watch_winners(void *data) {
    Showing *showing = data;
    run_natively(1);
    open_board_window();
    for (int number = 0; number < SOLUTIONS; number++) {
        watch_check(showing, solution(number), NULL, NULL);
        if (!showing->accepted || showing->keys > 0) {
            return;
        }
    }
}

/* A check that starts to show a winning board has found that it wins, even if it never returns. */
static bool is_stuck_in_showing(void) {
    Showing showing = {0};
    try_part(watch_winners, &showing);
    if (!has_drawn(&showing) || (showing.has_returned && showing.keys == 0)) {
        return false;
    }
    if (!showing.accepted) {
        ask_for_review("step16: check does not return from showing a winning board, which step17 "
                       "pays for; check that it would return true");
    }
    return true;
}

static bool goes_well(void (*part)(void *)) {
    const bool was_marking = is_marking;
    is_marking = false;
    const char *trouble = try_part(part, NULL);
    is_marking = was_marking;
    return trouble == NULL;
}

static void check_both_kinds(void *unused G_GNUC_UNUSED) {
    check_some_losers();
    check_winners(3);
}

static void check_examples(void) {
    if (!goes_well(check_both_kinds)) {
        const bool is_stuck = is_stuck_in_showing();
        check_some_losers();
        check_winners(is_stuck ? 0 : 3);
    }
}

static void check_all_winners(void *unused G_GNUC_UNUSED) {
    check_winners(SOLUTIONS);
}

static void check_permutations(void) {
    run_natively(1);
    if (!goes_well(check_all_winners) && !is_stuck_in_showing()) {
        check_all_winners(NULL);
    }
    restart();
    run_natively(10);
    check_all_losers();
}

static void check_everything(void *unused G_GNUC_UNUSED) {
    check_examples();
    check_permutations();
}

bool verdict_is_sound(void) {
    return goes_well(check_everything);
}

Test(step16, finds_threats, .description = "check is false when a queen is threatened") {
    run_natively(1);
    check_some_losers();
}

Test(step16, examples, .description = "check tells a solution from a board with a threat") {
    check_examples();
}

Test(step16, accepts_exactly_92,
     .description = "of the 40,320 permutations, exactly the 92 solutions are accepted") {
    check_permutations();
}
