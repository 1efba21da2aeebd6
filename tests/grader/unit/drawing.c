#include "judge/drawing.h"

#include "support/support.h"

#define PYRAMID "  *\n * *\n* * *\n"
#define NUMBERS "   1\n  1 1\n 1 2 1\n1 3 3 1\n"

Test(drawing, a_picture_may_be_shifted_or_spread_out) {
    cr_expect_not(loses_shape("    * \n   * * \n\n  * * *", PYRAMID));
    cr_expect_not(loses_shape("    *\n  *   *\n*   *   *\n", PYRAMID));
    cr_expect(is_same_picture("* * *\n*   *\n", "***\n* *\n"));
    cr_expect(is_same_picture("* * \b\n* \b\n", "* *\n*\n"));
}

Test(drawing, a_picture_keeps_its_rows_and_columns) {
    cr_expect(loses_shape("*\n* *\n* * *\n", PYRAMID));
    cr_expect(loses_shape("* * *\n * *\n  *\n", PYRAMID));
    cr_expect(loses_shape("    *\n  * *\n* * *\n", PYRAMID));
    cr_expect(loses_shape("* * * * * *", PYRAMID));
    cr_expect(loses_shape("****\n* *\n****\n", "****\n*  *\n****\n"));
    cr_expect(loses_shape("█\n █\n██\n", " █\n█\n██\n"));
}

Test(drawing, numbers_keep_their_rows_and_their_lean_at_any_width) {
    cr_expect_not(loses_shape("      1\n    1   1\n  1   2   1\n1   3   3   1\n", NUMBERS));
    cr_expect_not(
        loses_shape("1\n2\t3\n4\t5\t6\n7\t8\t9\t10\n", " 1\n 2  3\n 4  5  6\n 7  8  9 10"));
    cr_expect_not(loses_shape(NUMBERS, "1\n1 1\n1 2 1\n1 3 3 1\n"));
    cr_expect(loses_shape("1\n1 1\n1 2 1\n1 3 3 1\n", NUMBERS));
    cr_expect(loses_shape("1 1 1 1 2 1 1 3 3 1\n", NUMBERS));
}

Test(drawing, a_pyramid_without_spaces_keeps_its_lean) {
    cr_expect(loses_shape("1\n121\n12321\n1234321\n", "   1\n  121\n 12321\n1234321\n"));
    cr_expect(loses_shape("A\nAB\nABC\nABCD\n", "   A\n  AB\n ABC\nABCD\n"));
}

Test(drawing, labelled_bars_keep_their_rows) {
    cr_expect(loses_shape("a: ***b: **c: *", "a: ***\nb: **\nc: *\n"));
    cr_expect_not(loses_shape("ab:***\nc:   **\nd: **\n", " ab: ***\n  c: **\n   d: **\n"));
    cr_expect_not(is_picture("Wait...\nDone!!\n"));
    cr_expect_not(is_picture("*** Sums ***\nn?\n*** 5 ***\n"));
}

Test(drawing, lists_tables_and_sentences_are_no_pictures) {
    cr_expect_not(loses_shape("+ - +", "+\n-\n+\n"));
    cr_expect_not(loses_shape("1 10 100 1000", "1\n10\n100\n1000\n"));
    cr_expect_not(loses_shape("1 2 3 4 5 6 7 8", "1 2\n3 4\n5 6\n7 8\n"));
    cr_expect_not(loses_shape("3 1 2 4 5 6", "3\n1 2\n4 5 6\n"));
    cr_expect_not(is_picture("1 1 1 1 1\n2 1 1 1\n2 2 1\n3 2\n3 1 1\n4 1\n5\n"));
    cr_expect(is_picture("A\nA B\nA B C\nA B\nA\n"));
    cr_expect_not(
        loses_shape("go we go we all go we all go on", "go\nwe go\nwe all go\nwe all go on"));
}
