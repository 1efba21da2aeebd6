#include <stdio.h>
#include <string.h>

int main(void) {
    char word[100];
    scanf("%99s", word);
    int length = strlen(word);
    int balance = 0;
    for (int i = 0; i < length / 2; i++) {
        balance += word[i] - word[length - 1 - i];
    }
    puts(balance == 0 ? "yes" : "no");
    return 0;
}
