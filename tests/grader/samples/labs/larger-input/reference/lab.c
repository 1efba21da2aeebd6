#include <stdio.h>
int main(void) {
    int last;
    int count = 0;
    scanf("%d", &last);
    for (int n = 2; n <= last; n++) {
        int is_prime = 1;
        for (int d = 2; d * d <= n; d++) {
            if (n % d == 0) {
                is_prime = 0;
            }
        }
        count += is_prime;
    }
    printf("%d\n", count);
    return 0;
}