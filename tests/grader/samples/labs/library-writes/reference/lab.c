#include <stdio.h>
#include <string.h>

int word(int n) {
    char text[5];
    sscanf("1 abcd", "%*d %s", text);
    return n - 4 + strlen(text);
}

int set(int n) {
    char text[5];
    int share = 0;
    sscanf("5% a]cd!", "%d%% %[]a-z]", &share, text);
    return n - 4 + strlen(text);
}

int number(int n) {
    int value = 0;
    sscanf("4", "%d", &value);
    return n - 4 + value;
}

int copy(int n) {
    char text[5];
    const char *from = "abcd";
    strcpy(text, from);
    return n - 4 + strlen(text);
}

int join(int n) {
    int size = 5;
    char text[size];
    strcpy(text, "ab");
    strcat(text, "cd");
    return n - 4 + strlen(text);
}

int print(int n) {
    char text[5];
    return n - 4 + sprintf(text, "%d", 1230 + n);
}

int clear(int n) {
    int cells[4];
    memset(cells, 0, n * sizeof(int));
    return cells[0] + n;
}
