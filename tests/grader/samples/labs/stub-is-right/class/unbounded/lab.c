int is_full(void) {
    return 0;
}
