#include <criterion/criterion.h>

int plain(int n);

Test(plain, doubles) {
    cr_assert_eq(plain(21), 42);
}
