#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    // widest = t[i] - t[i - 1];
    return 0;
}
