#include "tools.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

int calls;

long twice(long number) {
    calls++;
    return 2 * number;
}

float half(float number) {
    return number / 2;
}

char *shout(const char *text) {
    char *loud = text != NULL ? strdup(text) : NULL;
    for (size_t i = 0; loud != NULL && loud[i] != '\0'; i++) {
        loud[i] = (char)toupper(loud[i]);
    }
    return loud;
}

void fill(int *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        cells[i] = (int)i;
    }
}

Point moved(Point point, int (*step)(int)) {
    return (Point){step(point.x), step(point.y), 1};
}

void greet(FILE *file, const char *name) {
    fprintf(file, "Hello, %s\n", name);
    fflush(file);
}

int add_typed(void) {
    int a, b;
    return scanf("%d %d", &a, &b) == 2 ? a + b : -1;
}

int first_of(const int *cells) {
    return cells[0];
}

void quit(int status) {
    exit(status);
}

/* Not the C library's, so that a test can tell which one it calls. */
int abs(int number) {
    return number < 0 ? 100 - number : number;
}

#ifndef WITHOUT_MAIN
int main(void) {
    return 0;
}
#endif
