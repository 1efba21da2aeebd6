int plain(int n) {
    return 2 * n;
}

int judged(int n) {
    return 2 * n;
}
