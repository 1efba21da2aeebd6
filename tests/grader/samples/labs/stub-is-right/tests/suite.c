#include <criterion/criterion.h>

int is_full(void);

Test(is_full, at_first) {
    cr_assert_eq(is_full(), 0);
}
