#include "host/channel.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { BUFFER_SIZE = 16384 };

typedef struct {
    char bytes[BUFFER_SIZE];
    size_t start;
    size_t end;
} Buffer;

/* Student code reaches the channel through libc's functions, which carry no context. */
static struct {
    int fd;
    bool unattended;
    bool is_shared;
    pthread_mutex_t lock;
    size_t awaited; /* Of the packet that is being put. */
    Buffer in;
    Buffer out;
} channel;

static _Noreturn void leave(void) {
    for (;;) {
        syscall(SYS_exit_group, 1);
    }
}

void channel_open(int fd) {
    channel.fd = fd;
    channel.unattended = false;
}

void channel_share(void) {
    channel.is_shared = true;
    channel.lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    channel.out.start = channel.out.end = 0;
}

static void hold(bool does) {
    if (channel.is_shared) {
        (does ? pthread_mutex_lock : pthread_mutex_unlock)(&channel.lock);
    }
}

void channel_set_unattended(bool unattended) {
    channel.unattended = unattended;
}

bool channel_is_unattended(void) {
    return channel.unattended;
}

void channel_flush(void) {
    Buffer *out = &channel.out;
    hold(true);
    (void)VALGRIND_MAKE_MEM_DEFINED(out->bytes, out->end);
    while (out->start < out->end && channel.fd >= 0) {
        const ssize_t sent =
            send(channel.fd, out->bytes + out->start, out->end - out->start, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            leave();
        }
        out->start += sent > 0 ? sent : 0;
    }
    out->start = out->end = 0;
    hold(false);
}

void channel_put(const void *bytes, size_t size) {
    Buffer *out = &channel.out;
    const bool is_last = size > 0 && (channel.awaited -= size) == 0;
    for (const char *cursor = bytes; size > 0;) {
        if (out->end == BUFFER_SIZE) {
            channel_flush();
        }
        const size_t piece = size < BUFFER_SIZE - out->end ? size : BUFFER_SIZE - out->end;
        memcpy(out->bytes + out->end, cursor, piece);
        out->end += piece;
        cursor += piece;
        size -= piece;
    }
    if (is_last && channel.is_shared) {
        channel_flush();
        hold(false);
    }
}

void channel_begin(PacketType type, size_t size) {
    hold(true);
    channel.awaited = sizeof(PacketHeader) + size;
    channel_put(&(PacketHeader){type, size}, sizeof(PacketHeader));
}

void channel_send(PacketType type, const void *bytes, size_t size) {
    channel_begin(type, size);
    channel_put(bytes, size);
}

static void refill(Buffer *in) {
    ssize_t received;
    do {
        received = recv(channel.fd, in->bytes, BUFFER_SIZE, 0);
    } while (received < 0 && errno == EINTR);
    if (received <= 0) {
        leave();
    }
    in->start = 0;
    in->end = received;
}

void channel_take(void *bytes, size_t size) {
    Buffer *in = &channel.in;
    for (char *cursor = bytes; size > 0;) {
        if (in->start == in->end) {
            refill(in);
        }
        const size_t piece = size < in->end - in->start ? size : in->end - in->start;
        memcpy(cursor, in->bytes + in->start, piece);
        in->start += piece;
        cursor += piece;
        size -= piece;
    }
}

PacketHeader channel_receive(void) {
    PacketHeader header;
    channel_take(&header, sizeof header);
    return header;
}

size_t channel_ask(PacketType type, const void *bytes, size_t size) {
    channel_send(type, bytes, size);
    channel_flush();
    return channel_receive().size;
}

_Noreturn void channel_abandon(PacketType type, const char *text) {
    channel_send(type, text, strlen(text));
    channel_flush();
    leave();
}
