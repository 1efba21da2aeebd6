#include "months.h"

#include <criterion/criterion.h>

Test(table, first_two) {
    cr_assert(days[0] == 31 && days[1] == 28);
}

Test(valid, both_ends) {
    cr_assert(is_month(1) && is_month(12) && !is_month(0) && !is_month(13));
}

Test(length, february) {
    cr_assert(length(2) == 28 && length(1) == 31);
}

Test(length, no_such_month) {
    cr_assert(length(13) == 0 && length(3) == 31);
}

Test(total, a_quarter) {
    cr_assert(total(3) == 90);
}

Test(total, a_year) {
    cr_assert(total(12) == 365);
}
