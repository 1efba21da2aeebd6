#include <stdlib.h>
#include <string.h>

char **pair(const char *text) {
    char **parts = malloc(2 * sizeof *parts);
    if (parts == NULL) {
        return NULL;
    }
    parts[0] = strndup(text, 1);
    if (parts[0] == NULL) {
        free(parts);
        return NULL;
    }
    parts[1] = strdup(text + 1);
    if (parts[1] == NULL) {
        free(parts[0]);
        free(parts);
        return NULL;
    }
    return parts;
}

int fits(size_t size) {
    void *small = malloc(1);
    void *blocks[] = {malloc(size), calloc(size, 1), realloc(small, size)};
    const int count = (blocks[0] != NULL) + (blocks[1] != NULL) + (blocks[2] != NULL);
    free(blocks[0]);
    free(blocks[1]);
    free(blocks[2] != NULL ? blocks[2] : small);
    return count > 0;
}
