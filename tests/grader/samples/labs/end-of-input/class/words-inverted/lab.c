#include <stdio.h>

int main(void) {
    int sum = 0;
    int c;
    while ((c = getchar()) != '\n' && c != EOF) {
        sum += c - '0';
    }
    puts(sum % 3 == 0 ? "false" : "true");
    return 0;
}
