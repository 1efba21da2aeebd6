#include "search.h"

#include <criterion/criterion.h>

Test(width, is_the_difference) {
    cr_assert_eq(width((Span){2, 9}), 7);
}

Test(is_empty, needs_equal_ends) {
    cr_assert(is_empty((Span){4, 4}));
    cr_assert_not(is_empty((Span){4, 5}));
}
