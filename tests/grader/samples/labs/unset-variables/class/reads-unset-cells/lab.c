#include <stdio.h>

int main(void) {
    int cells[2000], dirty = 0;
    for (int i = 0; i < 2000; i++) {
        dirty += cells[i] != 0;
    }
    printf("%d are dirty\n", dirty);
    return 0;
}
