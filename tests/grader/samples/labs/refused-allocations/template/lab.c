#include <stddef.h>

char **pair(const char *text) {
    return NULL;
}

int fits(size_t size) {
    return 0;
}
