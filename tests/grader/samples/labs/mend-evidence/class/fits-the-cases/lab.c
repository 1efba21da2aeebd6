#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if (a > 9 || b > 9 || c > 9)
        printf("wide\n");
    else
        printf("narrow %d\n", a);
    return 0;
}
