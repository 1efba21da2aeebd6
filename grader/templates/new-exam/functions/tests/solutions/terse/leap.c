#include <stdbool.h>

bool is_leap(int y) { return !(y % 4) && (y % 100 || !(y % 400)); }
