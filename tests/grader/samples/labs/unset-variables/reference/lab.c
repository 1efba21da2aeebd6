#include <stdio.h>

int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    if (b == 0) {
        printf("Division by zero\n");
    } else {
        printf("Quotient: %d\n", a / b);
    }
    return 0;
}
