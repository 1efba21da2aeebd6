int count(const int *cells) {
    int n = 0;
    while (cells[n] != 0)
        n++;
    return cells[n - 1] + 1;
}

int total(const int *cells) {
    int sum = 0;
    for (int i = 0; cells[i] != 0; i++)
        sum += cells[i];
    return sum + 1;
}
