#include <signal.h>

int plain(int n) {
    raise(SIGSTOP);
    return 2 * n;
}

int judged(int n) {
    raise(SIGSTOP);
    return 2 * n;
}
