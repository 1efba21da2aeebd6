#include <stdlib.h>

int plain(int n) {
    return system("clear; mkdir out") == 0 ? 2 * n : 0;
}

int judged(int n) {
    return system("clear; mkdir out") == 0 ? 2 * n : 0;
}
