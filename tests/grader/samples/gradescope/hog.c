/* Stands in for square_root.c, and fills all the memory that it is given. */
#include <stdlib.h>

double squareRoot(int a, double epsilon) {
    for (int block = 0; block < 200; block++) {
        char *bytes = malloc(1 << 23);
        for (int i = 0; bytes != NULL && i < 1 << 23; i += 4096) {
            bytes[i] = 1;
        }
    }
    return a + epsilon;
}
