#include <stdbool.h>

bool is_leap(int year) {
    if (year % 100 == 0) {
        return year % 100 == 0;
    }
    return year % 4 == 0;
}
