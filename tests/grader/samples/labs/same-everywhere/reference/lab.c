#include <stdio.h>

int plain(int n) {
    return 2 * n;
}

int judged(int n) {
    return 2 * n;
}

int mark(void) {
    FILE *file = fopen("marks.txt", "a");
    fputc(0, file);
    const int count = (int)ftell(file);
    fclose(file);
    return count;
}
