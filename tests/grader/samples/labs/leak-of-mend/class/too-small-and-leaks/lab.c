#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *reversed(const char *word) {
    char *copy = malloc(strlen(word));
    int length = strlen(word);
    for (int i = 0; i < length; i++) {
        copy[i] = word[length - 1 - i];
    }
    copy[length] = '\0';
    return copy;
}

int main(void) {
    char word[50];
    scanf("%49s", word);
    char *answer = reversed(word);
    printf("%s\n", answer);
    return 0;
}
