#include <stdio.h>

int main(void) {
    int n, kept, sum = 0;
    scanf("%d", &n);
    kept = n;
    while (n > 0) {
        sum = sum + n % 10;
        n = n / 10;
    }
    printf("Digits of %d make %d\nLast digit: %d\n", n, sum, kept % 10);
    return 0;
}
