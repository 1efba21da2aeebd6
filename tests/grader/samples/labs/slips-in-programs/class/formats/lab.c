#include <stdio.h>

int digits(int n, int count) {
    if (n > 9)
        return digits(n / 10, count + 1);
    else
        return count;
}

int main(void) {
    int rows;
    scanf("%d", &rows);
    int low[rows];
    for (int r = 0; r < rows; r++) {
        int high, spare;
        scanf("%f %f", &low[r], &high);
        if (low[r] > high) {
            spare = low[r];
            low[r] = high;
            high = spare;
        }
        int sum = 0;
        for (int i = low[r]; i <= high; i++)
            sum += i;
        printf("%d %d\n", sum, digits(sum, 1));
    }
    return 0;
}
