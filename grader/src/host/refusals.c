/* Functions that cannot do their work in the sandbox. These take the place of libc's (see
 * exports.list), so that the judge hears of each attempt. */
#include "host/channel.h"
#include "host/commands.h"
#include "host/loading.h"
#include "host/processes.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void tell_of_refusal(const char *what) {
    channel_send(PACKET_REFUSED, what, strlen(what));
    channel_flush();
}

/* Beginners call system("clear") or system("pause"), which should cost them nothing. */
int system(const char *command) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    if (has_processes() &&
        (command == NULL || !is_cosmetic_command(command) || strstr(command, "sleep"))) {
        return LIBC(system)(command);
    }
    if (command == NULL || is_cosmetic_command(command)) {
        return 0;
    }
    char call[NAME_SIZE];
    snprintf(call, sizeof call, "system(\"%.80s\")", command);
    tell_of_refusal(call);
    errno = ENOSYS;
    return -1;
}

/* ---- What the filter of sandbox/walls.c answers with ENOSYS. None has over five arguments, each
 * of which fills a register. ---- */

static int pass_on(const char *name, const long *arguments) {
    int (*real)(long, long, long, long, long) = dlsym(RTLD_NEXT, name);
    const int result = real(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4]);
    if (result < 0 && errno == ENOSYS) {
        tell_of_refusal(name);
        errno = ENOSYS;
    }
    return result;
}

#define MAY_BE_REFUSED(name)                                                                       \
    int watched_##name(long a, long b, long c, long d, long e) __asm__(#name);                     \
    int watched_##name(long a, long b, long c, long d, long e) {                                   \
        return pass_on(#name, (const long[]){a, b, c, d, e});                                      \
    }

MAY_BE_REFUSED(chmod)
MAY_BE_REFUSED(fchmod)
MAY_BE_REFUSED(chown)
MAY_BE_REFUSED(fchown)
MAY_BE_REFUSED(utime)
MAY_BE_REFUSED(utimes)
MAY_BE_REFUSED(utimensat)
MAY_BE_REFUSED(futimens)
MAY_BE_REFUSED(link)
MAY_BE_REFUSED(symlink)
MAY_BE_REFUSED(truncate)
MAY_BE_REFUSED(mkfifo)
MAY_BE_REFUSED(flock)
MAY_BE_REFUSED(lockf)
MAY_BE_REFUSED(semget)
MAY_BE_REFUSED(mq_open)
MAY_BE_REFUSED(epoll_create)
MAY_BE_REFUSED(epoll_create1)
MAY_BE_REFUSED(eventfd)
MAY_BE_REFUSED(signalfd)
MAY_BE_REFUSED(timerfd_create)
MAY_BE_REFUSED(socket)
MAY_BE_REFUSED(setsid)
MAY_BE_REFUSED(shmget)
MAY_BE_REFUSED(msgget)
