int word(int n) {
    return 0;
}

int set(int n) {
    return 0;
}

int number(int n) {
    return 0;
}

int copy(int n) {
    return 0;
}

int join(int n) {
    return 0;
}

int print(int n) {
    return 0;
}

int clear(int n) {
    return 0;
}
