#include <stdio.h>
#define MOST 40

int main {
    int n;
    double value, total = 0;
    char unit[MOST];
    scanf("%d %s", &n, unit);
    for (int i = 0; i < n; i++) {
        scanf("%lf", &value);
        if (value > 0) {
            total += value;
        }
    }
    printf("%.1f %s\n", total, unit);
    return 0;
}
