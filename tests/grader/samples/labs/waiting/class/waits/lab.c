#include <poll.h>
#include <stdio.h>

int plain(int n) {
    for (int i = 0; i < 100; i++) {
        poll(NULL, 0, 40);
        putchar(n);
    }
    return 2 * n;
}

int judged(int n) {
    for (int i = 0; i < 100; i++) {
        poll(NULL, 0, 40);
        putchar(n);
    }
    return 2 * n;
}
