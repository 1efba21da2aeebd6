#include <stdio.h>

int main(void) {
    int n, t[50], rises = 1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &t[i]);
    if (t[0] > t[n - 1])
        rises = 0;
    puts(rises ? "yes" : "no");
    return 0;
}
