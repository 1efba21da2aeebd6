#include <stdbool.h>
#include <stdio.h>

bool is_leap(int year);

int main(void) {
    int year;
    scanf("%d", &year);
    printf("%d has %d days\n", year, is_leap(year) ? 366 : 365);
}
