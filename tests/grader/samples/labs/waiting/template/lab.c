int plain(int n) {
    return 0;
}

int judged(int n) {
    return 0;
}
