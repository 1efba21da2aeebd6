#include <criterion/criterion.h>

int twice(int n);

Test(twice, of_two) {
    cr_assert_eq(twice(2), 4);
}
