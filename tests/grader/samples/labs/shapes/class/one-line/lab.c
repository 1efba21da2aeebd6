#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    for (int row = 1; row <= n; row++) {
        printf("%*s", n - row, "");
        for (int i = 1; i < row; i++) {
            printf("* ");
        }
        printf("* ");
    }
    return 0;
}
