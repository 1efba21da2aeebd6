int find(const int *cells, int n, int wanted) {
    return 0;
}

int root(int n) {
    return 0;
}

void reverse(int *cells, int n) {
}

void shift(int *cells, int n) {
}
