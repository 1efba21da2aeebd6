#include <ctype.h>
#include <stdio.h>

int main(void) {
    int c;
    while (!feof(stdin)) {
        c = getchar();
        putchar(toupper(c));
    }
    return 0;
}
