int count(const int *cells) {
    return -1;
}

int total(const int *cells) {
    return -1;
}
