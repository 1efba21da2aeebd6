#include <stdio.h>

int main(void) {
    int sum = 0;
    int c;
    while ((c = getchar()) != '\n') {
        sum += c - '0';
    }
    puts(sum % 3 == 0 ? "yes" : "no");
    return 0;
}
