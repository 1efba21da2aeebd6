int twice(int n) {
    return 2 * n;
}

int half(int n) {
    return n / 2;
}
