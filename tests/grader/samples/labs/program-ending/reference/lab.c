#include "io.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    puts(word());
    return 0;
}
