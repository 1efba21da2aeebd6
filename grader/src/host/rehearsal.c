#include "host/rehearsal.h"

#include "host/call.h"
#include "host/case.h"
#include "host/channel.h"
#include "host/console.h"
#include "host/fixture.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static void queue(int fd, MessageType type, const void *bytes, size_t size) {
    send(fd, &(Header){type, size}, sizeof(Header), 0);
    send(fd, bytes, size, 0);
}

static void queue_rehearsal(int fd) {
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
    queue(fd, MESSAGE_CALL, &print, sizeof print);
    queue(fd, MESSAGE_CALL, &allocate, sizeof allocate);
    queue(fd, MESSAGE_FINISH, NULL, 0);
    queue(fd, MESSAGE_REPLY, "1\n", 2);
    queue(fd, MESSAGE_REPLY, "-23\n", 4);
    queue(fd, MESSAGE_REPLY, "", 0);
}

static void rehearse_console(void) {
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

static void come_back(int status __attribute__((unused)), void *place) {
    longjmp(*(jmp_buf *)place, 1);
}

static void rehearse_exit(void) {
    jmp_buf place;
    if (setjmp(place) == 0) {
        on_exit(come_back, &place);
        exit(0);
    }
}

/* On streams of its own, since a stream that has been used can no longer become wide. */
static void rehearse_on(int channel) {
    FILE *const streams[] = {stdin, stdout};
    stdin = fdopen(STDIN_FILENO, "r");
    stdout = fdopen(STDOUT_FILENO, "w");
    prepare_case(channel, 0);
    serve_calls(dlopen("libc.so.6", RTLD_LAZY));
    rehearse_console();
    console_flush();
    channel_flush();
    console_close();
    stdin = streams[0];
    stdout = streams[1];
}

/* Twice, since the second time takes other paths: it is the one that a case will follow. */
void rehearse_case(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return;
    }
    for (int round = 0; round < 2; round++) {
        queue_rehearsal(ends[0]);
        rehearse_on(ends[1]);
        rehearse_exit();
    }
    close(ends[0]);
    close(ends[1]);
}
