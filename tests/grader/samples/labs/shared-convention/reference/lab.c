#include "array.h"

#include <stdlib.h>

Array *start(void) {
    return calloc(1, sizeof(Array));
}

void append(Array *array, int value) {
    if (array->count == array->room) {
        array->room = 2 * array->room + 4;
        array->cells = realloc(array->cells, array->room * sizeof(int));
    }
    array->cells[array->count++] = value;
}

void finish(Array *array) {
    free(array->cells);
    free(array);
}
