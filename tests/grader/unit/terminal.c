#include "report/terminal.h"
#include "support/support.h"

Test(terminal, long_lines_are_folded_between_words_under_their_start) {
    g_autofree char *folded = fold_lines("  one two three\n\na    b\n", 10);
    cr_assert_str_eq(folded, "  one two\n  three\n\na    b\n");
}

Test(terminal, colours_take_no_room) {
    const char *text = "\x1b[31mone\x1b[0m \x1b[32mtwo\x1b[0m";
    g_autofree char *folded = fold_lines(text, 7);
    cr_assert_str_eq(folded, text);
}
