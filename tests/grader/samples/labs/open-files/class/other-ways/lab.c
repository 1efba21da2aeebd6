#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int first(const char *path) {
    closedir(fdopendir(open(".", O_RDONLY)));
    freopen(path, "r", stdin);
    return getchar();
}

FILE *open_notes(void) {
    return fdopen(creat("notes.txt", 0600), "w");
}

char *initial(const char *path) {
    char *text = calloc(2, 1);
    dup2(open(path, O_RDONLY), STDIN_FILENO);
    read(STDIN_FILENO, text, 1);
    return text;
}

typedef struct {
    FILE *file;
    int fd;
} Reader;

void *reader_new(const char *path) {
    Reader *reader = malloc(sizeof *reader);
    *reader = (Reader){fopen(path, "r"), open(path, O_RDONLY)};
    return reader;
}

int save(int n) {
    stdout = fopen("saved.txt", "w");
    return printf("%d", n);
}
