static int count;

int is_full(void) {
    return count == 100;
}
