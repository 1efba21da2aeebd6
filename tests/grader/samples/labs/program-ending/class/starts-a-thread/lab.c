#include "io.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *say(void *unused) {
    puts(word());
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, say, NULL);
    return pthread_join(thread, NULL);
}
