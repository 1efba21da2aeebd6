#include "array.h"

#include <criterion/criterion.h>

Test(start, is_empty) {
    Array *array = start();
    cr_assert(array != NULL && array->count == 0);
    finish(array);
}

Test(append, two) {
    Array *array = start();
    append(array, 5);
    append(array, 6);
    cr_assert(array->count == 2 && array->cells[1] == 6);
    finish(array);
}

Test(finish, with_cells) {
    Array *array = start();
    append(array, 5);
    finish(array);
}
