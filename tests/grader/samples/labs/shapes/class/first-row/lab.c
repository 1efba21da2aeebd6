#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%*s\n", n, "*");
    return 0;
}
