int twice(int n) {
    return 0;
}

int half(int n) {
    return 0;
}
