#include "judge/difference.h"
#include "support/support.h"

static char *first_difference(const char *actual, const char *expected, Comparison comparison,
                              double tolerance) {
    g_autofree char *found = comparable(actual, strlen(actual), comparison);
    g_autofree char *wanted = comparable(expected, strlen(expected), comparison);
    Places at;
    return texts_agree(found, wanted, (Standard){comparison, tolerance, SPACES_FREE}, &at)
               ? NULL
               : describe_difference(found, wanted, comparison, at, MSG_OUTPUT_DIFFERS, NULL);
}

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
    assert_says(COMPARE_SPACING, "Min: 2.500\nMax: 8\n", "Min: 2.5\nMax: 8\n",
                "line 1 of its output the program printed \"Min: 2.500\", expected \"Min: 2.5\"");
    assert_says(COMPARE_SPACING, "Go\na\n1.2\n", "Go a\n1.23\n",
                "line 3 of its output the program printed \"1.2\", expected \"1.23\"");
    assert_says(COMPARE_SPACING, "a\n3 8 \nend", "a\n3 8 1\nend",
                "line 2 of its output the program printed \"3 8 \", expected \"3 8 1\"");
    assert_says(COMPARE_SPACING, "1\n", "1\n2\n", "printed nothing more, expected \"2\"");
    assert_says(COMPARE_SPACING, "a\n\nb 1\nc", "a\nb 2\nc",
                "line 3 of its output the program printed \"b 1\", expected \"b 2\"");
    assert_says(COMPARE_SPACING, "6 15 ", "6 15 \nrow 2",
                "line 2 of its output the program printed nothing more, expected \"row 2\"");
    assert_says(COMPARE_SPACING, "a\nb", "a", "printed \"b\", expected nothing more");
    assert_says(COMPARE_SPACING, "", "a\n", "printed nothing, expected \"a\"");
    assert_says(COMPARE_SPACING, "a\nb\n", "a\n", "printed \"b\", expected nothing more");
    assert_says(COMPARE_EXACT, "a", "a\n", "printed \"a\", expected \"a\\n\"");
}

Test(difference, nan_and_inf_are_numbers) {
    for (Comparison way = COMPARE_NUMERIC; way <= COMPARE_NUMBERS_ONLY; way *= 2) {
        cr_assert(agree(way, "x is -nan, y = NaN.", "x is nan, y=-nan(ind)."));
        cr_assert(agree(way, "INF -Infinity +inf", "inf -inf inf"));
        cr_assert_not(agree(way, "inf", "-inf"));
        cr_assert_not(agree(way, "inf", "nan"));
        cr_assert_not(agree(way, "inf", "1e99999"));
        cr_assert_not(agree(way, "nan", "0"));
    }
    cr_assert_not(agree(COMPARE_NUMERIC, "Info", "info"));
    cr_assert(agree(COMPARE_NUMBERS_ONLY, "banana info nano 1", "1"));
}

Test(difference, numbers_only_skips_the_words) {
    cr_assert(agree(COMPARE_NUMBERS_ONLY, "Min=-2, max: 7.50cm.", "-2\n7.5"));
    cr_assert(agree(COMPARE_NUMBERS_ONLY, "3-2 No.5 ...6 --7", "3 - 2, 5, 6, 7"));
    cr_assert(agree(COMPARE_NUMBERS_ONLY, "\033[1;31m4\033[0m", "4"));
    cr_assert_not(agree(COMPARE_NUMBERS_ONLY, "1 2", "2 1"));
    cr_assert_not(agree(COMPARE_NUMBERS_ONLY, "1 2", "1 2 3"));
    cr_assert_not(agree(COMPARE_NUMBERS_ONLY, "x = -1", "x = 1"));
    cr_assert_not(agree(COMPARE_NUMBERS_ONLY, "12", "1 2"));
}

Test(difference, case_and_colours_are_forgiven_only_if_asked) {
    const char *const loud = "\033[2J\033[1;32mÉTÉ\033[m 1.0";
    cr_assert(agree(COMPARE_NUMERIC | IGNORE_CASE | IGNORE_COLOURS, loud, "été 1"));
    cr_assert(agree(COMPARE_EXACT | IGNORE_CASE | IGNORE_COLOURS, loud, "été 1.0"));
    cr_assert_not(agree(IGNORE_CASE, loud, "été 1.0"));
    cr_assert_not(agree(IGNORE_COLOURS, loud, "été 1.0"));
    cr_assert_not(agree(IGNORE_CASE, "ete", "été"));
}

Test(difference, what_cannot_be_seen_is_spelled_out) {
    g_autofree char *text = comparable("a\0\t\033\\n\u00ad é\n", 12, COMPARE_EXACT);
    g_autofree char *shown = made_visible(text);
    cr_assert_str_eq(shown, "a\\0\\t\\x1b\\\\n\\u00ad é\n");
    g_autofree char *dots = g_strnfill(5000, '.');
    g_autofree char *long_line = g_strconcat(dots, "x", dots, NULL);
    g_autofree char *difference = first_difference(long_line, dots, COMPARE_EXACT, 0);
    assert_contains(difference, ".x.");
    cr_assert_lt(strlen(difference), 500);
}

/* In `output`, | stands for a read. */
static bool forgiven(Comparison comparison, const char *input, const char *output,
                     const char *expected) {
    g_auto(GStrv) turns = g_strsplit(output, "|", -1);
    return agree_but_for_prompts(turns, expected, input, (Standard){comparison, 0, SPACES_FREE},
                                 &(Places){0});
}

Test(prompts, any_wording_is_forgiven) {
    FOR_EACH_TEXT (output, TEXTS("|Sum: 7\n", "a? |b? |Sum: 7\n", "Second|Second|Sum: 7\n",
                                 "== Adder ==\n\nEnter number 1\n|Enter number 2\n|Sum: 7\n",
                                 "Give 2 numbers:\n|Now the other one\n|Sum: 7\n",
                                 "Sum: |Sum: 7\nPress Enter to leave.\n|")) {
        FOR_EACH_TEXT (expected, TEXTS("Sum: 7\n", "a: b: Sum: 7\n", "Two numbers?\nSum: 7\n")) {
            cr_assert(forgiven(COMPARE_SPACING, "3 4\n", output, expected), "%s", output);
            cr_assert(forgiven(COMPARE_EXACT, "3 4\n", output, expected), "%s", output);
        }
        cr_assert(forgiven(COMPARE_NUMBERS_ONLY, "3 4\n", output, "Type 2 numbers: 7cm"), "%s",
                  output);
    }
    cr_assert(
        forgiven(0, "1\n0\n", "1. add\n0. quit\n> |Total 5\n1. add\n0. quit\n> |", "Total 5"));
    cr_assert(forgiven(0, "a\nb\n", "? |Results:\n|A\n? |B\n", "Results:\nA\nB\n"));
}

Test(prompts, an_answer_is_no_prompt) {
    cr_assert_not(forgiven(0, "3 4", "a? |Sum: 8", "Sum: 7"));
    cr_assert_not(forgiven(0, "3 4", "a? |7", "Sum: 7"));
    cr_assert_not(forgiven(0, "3 4", "a? |", "Sum: 7"));
    cr_assert_not(forgiven(0, "3 4", "a? |Sum: 7\nBye now\n", "Sum: 7"));
    cr_assert_not(forgiven(0, "1 2 3", "|1\n|2\n|3\n|", "2"));
    cr_assert_not(forgiven(0, "4 6", "|4 is prime\n|6 is prime\n|", ""));
    cr_assert_not(forgiven(0, "4 5", "|it is prime\n|it is prime\n|", "it is prime"));
    cr_assert_not(forgiven(0, "a cat\nwho?\n", "|a cat\n|", ""));
    cr_assert_not(forgiven(0, "a cat\nwho?\n", "|who?\n|", ""));
    cr_assert_not(forgiven(0, "a cat\nwho?\n", "||", "who?\n"));
    cr_assert_not(forgiven(0, "1 2", "|1|2|", "1 2"));
    cr_assert_not(forgiven(0, "1 2", "|1 |2 |", "12"));
}
