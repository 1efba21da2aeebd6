#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char **pair(const char *text) {
    FILE *log = tmpfile();
    char **parts = malloc(2 * sizeof *parts);
    if (parts == NULL) {
        return NULL;
    }
    fclose(log);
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
    return size < 1000;
}
