#include <stdio.h>

int main(void) {
    printf("1\n");
    printf("8\n");
    printf("72\n");
    return 0;
}
