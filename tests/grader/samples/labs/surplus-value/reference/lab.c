#include <stdio.h>

int main(void) {
    int hours, minutes, wait;
    scanf("%d %d %d", &hours, &minutes, &wait);
    int total = hours * 60 + minutes + wait;
    printf("Minutes: %d\n", total);
}
