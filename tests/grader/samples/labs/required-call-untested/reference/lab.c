#include <stdlib.h>

int twice(int n) {
    if (n > 1000000) {
        abort();
    }
    return 2 * n;
}
