#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int sum = 0;
    for (int rest = n; rest > 0; rest /= 10) {
        sum += rest % 10;
    }
    printf("Digits of %d make %d\nLast digit: %d\n", n, sum, n / 10);
    return 0;
}
