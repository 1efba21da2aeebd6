#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 0;
    scanf("%d", &n);
    const char *word = "even";
    printf("%s\n", word);
}
