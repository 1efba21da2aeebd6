#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *n = calloc(1, sizeof *n);
    char *line = calloc(80, 1);
    fgets(line, 80, stdin);
    *n = atoi(line);
    free(line);
    puts(*n % 2 == 0 ? "even" : "odd");
}
