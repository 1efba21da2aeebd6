#include "array.h"

#include <stdlib.h>

Array *start(void) {
    Array *array = malloc(sizeof *array);
    *array = (Array){malloc(2 * sizeof(int)), 0, 2};
    return array;
}

void append(Array *array, int value) {
    if (array->count == array->room) {
        array->room *= 2;
        array->cells = realloc(array->cells, array->room * sizeof(int));
    }
    array->cells[array->count++] = value;
}

void finish(Array *array) {
    free(array);
}
