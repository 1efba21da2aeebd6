int pick(int n) {
    return n;
}

int fetch(int n) {
    return n;
}
