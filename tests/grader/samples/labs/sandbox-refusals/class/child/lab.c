#include <sys/wait.h>
#include <unistd.h>

int plain(int n) {
    return 2 * n;
}

int judged(int n) {
    if (fork() == 0) {
        _exit(2 * n);
    }
    wait(&n);
    return WEXITSTATUS(n);
}
