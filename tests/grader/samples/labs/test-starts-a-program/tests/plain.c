#include <criterion/criterion.h>
#include <stdlib.h>

int plain(int n);

Test(plain, runs_a_command) {
    system("clear");
    cr_assert_eq(plain(21), 42);
}
