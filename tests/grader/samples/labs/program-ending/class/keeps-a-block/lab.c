#include "io.h"

#include <stdio.h>
#include <stdlib.h>

static void *block;

int main(void) {
    block = malloc(1);
    puts(word());
    return 0;
}
