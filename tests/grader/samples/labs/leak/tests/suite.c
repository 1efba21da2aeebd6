#include <criterion/criterion.h>

int length(const char *word);

Test(length, short_word) {
    cr_assert_eq(length("an"), 2);
}

Test(length, long_word) {
    cr_assert_eq(length("anvil"), 5);
}
