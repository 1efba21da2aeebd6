#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    for (int row = n; row > 0; row--) {
        printf("%*s", n - row, "");
        for (int i = 1; i < row; i++) {
            printf("* ");
        }
        printf("*\n");
    }
    return 0;
}
