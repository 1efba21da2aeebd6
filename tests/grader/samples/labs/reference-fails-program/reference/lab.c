#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    puts(n % 2 == 0 ? "even" : "odd");
}
