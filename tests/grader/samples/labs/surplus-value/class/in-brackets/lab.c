#include <stdio.h>

int main(void) {
    int hours, minutes, wait;
    scanf("%d %d %d", &hours, &minutes, &wait);
    int total = hours * 60 + minutes + wait;
    printf("That makes %d minutes (%d seconds)\n", total, total * 60);
}
