int length(const char *word) {
    return 0;
}
