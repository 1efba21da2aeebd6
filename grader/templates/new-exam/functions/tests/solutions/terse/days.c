#include <stdbool.h>
#include <stdio.h>

bool is_leap(int);

int main(void) {
    int y;
    if (scanf("%d", &y) == 1) printf("%d has %d days", y, 365 + is_leap(y));
}
