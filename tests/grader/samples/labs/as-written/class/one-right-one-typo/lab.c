#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    int even, rest = n % 2;
    if ((even=!rest)) {
        printf(n + " is even");
    } else {
        printf(n + " is odd");
    }
}
