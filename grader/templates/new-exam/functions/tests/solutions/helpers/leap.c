#include <stdbool.h>

static bool divides(int divisor, int number) {
    return number / divisor * divisor == number;
}

bool is_leap(int year) {
    return divides(400, year) || (divides(4, year) && !divides(100, year));
}
