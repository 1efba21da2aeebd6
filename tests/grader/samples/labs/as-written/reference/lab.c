#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    printf("%d is %s\n", n, n % 2 == 0 ? "even" : "odd");
}
