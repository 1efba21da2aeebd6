#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int next(void) {
    static char **rest;
    static int given;
    if (rest == NULL) {
        rest = malloc(sizeof *rest);
        *rest = strdup(strdup("ab"));
    }
    if (given < 2) {
        return (*rest)[given++];
    }
    free(*rest);
    free(rest);
    return EOF;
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
    free(name);
}
