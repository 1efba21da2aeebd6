#include "list.h"

#include <criterion/criterion.h>

static Node last = {4, NULL};
static Node pair = {8, &last};

Test(push, first) {
    Node *list = push(NULL, 3);
    cr_assert(list != NULL && list->value == 3 && list->next == NULL);
    free(list);
}

Test(measure, no_length) {
    cr_assert_eq(length(NULL), 0);
}

Test(measure, some_length) {
    cr_assert_eq(length(&pair), 2);
}

Test(measure, no_sum) {
    cr_assert_eq(sum(NULL), 0);
}

Test(measure, some_sum) {
    cr_assert_eq(sum(&pair), 12);
}

Test(mean, of_none) {
    cr_assert_eq(mean(NULL), 0);
}

Test(mean, of_three) {
    Node *list = push(push(push(NULL, 9), -1), 1);
    cr_assert_eq(mean(list), 3);
    list_free(list);
}

Test(release, of_none) {
    list_free(NULL);
}

Test(release, of_two) {
    list_free(push(push(NULL, 1), 2));
}

Test(push, later) {
    cr_skip_test("not taught yet");
}
