#include "judge/layout.h"

#include "base/list.h"
#include "support/support.h"

static Spaces spaces_for(const char *const *typed, const char *const *expected) {
    return spaces_of_task(typed, expected, (Standard){.comparison = COMPARE_SPACING});
}

Test(layout, spaces_count_where_a_copy_of_the_input_would_pass) {
    cr_expect_eq(spaces_for(TEXTS("a  b\n", "c\n"), TEXTS("a b\n", "c\n")), SPACES_WITHIN_LINES);
    cr_expect_eq(spaces_for(TEXTS("a b\n"), TEXTS("a\nb\n")), SPACES_WITHIN_LINES);
    cr_expect_eq(spaces_for(TEXTS("a \nb\n"), TEXTS("a\nb\n")), SPACES_ALL);
    cr_expect_eq(spaces_for(TEXTS("a\n\nb\n", "\nc\n"), TEXTS("a\nb\n", "c\n")), SPACES_ALL);
}

Test(layout, they_are_free_in_other_tasks) {
    cr_expect_eq(spaces_for(TEXTS("a  b\n", "c\n"), TEXTS("a b\n", "C\n")), SPACES_FREE);
    cr_expect_eq(spaces_for(TEXTS("1\n2\n"), TEXTS("1 2\n")), SPACES_FREE);
    cr_expect_eq(spaces_for(TEXTS("a b"), TEXTS("a b \n")), SPACES_FREE);
    cr_expect_eq(spaces_for(TEXTS("a b \n"), TEXTS("a b \n")), SPACES_FREE);
}

Test(layout, the_ends_of_lines_count_only_where_they_are_the_task) {
    const Standard within = {.spaces = SPACES_WITHIN_LINES};
    const Standard all = {.spaces = SPACES_ALL};
    cr_expect_not(loses_layout("\na b \n \nc", "a b\n\nc\n", within));
    cr_expect(loses_layout("a  b\n\nc\n", "a b\n\nc\n", within));
    cr_expect(loses_layout("a b\nc\n", "a b\n\nc\n", within));
    cr_expect(loses_layout("a b \n", "a b\n", all));
    cr_expect(loses_layout("\na b\n", "a b\n", all));
    cr_expect_not(loses_layout("a b", "a b\n", all));
}
