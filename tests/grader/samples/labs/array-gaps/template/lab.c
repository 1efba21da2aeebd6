int common(int n) {
    return 0;
}

int before(int n) {
    return 0;
}

int hidden(int n) {
    return 0;
}

int variable(int n) {
    return 0;
}

int given(int *cells, int n) {
    return 0;
}
