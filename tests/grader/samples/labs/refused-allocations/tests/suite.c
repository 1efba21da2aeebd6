#include <criterion/criterion.h>
#include <stdint.h>
#include <stdlib.h>

char **pair(const char *text);
int fits(size_t size);

/* It crashes on a NULL. */
Test(pair, splits) {
    char **parts = pair("abc");
    cr_assert_str_eq(parts[0], "a");
    cr_assert_str_eq(parts[1], "bc");
    free(parts[0]);
    free(parts[1]);
    free(parts);
}

Test(fits, only_small_sizes) {
    cr_assert(fits(8));
    cr_assert_not(fits(SIZE_MAX - 58));
    cr_assert_not(fits(SIZE_MAX / 2));
    cr_assert_not(fits((size_t)1 << 40));
}
