#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int first(const char *path) {
    FILE *file = fopen(path, "r");
    const int letter = fgetc(file);
    return letter;
}

FILE *open_notes(void) {
    return fopen("notes.txt", "w");
}

char *initial(const char *path) {
    char *text = calloc(2, 1);
    const int fd = open(path, O_RDONLY);
    read(fd, text, 1);
    return text;
}

void *reader_new(const char *path) {
    return strdup(path);
}

int save(int n) {
    FILE *file = fopen("saved.txt", "w");
    const int length = fprintf(file, "%d", n);
    return length;
}
