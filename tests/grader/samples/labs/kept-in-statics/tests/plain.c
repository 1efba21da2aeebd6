#include <criterion/criterion.h>
#include <stdio.h>

int next(void);
size_t set_name(const char *text);
void drop_name(void);

Test(next, stops_half_way) {
    cr_assert_eq(next(), 'a');
}

Test(next, reaches_the_end) {
    next();
    next();
    cr_assert_eq(next(), EOF);
}

Test(name, is_dropped) {
    cr_assert_eq(set_name("Ada"), 3);
    drop_name();
}
