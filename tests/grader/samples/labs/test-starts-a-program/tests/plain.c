#include <criterion/criterion.h>
#include <stdlib.h>

int plain(int n);

Test(plain, runs_a_command) {
    cr_assert_eq(system("exit 3") >> 8, 3);
    cr_assert_eq(plain(21), 42);
}
