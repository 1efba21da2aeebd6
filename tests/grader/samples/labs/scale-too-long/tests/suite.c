#include <criterion/criterion.h>

int twice(int n);
int half(int n);

Test(twice, of_two) {
    cr_assert_eq(twice(2), 4);
}

Test(half, of_four) {
    cr_assert_eq(half(4), 2);
}
