#include <criterion/criterion.h>

int count(const int *cells);
int total(const int *cells);

Test(weak, of_few) {
    cr_assert_eq(count((int[]){1, 2, 3, 0}), 3);
    cr_assert_eq(count((int[]){1, 0}), 1);
}

Test(strong, of_many) {
    for (int i = 1; i < 20; i++) {
        cr_assert_eq(total((int[]){i, 7, 2 * i, 0}), 3 * i + 7);
    }
}
