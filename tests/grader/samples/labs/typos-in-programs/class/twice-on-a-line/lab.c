#include <stdio.h>
#define MOST 40

int main(void) {
    int n;
    double value, total = 0;
    char unit[MOST];
    scanf("%d %s", &n, unit);
    for (int i = 0; i < n; i++) {
        scanf("%lf", &value);
        if (value > 0) {
            totl = totl + value;
        }
    }
    printf("%.1f %s\n", total, unit);
    return 0;
}
