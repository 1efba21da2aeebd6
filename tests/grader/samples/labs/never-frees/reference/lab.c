#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *n = calloc(1, sizeof *n);
    scanf("%d", n);
    puts(*n % 2 == 0 ? "even" : "odd");
}
