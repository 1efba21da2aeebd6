/* The functions here that have libc's names take the place of libc's (see exports.list). */
#include "host/processes.h"

#include "host/channel.h"
#include "host/loading.h"
#include "host/stack.h"
#include "host/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

static enum { IN_SUPERVISOR, ALONE, IN_CASE, IN_CHILD } standing;
static const char *box;

void processes_start(bool are_allowed) {
    standing = are_allowed ? IN_CASE : ALONE;
    if (are_allowed) {
        box = getenv("PWD");
        static char preload[PATH_MAX];
        snprintf(preload, sizeof preload, "LD_PRELOAD=%s/" RETRYING_LIBRARY, box);
        if (box != NULL && strpbrk(box, " :") == NULL) { /* Which would separate two names. */
            putenv(preload);
        }
        signal(SIGCHLD, SIG_DFL);
        setpgid(0, 0);
        mallopt(M_ARENA_MAX, 1); /* Each more would reserve 64 MB. */
        channel_share();
    }
}

bool has_processes(void) {
    return standing >= IN_CASE;
}

bool is_child(void) {
    return standing == IN_CHILD;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/* ---- Forks and signals. A signal can interrupt the wait for the warden, so each tries again. ----
 */

/* A child holds all its parent's blocks, and so has no leak of its own to tell. */
pid_t fork(void) {
    static __typeof__(fork) *real;
    real = real != NULL ? real : LIBC(fork);
    channel_flush();
    const pid_t pid = (pid_t)TEMP_FAILURE_RETRY(real());
    if (pid == 0 && has_processes()) {
        standing = IN_CHILD;
        channel_share();
        trace_start(0);
        VALGRIND_CLO_CHANGE("--leak-check=no");
    }
    return pid;
}

pid_t vfork(void) {
    return fork();
}

int kill(pid_t target, int number) {
    return (int)TEMP_FAILURE_RETRY(syscall(SYS_kill, target, number));
}

int killpg(pid_t group, int number) {
    return kill(-group, number);
}

int sigqueue(pid_t target, int number, const union sigval value) {
    return (int)TEMP_FAILURE_RETRY(LIBC(sigqueue)(target, number, value));
}

/* ---- Threads, whose stacks need their part of the map of stack.h ---- */

typedef struct {
    void *(*function)(void *);
    thrd_start_t iso_function;
    void *argument;
} ThreadStart;

static void *start_thread(void *block) {
    const ThreadStart start = *(ThreadStart *)block;
    free(block);
    stack_map_thread();
    return start.function != NULL ? start.function(start.argument)
                                  : (void *)(intptr_t)start.iso_function(
                                        start.argument); // NOLINT(performance-no-int-to-ptr)
}

static int create_thread(pthread_t *thread, const pthread_attr_t *attributes, ThreadStart start) {
    ThreadStart *block = malloc(sizeof start);
    if (block == NULL) {
        return EAGAIN;
    }
    *block = start;
    channel_flush();
    const int failure = LIBC(pthread_create)(thread, attributes, start_thread, block);
    if (failure != 0) {
        free(block);
    }
    return failure;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                   void *argument) {
    return create_thread(thread, attributes, (ThreadStart){function, .argument = argument});
}

int thrd_create(thrd_t *thread, thrd_start_t function, void *argument) {
    return create_thread(thread, NULL, (ThreadStart){NULL, function, argument}) == 0 ? thrd_success
                                                                                     : thrd_error;
}

/* ---- Named memory and semaphores are files. The sandbox has no /dev/shm, so they lie in the
 * workspace. ---- */

#define SHARED_PATH(path, kind, name)                                                              \
    char path[PATH_MAX];                                                                           \
    snprintf(path, sizeof(path), "/tmp/.%s-%s", kind, (name) + (*(name) == '/'))

int shm_open(const char *name, int flags, mode_t mode) {
    SHARED_PATH(path, "shm", name);
    return open(path, flags | O_CLOEXEC, mode);
}

int shm_unlink(const char *name) {
    SHARED_PATH(path, "shm", name);
    return unlink(path);
}

sem_t *sem_open(const char *name, int flags, ...) {
    SHARED_PATH(path, "sem", name);
    const int fd = open(path, O_RDWR | (flags & (O_CREAT | O_EXCL)), 0600);
    if (fd < 0) {
        return SEM_FAILED;
    }
    flock(fd, LOCK_EX);
    const bool is_new =
        (flags & O_CREAT) && lseek(fd, 0, SEEK_END) == 0 && ftruncate(fd, sizeof(sem_t)) == 0;
    sem_t *semaphore = mmap(NULL, sizeof *semaphore, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (is_new && semaphore != MAP_FAILED) {
        va_list rest;
        va_start(rest, flags);
        (void)va_arg(rest, mode_t);
        sem_init(semaphore, true, va_arg(rest, unsigned));
        va_end(rest);
    }
    flock(fd, LOCK_UN);
    close(fd);
    return semaphore != MAP_FAILED ? semaphore : SEM_FAILED;
}

int sem_close(sem_t *semaphore) {
    return munmap(semaphore, sizeof *semaphore);
}

int sem_unlink(const char *name) {
    SHARED_PATH(path, "sem", name);
    return unlink(path);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* ---- The project's own program ---- */

enum { STAND_INS_FD = 200 }; /* Far from those that code opens. */

void keep_stand_ins(int fd) {
    LIBC(dup2)(fd, STAND_INS_FD);
}

bool write_program(const char *path, const char *library) {
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0755);
    return dprintf(fd, "#!/bin/sh\nexec '%s/" HOST_PROGRAM "' --main '%s' %s \"$0\" \"$@\"\n", box,
                   box, library) > 0 &&
           close(fd) == 0;
}

static void *load_from(const char *folder, const char *prefix, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", folder, prefix, name);
    return load_object(path, false);
}

void run_as_program(int count, char **words) {
    enum { CANNOT_RUN = 127 };
    standing = IN_CHILD;
    channel_open(-1);
    char stand_ins[PATH_MAX];
    snprintf(stand_ins, sizeof stand_ins, "/proc/self/fd/%d", STAND_INS_FD);
    const bool is_ready =
        load_from(words[0], "", GIVEN_LIBRARY) != NULL &&
        (fcntl(STAND_INS_FD, F_GETFD) < 0 || load_object(stand_ins, false) != NULL);
    void *library = is_ready ? load_from(words[0], "", words[1]) : NULL;
    void *given = library != NULL ? load_from(words[0], GIVEN_MAIN_PREFIX, words[1]) : NULL;
    int (*main)(int, char **, char **) =
        library != NULL ? dlsym(given != NULL ? given : library, "main") : NULL;
    if (main == NULL || !stack_map_open()) {
        fprintf(stderr, "%s could not be built\n", words[2]);
        exit(CANNOT_RUN);
    }
    program_invocation_name = words[2];
    exit(main(count - 2, words + 2, environ));
}
