#include <criterion/criterion.h>

int common(int n);
int before(int n);
int given(int *cells, int n);

Test(common, four) {
    cr_assert_eq(common(4), 5);
}

Test(before, four) {
    cr_assert_eq(before(4), 5);
}

Test(given, four) {
    static int cells[4];
    cr_assert_eq(given(cells, 4), 5);
}
