#include "array.h"

Array *start(void) {
    return 0;
}

void append(Array *array, int value) {
}

void finish(Array *array) {
}
