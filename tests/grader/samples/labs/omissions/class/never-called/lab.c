#include <stdio.h>
void sort(int t[], int count) {
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            if (t[j] < t[i]) {
                int kept = t[i];
                t[i] = t[j];
                t[j] = kept;
            }
        }
    }
}

int main(void) {
    int n, bonus, a[100];
    scanf("%d %d", &n, &bonus);
    if (bonus < 0) {
        printf("refused\n");
        return 0;
    }
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
    }
    for (int i = 0; i < n; i++) {
        printf("%d\n", a[i] + bonus);
    }
    return 0;
}