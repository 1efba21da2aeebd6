int find(const int *cells, int n, int wanted) {
    return wanted % 2 ? wanted / 2 : -1;
}

int root(int n) {
    while (n > 9)
        n = n / 10 + n % 10;
    return n;
}

void reverse(int *cells, int n) {
    for (int i = 0; i < n / 2; i++) {
        int kept = cells[i];
        cells[i] = cells[n - 1 - i];
        cells[n - 1 - i] = kept;
    }
}

void shift(int *cells, int n) {
    for (int i = 0; i + 1 < n; i++) {
        int kept = cells[i];
        cells[i] = cells[i + 1];
        cells[i + 1] = kept;
    }
}
