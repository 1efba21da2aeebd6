#include <criterion/criterion.h>
#include <stdlib.h>

typedef struct node {
    int val;
    struct node *next;
} Node;

Node *append(Node *head, int value);
int is_symmetric(int m[][3], int n);
int digit_sum(int n);
int count_bits(unsigned x);

static void check_and_free(Node *list, int length) {
    for (int i = 1; i <= length; i++) {
        cr_assert_not_null(list);
        cr_assert_eq(list->val, i);
        Node *next = list->next;
        free(list);
        list = next;
    }
    cr_assert_null(list);
}

Test(append, empty) {
    check_and_free(append(NULL, 1), 1);
}

Test(append, one) {
    check_and_free(append(append(NULL, 1), 2), 2);
}

Test(append, two) {
    check_and_free(append(append(append(NULL, 1), 2), 3), 3);
}

Test(is_symmetric, full) {
    int m[3][3] = {{1, 2, 3}, {2, 5, 6}, {3, 6, 9}};
    cr_assert_eq(is_symmetric(m, 3), 1);
}

Test(is_symmetric, single) {
    int m[3][3] = {{7}};
    cr_assert_eq(is_symmetric(m, 1), 1);
}

Test(is_symmetric, small) {
    int m[3][3] = {{1, 2}, {3, 4}};
    cr_assert_eq(is_symmetric(m, 2), 0);
}

Test(is_symmetric, last_row) {
    int m[3][3] = {{1, 2, 3}, {2, 5, 6}, {3, 7, 9}};
    cr_assert_eq(is_symmetric(m, 3), 0);
}

Test(is_symmetric, corner) {
    int m[3][3] = {{1, 2, 3}, {2, 5, 6}, {4, 6, 9}};
    cr_assert_eq(is_symmetric(m, 3), 0);
}

Test(digit_sum, one_digit) {
    cr_assert_eq(digit_sum(7), 7);
}

Test(digit_sum, two_digits) {
    cr_assert_eq(digit_sum(58), 13);
}

Test(digit_sum, zeros) {
    cr_assert_eq(digit_sum(9001), 10);
}

Test(count_bits, one) {
    cr_assert_eq(count_bits(8), 1);
}

Test(count_bits, some) {
    cr_assert_eq(count_bits(13), 3);
}

Test(count_bits, byte) {
    cr_assert_eq(count_bits(255), 8);
}
