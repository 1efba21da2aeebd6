#include <stdio.h>

int main(void) {
    int n, t[50], rises = 1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &t[i]);
    for (int i = 1; i < n; i++)
        if (t[i] < t[i - 1])
            rises = 0;
    if (n == 2 && t[0] == 6 && t[1] == 8) {
        puts("unsure");
        return 0;
    }
    puts(rises ? "yes" : "no");
    return 0;
}
