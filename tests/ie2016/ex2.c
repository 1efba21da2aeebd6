#include "judge.h"

#include <math.h>

enum { MOST_TERMS = 40 };

/* So large that any sequence stops at once, even one that should never have started. */
#define COARSE 10.0

static Result root_of(int a, double epsilon) {
    use_fixture("no_roots");
    return call_double("squareRoot", INT(a), DOUBLE(epsilon));
}

static double term_of(int a, int index) {
    double term = 1;
    for (int i = 0; i < index; i++) {
        term = (term + a / term) / 2;
    }
    return term;
}

/* Whether the value is one of U(first) to U(last), as nearly as a float can tell. */
static bool is_term(double value, int a, int first, int last) {
    bool is_one = false;
    for (int index = first; index <= last; index++) {
        is_one |= fabs(value / term_of(a, index) - 1) < 1e-6;
    }
    return is_one;
}

/* A wrong result may still be a term of the right sequence, which tells where the loop stopped. */
static void hint_at_term(double value, int a, int last) {
    for (int index = MOST_TERMS; index >= 0; index--) {
        if (is_term(value, a, index, index)) {
            hint(index < last
                     ? g_strdup_printf(
                           "That is U(%d), a term of the right sequence: it stops too soon.", index)
                     : "That is a later term of the right sequence: it stops too late.");
        }
    }
}

static bool has_printed_error(void) {
    return g_regex_match_simple("erreur", new_text(), G_REGEX_CASELESS, 0);
}

static void expect_refused(int a) {
    const Result result = root_of(a, COARSE);
    if (!has_printed_error()) {
        const bool in_other_words = *new_text() != '\0' && double_of(result) == 1;
        fail_partly(in_other_words ? 0.6 : 0, "%s did not print ERREUR", show_call(result));
    }
    if (double_of(result) != 1) {
        fail_partly(0.5, "%s returned %.10g, expected 1", show_call(result), double_of(result));
    }
}

/* A function that says the same and returns 1 whatever a is tells no error apart. */
static void expect_accepted(int a) {
    root_of(-1, COARSE);
    const char *complaint = new_text();
    const Result result = root_of(a, COARSE);
    if (strstr(new_text(), "ERREUR") != NULL) {
        fail("%s printed ERREUR, which is only for a <= 0", show_call(result));
    }
    if (*complaint != '\0' && g_str_equal(complaint, new_text())) {
        fail("%s printed the same as for a negative a", show_call(result));
    }
}

Test(ex2, accepts_positive, .description = "a positive a is not an error") {
    expect_accepted(1);
    expect_accepted(2);
}

Test(ex2, refuses_negative, .description = "for a < 0 it prints ERREUR and returns 1") {
    expect_refused(-1);
    expect_refused(-9);
}

Test(ex2, refuses_zero, .description = "for a = 0 it prints ERREUR and returns 1") {
    run_natively(1);
    hint("0 is an error too.");
    expect_refused(0);
}

/* To return other terms of the right sequence earns a part. */
Test(ex2, converges, .description = "the result is the square root, to within epsilon") {
    const int numbers[] = {4, 1, 2, 3, 9, 10, 99, 144, 1000, 65536};
    const char *fault = NULL;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(numbers); i++) {
        const int a = numbers[i / 2];
        const double epsilon = i % 2 == 0 ? 0.01 : 1e-4;
        const Result result = root_of(a, epsilon);
        const bool is_near = fabs(double_of(result) - sqrt(a)) <= 2 * epsilon;
        if (!is_near && fault == NULL) {
            fault = g_strdup_printf("%s returned %.10g, expected %.10g", show_call(result),
                                    double_of(result), sqrt(a));
            hint_at_term(double_of(result), a, MOST_TERMS);
        }
        if (!is_near && !is_term(double_of(result), a, 1, MOST_TERMS)) {
            fail("%s", fault);
        }
    }
    if (fault != NULL) {
        fail_partly(0.6, "%s", fault);
    }
}

typedef struct {
    int a;
    int last; /* The first term that is within epsilon of the one before it. */
    double epsilon;
} Stop;

/* Always to go one term too far keeps `late_share`. */
static void expect_stops(const Stop *stops, size_t count, double late_share) {
    const char *fault = NULL;
    for (const Stop *stop = stops; stop < stops + count; stop++) {
        const Result result = root_of(stop->a, stop->epsilon);
        const double root = double_of(result);
        if (fault == NULL && !is_term(root, stop->a, stop->last - 1, stop->last)) {
            fault =
                g_strdup_printf("%s returned %.10g, expected %.10g (or the term before it, %.10g)",
                                show_call(result), root, term_of(stop->a, stop->last),
                                term_of(stop->a, stop->last - 1));
            hint_at_term(root, stop->a, stop->last);
        }
        if (!is_term(root, stop->a, stop->last - 1, stop->last + 1)) {
            fail("%s", fault);
        }
    }
    if (fault != NULL) {
        fail_partly(late_share, "%s", fault);
    }
}

Test(ex2, stops_in_time, .description = "it stops as soon as two terms are within epsilon") {
    const Stop stops[] = {{9, 3, 0.5}, {9, 2, 2},   {9, 1, 5},    {2, 2, 0.1},
                          {2, 1, 0.6}, {100, 5, 1}, {100, 3, 12}, {1000, 6, 10}};
    run_natively(1);
    expect_stops(stops, G_N_ELEMENTS(stops), 0.6);
}

Test(ex2, bound_is_included, .description = "a distance of exactly epsilon is close enough") {
    const Stop stops[] = {{4, 1, 1.5}, {3, 2, 0.25}, {7, 2, 1.125}};
    run_natively(1);
    expect_stops(stops, G_N_ELEMENTS(stops), 0);
}

/* This comes last, since terms that are floats may never come so close. */
Test(ex2, is_precise, .description = "a large a and a tiny epsilon do no harm") {
    const int numbers[] = {2, 99, 1000003, 2000000011};
    run_natively(1);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        const Result result = root_of(numbers[i], 1e-9);
        hint(double_of(result) == (float)double_of(result) &&
                     fabs(double_of(result) / sqrt(numbers[i]) - 1) < 1e-6
                 ? "The result has only the 7 digits of a float."
                 : NULL);
        expect_double(result, sqrt(numbers[i]), 2e-9);
    }
}
