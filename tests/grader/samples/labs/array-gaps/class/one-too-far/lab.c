int unset[4];
int set[4] = {1};
int calls;

int common(int n) {
    for (int *cell = unset; cell < unset + n + 1; cell++) {
        *cell = calls;
    }
    return n + 1;
}

int before(int n) {
    for (int *cell = set - 1; cell < set + n; cell++) {
        *cell = calls;
    }
    return n + 1;
}

int hidden(int n) {
    static int cells[4];
    for (int *cell = cells; cell < cells + n + 1; cell++) {
        *cell = calls;
    }
    return n + 1;
}

int variable(int n) {
    int cells[n];
    for (int *cell = cells; cell < cells + n + 1; cell++) {
        *cell = calls;
    }
    return n + 1;
}

int given(int *cells, int n) {
    for (int i = 0; i <= n; i++) {
        cells[i] = 0;
    }
    return n + 1;
}
