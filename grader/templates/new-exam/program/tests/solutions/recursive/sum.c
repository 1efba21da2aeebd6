#include <stdio.h>

static long sum_of_rest(void) {
    long number;
    return scanf("%ld", &number) == 1 ? number + sum_of_rest() : 0;
}

int main(void) {
    printf("Sum: %ld\n", sum_of_rest());
    return 0;
}
