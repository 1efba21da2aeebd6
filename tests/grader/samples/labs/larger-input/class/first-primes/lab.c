#include <stdio.h>
int main(void) {
    int last;
    int count = 0;
    scanf("%d", &last);
    for (int n = 2; n <= last; n++) {
        if (n == 2 || n == 3 || n == 5 || n == 7 ||
            (n % 2 && n % 3 && n % 5 && n % 7)) {
            count++;
        }
    }
    printf("%d\n", count);
    return 0;
}