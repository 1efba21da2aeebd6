/* The student's test program is run against versions of favorableState that the suite defines, as
 * tables for the fixture `tabulated`. */
#include "binary.h"
#include "judge.h"

typedef enum { RIGHT, ALWAYS_TRUE, ALWAYS_FALSE, IGNORES_LAST_HEAP, ADDS } Version;

static void append_int(GArray *reply, int value) {
    g_array_append_val(reply, value);
}

static void supply_tables(const int *values G_GNUC_UNUSED, int count G_GNUC_UNUSED, GArray *reply,
                          void *data) {
    const Version version = *(const Version *)data;
    for (int pair = 0; pair < NUMBERS * NUMBERS; pair++) {
        const int heaps[] = {pair / NUMBERS, pair % NUMBERS};
        append_int(reply,
                   version == ADDS ? MIN(heaps[0] + heaps[1], NUMBERS - 1) : odd_columns(heaps, 2));
    }
    for (int outcome = 0; outcome < NUMBERS; outcome++) {
        append_int(reply, version == ALWAYS_TRUE || (version != ALWAYS_FALSE && outcome != 0));
    }
    append_int(reply, version == IGNORES_LAST_HEAP);
}

static int status_against(Version version) {
    use_fixture("tabulated");
    listen_to_fixtures(supply_tables, g_memdup2(&version, sizeof version));
    tolerate_abort();
    if (begin_main() != FINISHED) {
        fail("the program waits for input, but it should choose its own states");
    }
    return int_of(last_call());
}

static void expect_rejected(Version version, const char *fault) {
    run_natively(1);
    if (status_against(version) == 0) {
        hint("Add a state on which such a function gives the wrong answer, and make main return "
             "something other than 0 when any answer is wrong.");
        fail("the program returned 0 with a favorableState that %s, expected a failure", fault);
    }
}

static void see_if_inverted(void *is_inverted) {
    run_natively(1);
    const int on_true = status_against(ALWAYS_TRUE);
    *(bool *)is_inverted = on_true == 0 && status_against(ALWAYS_FALSE) == 0;
}

Test(ex3_q9, accepts_right, .description = "it returns 0 when favorableState is right") {
    const int status = status_against(RIGHT);
    if (status != 0) {
        bool is_inverted = false;
        try_part(see_if_inverted, &is_inverted);
        hint(is_inverted ? "It returns 0 when favorableState is wrong, which is the wrong way "
                           "round. In C true is 1, but a program that succeeds returns 0."
                         : NULL);
        fail("the program ended with %d although favorableState was right, expected 0", status);
    }
}

Test(ex3_q9, rejects_always_true, .description = "it catches a function that is always true") {
    expect_rejected(ALWAYS_TRUE, "is always true");
}

Test(ex3_q9, rejects_always_false, .description = "it catches a function that is always false") {
    expect_rejected(ALWAYS_FALSE, "is always false");
}

Test(ex3_q9, rejects_ignoring_last_heap,
     .description = "it catches a function that ignores the last heap") {
    expect_rejected(IGNORES_LAST_HEAP, "ignores the last heap");
}

Test(ex3_q9, rejects_adding, .description = "it catches a function that adds the heaps") {
    expect_rejected(ADDS, "adds the heaps instead of taking their Nim sum");
}
