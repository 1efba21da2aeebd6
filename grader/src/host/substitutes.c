/* Functions that take the place of libc's (see exports.list), so that ordinary code earns the same
 * mark on every machine. */
#include "host/case.h"
#include "host/channel.h"
#include "host/openings.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <wchar.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
/* Every language is UTF-8 with a decimal point, whichever locales this machine has. */
char *setlocale(int category, const char *name) {
    const bool is_plain = name == NULL || strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
    __typeof__(setlocale) *real = dlsym(RTLD_NEXT, "setlocale");
    return real(category, is_plain ? name : "C.UTF-8");
}

/* libc's reads ahead, which Valgrind 3.19 takes for an error. */
int wmemcmp(const wchar_t *a, const wchar_t *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

void _exit(int status) {
    stage_send_files();
    channel_flush();
    release_streams();
    release_descriptors();
    for (;;) {
        syscall(SYS_exit_group, status);
    }
}

void _Exit(int status) {
    _exit(status);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
