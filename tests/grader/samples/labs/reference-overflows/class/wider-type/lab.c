#include <stdio.h>
int main(void) {
    int n;
    long product = 1;
    scanf("%d", &n);
    for (int i = 2; i <= n; i++) {
        product *= i;
    }
    printf("%ld\n", product);
    return 0;
}