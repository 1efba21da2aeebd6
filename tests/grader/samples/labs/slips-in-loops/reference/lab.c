#include <stdio.h>

int main(void) {
    int n, count = 0, mirrors = 0, roots = 0;
    do {
        scanf("%d", &n);
        if (n == 0) break;
        count++;
        int low = 0, high = 100;
        while (low <= high) {
            int middle = (low + high) / 2;
            if (middle * middle <= n) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        roots += high;
        int rest = n, mirror = 0;
        while (rest > 0) {
            mirror = mirror * 10 + rest % 10;
            rest /= 10;
        }
        mirrors += mirror == n;
    } while (n != 0);
    printf("%d %d %d\n", count, roots, mirrors);
    return 0;
}
