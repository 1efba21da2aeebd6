#include <stdio.h>

int main(void) {
    int sum = 0;
    int number;
    while (scanf("%d", &number) == 1) {
        sum = sum + number;
    }
    printf("Sum: %d\n", sum);
}
