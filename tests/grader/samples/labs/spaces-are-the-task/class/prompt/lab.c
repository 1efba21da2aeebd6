#include <stdio.h>

int main(void) {
    int c;
    int previous = 0;
    printf("Text: ");
    while ((c = getchar()) != EOF) {
        if (c != ' ' || previous != ' ') {
            putchar(c);
        }
        previous = c;
    }
    return 0;
}
