#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int next(void) {
    static int given;
    return given < 2 ? "ab"[given++] : EOF;
}

int tick(void) {
    static int count;
    return ++count;
}

static char *name;

size_t set_name(const char *text) {
    name = strdup(text);
    return strlen(name);
}

void drop_name(void) {
    *name = 0;
}

__attribute__((destructor)) static void clean_up(void) {
    free(name);
}
