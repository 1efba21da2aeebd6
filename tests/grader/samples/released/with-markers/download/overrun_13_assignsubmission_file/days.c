#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool is_leap(int year);

int main(void) {
    int year, *spare = malloc(sizeof(int));
    scanf("%d", &year);
    spare[1] = year;
    free(spare);
    printf("%d has %d days\n", year, is_leap(year) ? 366 : 365);
}
