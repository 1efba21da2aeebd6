#include "io.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    fopen("log.txt", "w");
    puts(word());
    return 0;
}
