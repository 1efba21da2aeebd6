#include "../src/tools.h"
#include "helpers.h"

#include <criterion/criterion.h>
#include <criterion/logging.h>

static int compare(const int *a, const int *b) {
    return *a - *b;
}

Test(old, right, .description = "every old macro, on right values") {
    int cells[3];
    char *loud = shout("hi");
    const Point point = moved((Point){1, 2, 0}, next_number);
    fill(cells, 3);
    cr_log_info("%d", cells[0]);
    cr_assert_eq(twice(1L << 40), 1L << 41);
    cr_assert_eq(calls, 1, "one call, not %d", calls);
    cr_assert_eq(point.flag, 1);
    cr_assert(point.x == 2 && point.y == 3);
    cr_assert(&cells[1] == cells + 1);
    cr_assert_not(point.x > 2);
    cr_expect_neq(loud, 0);
    cr_expect_lt(-1, 0);
    cr_expect_geq(sizeof cells, 12);
    cr_assert_null(shout(NULL));
    cr_assert_not_null(loud);
    cr_assert_float_eq(half(1), 0.5, 1e-6);
    cr_assert_float_neq(half(1), 0.6, 1e-6);
    cr_assert_str_eq(loud, "HI");
    cr_assert_str_neq(loud, "hi");
    cr_assert_str_not_empty(loud);
    cr_assert_arr_eq(cells, ((int[]){0, 1, 2}), sizeof cells);
    cr_assert_arr_neq(cells, ((int[]){0, 1, 3}), sizeof cells);
    cr_assert_arr_lt_cmp(cells, ((int[]){0, 1, 3}), 3, compare);
    cr_assert_eq(abs(-1), 101);
}

Test(old, number) {
    cr_assert_eq(twice(21),
                 43, "twice is not %s", "thrice");
}

Test(old, comparison) {
    cr_expect(twice(2) > 5);
}

Test(old, real) {
    cr_assert_float_eq(half(3), 1.25, 0.01);
}

Test(old, string) {
    cr_assert_str_eq(shout("a\n"), "B");
}

Test(old, null_string) {
    cr_assert_str_neq(shout(NULL), "B");
}

Test(old, array) {
    int cells[3];
    fill(cells, 3);
    cr_assert_arr_eq(cells, ((int[]){0, 1, 5}), sizeof cells);
}

Test(old, pointer) {
    cr_assert_not_null(shout(NULL));
}

Test(old, outright) {
    cr_log_warn("about to fail");
    cr_assert_fail("no way");
}

#define TWICE(name, number, expected)                                                              \
    Test(old, name) {                                                                              \
        cr_assert_eq(twice(number), expected);                                                     \
    }

TWICE(from_a_macro, 4, 8)

#if 0
Test(old, never_compiled) {
}
#endif

static bool is_out_of_memory;

char *__real_strdup(const char *text);

char *__wrap_strdup(const char *text) {
    return is_out_of_memory ? NULL : __real_strdup(text);
}

Test(old, mocked) {
    is_out_of_memory = true;
    cr_assert_null(shout("a"));
}
