#include "judge.h"

#include <math.h>

/* A call, with the two terms of the sequence between which it must stop. */
typedef struct {
    int a;
    double epsilon;
    double before;
    double after;
} Stop;

static Result root_of(int a, double epsilon) {
    return call_double("squareRoot", INT(a), DOUBLE(epsilon));
}

static void expect_stops(const Stop *stops, size_t count) {
    use_fixture("no_roots");
    for (const Stop *stop = stops; stop < stops + count; stop++) {
        const Result result = root_of(stop->a, stop->epsilon);
        const double root = double_of(result);
        if (!(fabs(root / stop->after - 1) < 1e-6 || fabs(root / stop->before - 1) < 1e-6)) {
            fail("%s returned %.10g, expected %.10g (or the term before it, %.10g)",
                 show_call(result), root, stop->after, stop->before);
        }
    }
}

Test(ex2, accepts_positive, .description = "a positive a is not an error") {
    use_fixture("no_roots");
    run_natively(1);
    for (int a = 1; a <= 3; a++) {
        const Result result = root_of(a, 0.001);
        if (strstr(new_text(), "ERREUR") != NULL) {
            fail("%s printed ERREUR, which is only for a <= 0", show_call(result));
        }
        if (a > 1 && double_of(result) == 1) {
            fail("%s returned 1, as if it were an error", show_call(result));
        }
    }
}

Test(ex2, converges, .description = "the result is the square root, to within epsilon") {
    use_fixture("no_roots");
    const int numbers[] = {4, 1, 2, 3, 9, 10, 99, 144, 1000, 65536, 1000003, G_MAXINT};
    const double epsilons[] = {0.01, 1e-5, 1e-9};
    hint("Keep the terms in doubles, and compare their distance with epsilon: a difference can be "
         "negative.");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(epsilons); j++) {
            expect_double(root_of(numbers[i], epsilons[j]), sqrt(numbers[i]), 2 * epsilons[j]);
        }
    }
}

Test(ex2, stops_in_time, .description = "it stops as soon as two terms are within epsilon") {
    const Stop stops[] = {
        {9, 0.5, 3.4, 3.023529412},
        {9, 2, 5, 3.4},
        {9, 5, 1, 5},
        {2, 0.1, 1.5, 1.416666667},
        {2, 0.6, 1, 1.5},
        {100, 1, 10.84043467, 10.03257851},
        {100, 12, 26.24009901, 15.02553012},
        {1000, 10, 41.24542607, 32.74526934},
    };
    hint("Start from 1, and compare each term with the one before it, not its square with a.");
    expect_stops(stops, G_N_ELEMENTS(stops));
}

Test(ex2, bound_is_included, .description = "a distance of exactly epsilon is close enough") {
    const Stop stops[] = {{4, 1.5, 1, 2.5}, {3, 0.25, 2, 1.75}, {7, 1.125, 4, 2.875}};
    run_natively(1);
    hint("Here two terms are exactly epsilon apart. Look at your comparison: < or <= ?");
    expect_stops(stops, G_N_ELEMENTS(stops));
}

/* This comes last, since a sequence that starts from a negative a never settles. */
Test(ex2, refuses_non_positive, .description = "for a <= 0 it prints ERREUR and returns 1") {
    use_fixture("no_roots");
    const int numbers[] = {0, -1, -25};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        hint(numbers[i] == 0 ? "0 is an error too." : NULL);
        const Result result = root_of(numbers[i], 0.01);
        if (!g_regex_match_simple("erreur", new_text(), G_REGEX_CASELESS, 0)) {
            fail("%s did not print ERREUR", show_call(result));
        }
        expect_double(result, 1, 0);
    }
}
