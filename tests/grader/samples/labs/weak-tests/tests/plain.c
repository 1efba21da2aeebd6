#include <criterion/criterion.h>

int count(const int *cells);
int total(const int *cells);

Test(weak, of_one) {
    cr_assert_eq(count((int[]){1, 0}), 1);
}

Test(weak, of_two) {
    cr_assert_eq(count((int[]){8, 2, 0}), 2);
}

Test(weak, of_three) {
    cr_assert_eq(count((int[]){5, 9, 3, 0}), 3);
}

Test(weak, of_four) {
    cr_assert_eq(count((int[]){2, 6, 7, 4, 0}), 4);
}

Test(weak, of_five) {
    cr_assert_eq(count((int[]){3, 1, 8, 1, 5, 0}), 5);
}

Test(strong, of_many) {
    for (int i = 1; i < 20; i++) {
        cr_assert_eq(total((int[]){i, 7, 2 * i, 0}), 3 * i + 7);
    }
}
