#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    int peak = a;
    if (b > peak)
        peak = b;
    if (c > peak)
        peak = c;
    printf("Highest: %d %d\n", peak, a + b + c);
    return 0;
}
