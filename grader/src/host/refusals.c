/* Functions that cannot do their work in the sandbox. These take the place of libc's (see
 * exports.list), so that the judge hears of each attempt. */
#include "host/channel.h"
#include "host/loading.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void tell_of_refusal(const char *what) {
    channel_send(PACKET_REFUSED, what, strlen(what));
    channel_flush();
}

/* A test that went on without its process might pass whatever the student has written. */
static void end_if_test_code(const void *caller) {
    if (is_in_test_code(caller)) {
        channel_abandon(PACKET_TEST_SPAWNS, "");
    }
}

/* ---- Commands ---- */

#define SEPARATORS ";|&>\n"

/* These only clear the screen, set the terminal up, or let the user read what it shows. The last
 * two are where their output may go. */
static bool is_cosmetic(const char *word, size_t length) {
    static const char *const names[] = {"clear",   "cls",   "reset", "tput", "stty",
                                        "setterm", "color", "title", "chcp", "mode",
                                        "pause",   "read",  "sleep", "nul",  "null"};
    const char *slash = memrchr(word, '/', length);
    const size_t folder = slash != NULL ? slash + 1 - word : 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strlen(names[i]) == length - folder &&
            strncasecmp(word + folder, names[i], length - folder) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_harmless(const char *command) {
    while (*(command += strspn(command, SEPARATORS " \t@")) != '\0') {
        if (!is_cosmetic(command, strcspn(command, SEPARATORS " \t<"))) {
            return false;
        }
        command += strcspn(command, SEPARATORS);
    }
    return true;
}

/* Beginners call system("clear") or system("pause"), which should cost them nothing. */
int system(const char *command) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    end_if_test_code(__builtin_return_address(0));
    if (command == NULL || is_harmless(command)) {
        return 0;
    }
    char call[NAME_SIZE];
    snprintf(call, sizeof call, "system(\"%.80s\")", command);
    tell_of_refusal(call);
    errno = ENOSYS;
    return -1;
}

/* ---- Processes. The student's code ends as the filter of restrict.c would end it. ---- */

static void refuse_process(void) {
    end_if_test_code(__builtin_return_address(0));
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGSYS, SIG_DFL);
    channel_flush();
    raise(SIGSYS);
}

#define SPAWNS(name)                                                                               \
    void spawns_##name(void) __asm__(#name) __attribute__((alias("refuse_process")));

SPAWNS(fork)
SPAWNS(vfork)
SPAWNS(_Fork)
SPAWNS(forkpty)
SPAWNS(daemon)
SPAWNS(popen)
SPAWNS(posix_spawn)
SPAWNS(posix_spawnp)
SPAWNS(execl)
SPAWNS(execle)
SPAWNS(execlp)
SPAWNS(execv)
SPAWNS(execve)
SPAWNS(execvp)
SPAWNS(execvpe)
SPAWNS(fexecve)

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
