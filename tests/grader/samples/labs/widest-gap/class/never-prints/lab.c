#include <stdio.h>

int main(void) {
    int n, t[50], widest = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &t[i]);
    for (int i = 1; i < n; i++)
        widest = t[i] - t[i - 1];
    return 0;
}
