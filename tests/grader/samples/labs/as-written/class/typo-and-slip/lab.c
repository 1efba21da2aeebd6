#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    if (n % 2 != 0) {
        printf(n + " is even");
    } else {
        printf(n + " is odd");
    }
}
