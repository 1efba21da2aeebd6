#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    printf("first: %d\nsecond: %d\nthird: %d\n", a, b, c);
    return 0;
}
