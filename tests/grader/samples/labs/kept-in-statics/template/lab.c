#include <stddef.h>

int next(void) {
    return 0;
}

int tick(void) {
    return 0;
}

size_t set_name(const char *text) {
    return 0;
}

void drop_name(void) {
}
