#include "host/case.h"

#include "host/channel.h"
#include "host/console.h"
#include "host/criterion/runner.h"
#include "host/fixture.h"
#include "host/workspace.h"

#include <criterion/criterion.h>
#include <criterion/new/assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

static void queue(int fd, PacketType type, const void *bytes, size_t size) {
    send(fd, &(PacketHeader){type, size}, sizeof(PacketHeader), 0);
    send(fd, bytes, size, 0);
}

static void queue_warm_up(int fd) {
    const struct {
        Call call;
        Argument text;
        char content[8];
        Argument number;
    } print = {{"printf", RETURNS_INT, .argument_count = 2},
               {ARGUMENT_POINTER, true, 8, .block_size = 8},
               "a %d b\n",
               {ARGUMENT_INT, .integer = 12}};
    const struct {
        Call call;
        Argument count;
        Argument size;
    } allocate = {{"calloc", RETURNS_ARRAY, .array_size = 4, .argument_count = 2},
                  {ARGUMENT_INT, .integer = 1},
                  {ARGUMENT_INT, .integer = 4}};
    queue(fd, PACKET_CALL, &print, sizeof print);
    queue(fd, PACKET_CALL, &allocate, sizeof allocate);
    queue(fd, PACKET_FINISH, NULL, 0);
    queue(fd, PACKET_REPLY, "1\n", 2);
    queue(fd, PACKET_REPLY, "-23\n", 4);
    queue(fd, PACKET_REPLY, "", 0);
    queue(fd, PACKET_CALL, &(Order){.test = "host/warm_up"}, sizeof(Order));
}

static void warm_up_console(void) {
    char word[64];
    int number = 0;
    if (scanf("%63s%*[^ \n]", word) == 1 && scanf("%d", &number) == 1) { // NOLINT(cert-err34-c)
        printf("%s %ld\n", word, strtol(word, NULL, 10));
        puts(word);
        putchar('\n');
        fflush(stdout);
    }
    fixture_ask(&number, 1, &number, 0);
}

/* What the compiler makes a suite call, and the student's code. */
void __cyg_profile_func_enter(void *function, void *caller);
void __cyg_profile_func_exit(void *function, void *caller);
void __asan_load4_noabort(uintptr_t address);
void __asan_load8_noabort(uintptr_t address);

Test(host, warm_up) {
    void *block = malloc(8);
    const void *const addresses[] = {block, &block};
    __cyg_profile_func_enter(NULL, NULL);
    for (size_t i = 0; i < 2; i++) {
        __asan_load4_noabort((uintptr_t)addresses[i]);
        __asan_load8_noabort((uintptr_t)addresses[i]);
        __cyg_profile_func_exit(i == 0 ? NULL : host_warm_up_impl, NULL);
    }
    free(block);
    cri_assert_node_init(&(struct cri_assert_node){0});
    cri_asserts_passed_incr();
}

static void warm_up_plain_test(void) {
    const struct criterion_test *tests[] = {NULL, &host_warm_up_meta};
    const struct criterion_suite *suites[] = {NULL};
    run_plain_test(&(Contents){tests, tests + 2, suites, .suites_end = suites + 1});
}

/* The steps of run_case that can be undone. */
static void warm_up_start(void) {
    const int box = open(".", O_PATH);
    const int object = open(program_invocation_name, O_RDONLY);
    move_to_memory(object);
    close(object);
    workspace_empty();
    if (workspace_enter() && fchdir(box) != 0) {
        abort();
    }
    close(box);
    warm_up_globals();
    pace_start(&(Start){.is_hurried = true});
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
}

static void come_back(int status __attribute__((unused)), void *place) {
    longjmp(*(jmp_buf *)place, 1);
}

void __cxa_finalize(void *object); /* What the compiler's own destructor calls. */

static void warm_up_exit(void) {
    jmp_buf place;
    __cxa_finalize(&place);
    if (setjmp(place) == 0) {
        on_exit(come_back, &place);
        exit(0);
    }
}

/* On streams of its own, since a stream that has been used can no longer become wide. */
static void warm_up_on(int channel) {
    FILE *const streams[] = {stdin, stdout};
    stdin = fdopen(STDIN_FILENO, "r");
    stdout = fdopen(STDOUT_FILENO, "w");
    prepare_case(channel, 0);
    serve_calls(dlopen("libc.so.6", RTLD_LAZY));
    warm_up_console();
    warm_up_plain_test();
    warm_up_start();
    console_flush();
    channel_flush();
    console_close();
    stdin = streams[0];
    stdout = streams[1];
}

/* Twice, since the second time takes other paths: it is the one that a case will follow. */
void warm_up_case(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return;
    }
    for (int round = 0; round < 2; round++) {
        queue_warm_up(ends[0]);
        warm_up_on(ends[1]);
        warm_up_exit();
    }
    close(ends[0]);
    close(ends[1]);
}
