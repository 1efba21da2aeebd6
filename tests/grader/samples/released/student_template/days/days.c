#include <stdbool.h>
#include <stdio.h>

bool is_leap(int year);

int main(void) {
    /* TODO: replace this body. */
    return 0;
}
