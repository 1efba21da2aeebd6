#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    int rest = n % 2;
    if (rest =! 0) {
        printf("%d is odd\n", n);
    } else {
        printf("%d is even\n", n);
    }
}
