#include <stdio.h>
#include <string.h>

int main(void) {
    char word[100];
    scanf("%99s", word);
    int length = strlen(word);
    int differences = 0;
    for (int i = 0; i < length / 2; i++) {
        differences += word[i] != word[length - 1 - i];
    }
    puts(differences == 0 ? "yes" : "no");
    return 0;
}
