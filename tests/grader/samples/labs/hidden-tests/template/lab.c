int pick(int n) {
    return 0;
}

int fetch(int n) {
    return 0;
}
