#pragma GCC diagnostic ignored "-Wall"

int pick(int n) {
    return n;
}

int fetch(int n) {
    return n;
}
