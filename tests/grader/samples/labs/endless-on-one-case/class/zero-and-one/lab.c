#include <stdio.h>

int main(void) {
    int n;
    int steps = 0;
    scanf("%d", &n);
    while (n != 2) {
        n = n % 2 == 0 ? n / 2 : n > 1 ? 3 * n + 1 : n;
        steps++;
    }
    printf("%d\n", steps + 1);
    return 0;
}
