#include <stdio.h>

int main(void) {
    int a, b;
    printf("Enter two numbers: ");
    scanf("%d %d", &a, &b);
    if (b == 0) {
        printf("\n");
    } else {
        printf("Result: %d\n", a / b);
    }
    return 0;
}
