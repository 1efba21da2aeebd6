#include <stdbool.h>

bool is_leap(int year) {
    /* TODO: replace this body. */
    (void)year;
    return false;
}
