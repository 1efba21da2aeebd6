#include <stdio.h>

int main(void) {
    int c;
    int previous = 0;
    while ((c = getchar()) != EOF) {
        if (c != ' ') {
            putchar(c);
        }
        previous = c;
    }
    return 0;
}
