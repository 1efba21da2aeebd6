#include "../src/list.h"

#include <criterion/criterion.h>
#include <criterion/new/assert.h>

/* The list 1, 2, ..., last. */
static Node *count_to(int last) {
    Node *list = NULL;
    for (int value = last; value > 0; value--) {
        cr_assert(list_push(&list, value));
    }
    return list;
}

/* The list's values as the digits of one number. */
static int digits(const Node *list) {
    int number = 0;
    for (; list != NULL; list = list->next) {
        number = 10 * number + list->value;
    }
    return number;
}

static bool is_even(int value) {
    return value % 2 == 0;
}

Test(push, starts_a_list) {
    Node *list = NULL;
    cr_assert(list_push(&list, 7));
    cr_assert_not_null(list);
    cr_assert_eq(list->value, 7);
    cr_assert_null(list->next);
    list_free(list);
}

Test(push, adds_at_the_front) {
    Node *list = count_to(3);
    cr_assert(eq(int, digits(list), 123));
    list_free(list);
}

Test(free, frees_every_node) {
    list_free(NULL);
    list_free(count_to(4));
}

Test(length, of_no_node) {
    cr_assert_eq(list_length(NULL), 0);
}

Test(length, of_several) {
    Node *list = count_to(5);
    cr_assert_eq(list_length(list), 5);
    list_free(list);
}

Test(reverse, turns_a_list_round) {
    Node *list = list_reverse(count_to(4));
    cr_assert(eq(int, digits(list), 4321));
    list_free(list);
}

Test(reverse, leaves_short_lists_alone) {
    Node *list = count_to(1);
    cr_assert_null(list_reverse(NULL));
    cr_assert_eq(list_reverse(list), list);
    list_free(list);
}

Test(filter, drops_the_first_and_the_last) {
    Node *list = list_filter(count_to(5), is_even);
    cr_assert(eq(int, digits(list), 24));
    list_free(list);
}

Test(filter, keeps_the_last) {
    Node *list = list_filter(count_to(2), is_even);
    cr_assert(eq(int, digits(list), 2));
    list_free(list);
}
