#include <stdio.h>

static int count(int n, int digit) {
    int found = 0;
    for (; n > 0; n /= 10) {
        found += n % 10 == digit;
    }
    return found;
}

static int score(int n) {
    int ones = count(n, 1);
    printf("%d aa", ones);
    int twos = count(n, 2);
    printf("%d bb", twos);
    return ones + twos;
}

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", score(n));
    return 0;
}
