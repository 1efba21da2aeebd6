#include <criterion/criterion.h>

int pick(int n);

Test(plain, far, .description = "picks 4321") {
    cr_assert_eq(pick(4321), 4321);
}

Test(plain, near) {
    cr_assert_eq(pick(7), 7);
}
