#include <stdio.h>

int main(void) {
    int a, b, c;
    printf("Give 3 numbers: ");
    scanf("%d %d %d", &a, &b, &c);
    int peak = a;
    if (b > peak)
        peak = b;
    if (c < peak)
        peak = c;
    printf("Highest: %d\n", peak);
    return 0;
}
