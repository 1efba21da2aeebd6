int is_full(void) {
    return -1;
}
