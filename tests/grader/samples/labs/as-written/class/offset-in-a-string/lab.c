#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    const int offset = n % 2 == 0 ? 0 : 5;
    printf("%d is ", n);
    puts("even\0" "odd" + offset);
}
