#include <stdio.h>

static void swap(int *a, int *b) {
    int t = *a;
    *a = *b;
    *b = t;
}

static void show(const int v[], int n) {
    for (int row = 1; row <= n; row++) {
        for (int i = 0; i < row; i++) {
            printf("%d ", v[i]);
        }
        printf("\n");
    }
}

int main(void) {
    int v[20];
    int n;
    int half;
    int i = 0;
    scanf("%d", &n);
    while (i < n) {
        scanf("%d", &v[i]);
        i++;
    }
    half = n / 2;
    i = 0;
    while (i < half) {
        swap(&v[i], &v[n - 1 - i]);
        i++;
    }
    show(v, n);
    return 0;
}
