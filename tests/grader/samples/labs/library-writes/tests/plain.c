#include <criterion/criterion.h>

int word(int n);

Test(word, counts) {
    cr_assert_eq(word(3), 3);
    cr_assert_eq(word(4), 4);
}

int set(int n);

Test(set, counts) {
    cr_assert_eq(set(3), 3);
    cr_assert_eq(set(4), 4);
}

int number(int n);

Test(number, counts) {
    cr_assert_eq(number(3), 3);
    cr_assert_eq(number(4), 4);
}

int copy(int n);

Test(copy, counts) {
    cr_assert_eq(copy(3), 3);
    cr_assert_eq(copy(4), 4);
}

int join(int n);

Test(join, counts) {
    cr_assert_eq(join(3), 3);
    cr_assert_eq(join(4), 4);
}

int print(int n);

Test(print, counts) {
    cr_assert_eq(print(3), 3);
    cr_assert_eq(print(4), 4);
}

int clear(int n);

Test(clear, counts) {
    cr_assert_eq(clear(3), 3);
    cr_assert_eq(clear(4), 4);
}
