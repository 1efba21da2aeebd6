#include "judge/difference.h"
#include "support/support.h"

static bool agree(Comparison comparison, const char *actual, const char *expected) {
    g_autofree char *difference = first_difference(actual, expected, comparison, 0.001);
    g_autofree char *reverse = first_difference(expected, actual, comparison, 0.001);
    cr_assert_eq(difference == NULL, reverse == NULL, "'%s' and '%s'", actual, expected);
    return difference == NULL;
}

Test(difference, exact_counts_every_byte) {
    cr_assert(agree(COMPARE_EXACT, "", ""));
    cr_assert(agree(COMPARE_EXACT, " a\n\nb\n", " a\n\nb\n"));
    cr_assert_not(agree(COMPARE_EXACT, "a", "a\n"));
    cr_assert_not(agree(COMPARE_EXACT, "a \n", "a\n"));
}

Test(difference, spacing_forgives_layout) {
    cr_assert(agree(COMPARE_SPACING, "\n 1\t2  3 \n\n", "1 2\n3"));
    cr_assert(agree(COMPARE_SPACING, "Sum : 12 .", "Sum:12."));
    cr_assert(agree(COMPARE_SPACING, "[1, 2]", "[ 1,2 ]"));
    cr_assert(agree(COMPARE_SPACING, "x = -5", "x=-5"));
    cr_assert(agree(COMPARE_SPACING, "3 - 2 = 1", "3-2=1"));
    cr_assert(agree(COMPARE_SPACING, " \n", ""));
}

Test(difference, spacing_keeps_things_apart) {
    cr_assert_not(agree(COMPARE_SPACING, "1 2", "12"));
    cr_assert_not(agree(COMPARE_SPACING, "1 -2", "1-2"));
    cr_assert_not(agree(COMPARE_SPACING, "1. 5", "1.5"));
    cr_assert_not(agree(COMPARE_SPACING, "*\n**\n", "***\n"));
    cr_assert_not(agree(COMPARE_SPACING, "été à", "étéà"));
    cr_assert_not(agree(COMPARE_SPACING, "yes", "Yes"));
    cr_assert_not(agree(COMPARE_SPACING, "1 2", "1 2 3"));
    cr_assert_not(agree(COMPARE_SPACING, "1.0", "1.00"));
}

Test(difference, numeric_forgives_small_errors) {
    cr_assert(agree(COMPARE_NUMERIC, "pi = 3.1416.", "pi=3.14159265."));
    cr_assert(agree(COMPARE_NUMERIC, "3 -0.000 .5", "2.9999 0 5e-1"));
    cr_assert(agree(COMPARE_NUMERIC, "0.101", "0.100"));
    cr_assert(agree(COMPARE_NUMERIC, "1000000.0", "1000500.0"));
    cr_assert(agree(COMPARE_NUMERIC, "1e99999 nan", "1e99999 nan"));
}

Test(difference, numeric_refuses_other_numbers) {
    cr_assert_not(agree(COMPARE_NUMERIC, "0.102", "0.100"));
    cr_assert_not(agree(COMPARE_NUMERIC, "-1.5", "1.5"));
    cr_assert_not(agree(COMPARE_NUMERIC, "nan", "1.5"));
    cr_assert_not(agree(COMPARE_NUMERIC, "0x10", "16"));
    cr_assert_not(agree(COMPARE_NUMERIC, "1.5 m", "1.5 km"));
    cr_assert_not(agree(COMPARE_NUMERIC, "1000000", "1000001"));
    cr_assert_not(agree(COMPARE_NUMERIC, "9007199254740992", "9007199254740993"));
    cr_assert_not(agree(COMPARE_NUMERIC, "1000000000000000000000000", "1000000000000000000000001"));
}

static void assert_says(Comparison comparison, const char *actual, const char *expected,
                        const char *words) {
    g_autofree char *difference = first_difference(actual, expected, comparison, 0);
    assert_contains(difference, words);
}

Test(difference, the_message_quotes_both_lines) {
    assert_says(COMPARE_SPACING, "a\n\nb 1\nc", "a\nb 2\nc",
                "line 3 of its output the program printed \"b 1\", expected \"b 2\"");
    assert_says(COMPARE_SPACING, "", "a\n", "printed nothing, expected \"a\"");
    assert_says(COMPARE_SPACING, "a\nb\n", "a\n", "printed \"b\", expected nothing more");
    assert_says(COMPARE_EXACT, "a", "a\n", "printed \"a\", expected \"a\\n\"");
}
