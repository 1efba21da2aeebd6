int find(const int *cells, int n, int wanted) {
    for (int i = 0; i < n; i++)
        if (cells[i] == wanted)
            return i;
    return -1;
}

int root(int n) {
    return n % 10;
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
