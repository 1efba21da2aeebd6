int twice(int n) {
    return 2 * n;
}

int half(int n) {
    return 0;
}
