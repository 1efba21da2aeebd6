#include <stdio.h>

int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    if (b == 0) {
        printf("Impossible\n");
    } else {
        printf("Result: %d\n", a * b + b);
    }
    return 0;
}
