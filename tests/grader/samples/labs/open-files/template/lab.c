#include <stdio.h>

int first(const char *path) {
    return 0;
}

FILE *open_notes(void) {
    return NULL;
}

char *initial(const char *path) {
    return NULL;
}

void *reader_new(const char *path) {
    return NULL;
}

int save(int n) {
    return 0;
}
