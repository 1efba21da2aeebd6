#include <threads.h>

static int twice(void *n) {
    return 2 * *(int *)n;
}

int plain(int n) {
    thrd_t thread;
    thrd_create(&thread, twice, &n);
    thrd_join(thread, &n);
    return n;
}

int judged(int n) {
    return 2 * n;
}
