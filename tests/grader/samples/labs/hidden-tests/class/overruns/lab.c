int pick(int n) {
    int cells[3] = {0};
    return cells[n];
}

int fetch(int n) {
    int cells[3] = {0};
    return cells[n];
}
