#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    if (n < 0) {
        printf("minus ");
        -n;
    }
    printf("%d tens %d\n", n / 10, n % 10);
    return 0;
}
