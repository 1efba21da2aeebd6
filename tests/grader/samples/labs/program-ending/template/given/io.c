#include <stdlib.h>
#include <string.h>

static char *first, *second;

static void free_first(void) {
    free(first);
}

__attribute__((constructor)) static void set_up(void) {
    atexit(free_first);
}

__attribute__((destructor)) static void free_second(void) {
    free(second);
}

char *word(void) {
    first = strdup("anvil");
    second = strdup(first);
    return second;
}
