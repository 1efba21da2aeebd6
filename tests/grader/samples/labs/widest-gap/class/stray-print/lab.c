#include <stdio.h>

void sort(int t[], int n) {
    for (int i = 1; i < n; i++) {
        int value = t[i];
        int j = i;
        while (j > 0 && t[j - 1] > value) {
            t[j] = t[j - 1];
            j--;
        }
        t[j] = value;
    }
}

void show(const int t[], int from, int to, int n) {
    for (int i = 0; i < n; i++)
        if (i >= from && i <= to)
            printf("%d\n", t[i]);
}

int main(void) {
    int n, t[50];
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &t[i]);
    sort(t, n);
    int widest = 0, at = 0, last = 0;
    for (int i = 1; i < n; i++) {
        int gap = t[i] - t[i - 1];
        if (gap > widest) {
            widest = gap;
            at = i;
        }
    }
    last = at;
    printf("(%d)\n", last);
    show(t, at - 1, at, n);
    return 0;
}
