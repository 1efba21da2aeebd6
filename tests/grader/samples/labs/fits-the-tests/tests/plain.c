#include <criterion/criterion.h>

int find(const int *cells, int n, int wanted);
int root(int n);
void reverse(int *cells, int n);
void shift(int *cells, int n);

static const int odd[] = {1, 3, 5, 7};

Test(find, present) {
    cr_assert_eq(find(odd, 4, 5), 2);
    cr_assert_eq(find(odd, 4, 1), 0);
}

Test(find, absent) {
    cr_assert_eq(find(odd, 4, 4), -1);
}

Test(root, once) {
    cr_assert_eq(root(123), 6);
}

Test(root, twice) {
    cr_assert_eq(root(9875), 2);
}

Test(reverse, three) {
    int cells[] = {1, 2, 3};
    reverse(cells, 3);
    cr_assert_arr_eq(cells, ((int[]){3, 2, 1}), sizeof cells);
}

Test(shift, three) {
    int cells[] = {1, 2, 3};
    shift(cells, 3);
    cr_assert_arr_eq(cells, ((int[]){2, 3, 1}), sizeof cells);
}
