#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int total = 0;
    for (char word[32]; scanf("%31s", word) != EOF;) {
        total += atoi(word);
    }
    printf("Sum : %d", total);
    return EXIT_SUCCESS;
}
