#include "judge/remote.h"

#include "base/list.h"
#include "host/fixture.h"
#include "judge/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* The supervisor is the grader's own code: only a machine in deep trouble keeps it this long. */
enum { HOST_SECONDS = 600 };

struct Remote {
    int connection;
    int channel;
    Inbox inbox;
    GString *outbox;
    Stopwatch patience;
};

void inbox_add(Inbox *inbox, const void *bytes, size_t size) {
    if (inbox->bytes == NULL) {
        inbox->bytes = g_string_new(NULL);
    }
    g_string_erase(inbox->bytes, 0, inbox->consumed);
    inbox->consumed = 0;
    g_string_append_len(inbox->bytes, bytes, size);
}

static bool is_well_formed(PacketHeader header) {
    switch (header.type) {
    case PACKET_STDOUT:
    case PACKET_STDERR:
    case PACKET_FAIL:
    case PACKET_MISSING:
    case PACKET_UNSTAGED:
    case PACKET_REFUSED:
    case PACKET_TRACE:
        return true;
    case PACKET_WAIT_INPUT:
    case PACKET_WAIT_CLICK:
    case PACKET_OVERSLEPT:
    case PACKET_OVERRAN:
    case PACKET_READS:
    case PACKET_TEST_SPAWNS:
        return header.size == 0;
    case PACKET_FILE:
        return header.size >= sizeof(uint32_t);
    case PACKET_TELL:
    case PACKET_ASK:
        return header.size % sizeof(int) == 0;
    case PACKET_RETURN:
        return header.size >= sizeof(Return);
    case PACKET_LABEL:
        return header.size >= 2 * sizeof(int32_t);
    case PACKET_SHAPE:
        return header.size == sizeof(Shape);
    case PACKET_BOUNDS:
        return header.size == sizeof(Bounds);
    default:
        return false;
    }
}

InboxState inbox_next(Inbox *inbox, Packet *packet) {
    const size_t available = inbox->bytes != NULL ? inbox->bytes->len - inbox->consumed : 0;
    PacketHeader header;
    if (available < sizeof header) {
        return INBOX_INCOMPLETE;
    }
    const char *start = inbox->bytes->str + inbox->consumed;
    memcpy(&header, start, sizeof header);
    if (header.size > MAX_PACKET_SIZE || !is_well_formed(header)) {
        return INBOX_GARBAGE;
    }
    if (available - sizeof header < header.size) {
        return INBOX_INCOMPLETE;
    }
    *packet = (Packet){header.type, start + sizeof header, header.size};
    inbox->consumed += sizeof header + header.size;
    return INBOX_MESSAGE;
}

void inbox_clear(Inbox *inbox) {
    if (inbox->bytes != NULL) {
        g_string_free(inbox->bytes, TRUE);
    }
    *inbox = (Inbox){0};
}

static struct pollfd readable(int fd) {
    return (struct pollfd){.fd = fd, .events = POLLIN};
}

static bool hear_from_host(const char *host, int connection, void *bytes, size_t size) {
    Stopwatch patience = stopwatch_of_waiting(host, HOST_SECONDS);
    return stopwatch_await(&patience, readable(connection)) &&
           recv(connection, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

static bool send_start(int connection, const Start *start, const int *fds, int count) {
    _Alignas(struct cmsghdr) char space[CMSG_SPACE((1 + MAX_PRELOADS) * sizeof(int))] = {0};
    const struct msghdr message = {.msg_iov = &(struct iovec){(void *)start, sizeof *start},
                                   .msg_iovlen = 1,
                                   .msg_control = space,
                                   .msg_controllen = CMSG_SPACE(count * sizeof(int))};
    struct cmsghdr *rights = (struct cmsghdr *)space;
    *rights = (struct cmsghdr){CMSG_LEN(count * sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), fds, count * sizeof(int));
    return sendmsg(connection, &message, MSG_NOSIGNAL) == sizeof *start;
}

static bool request_case(int connection, const Start *start, int channel,
                         const GPtrArray *preloads) {
    int fds[1 + MAX_PRELOADS] = {channel};
    int count = 1;
    g_assert(preloads->len <= MAX_PRELOADS);
    FOR_EACH (const char, path, preloads) {
        fds[count++] = open(path, O_RDONLY | O_CLOEXEC);
    }
    const bool sent = send_start(connection, start, fds, count);
    while (count > 0) {
        close(fds[--count]);
    }
    return sent;
}

Remote *remote_open(const char *socket_path, const Start *start, const GPtrArray *preloads,
                    int wall_seconds) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, socket_path, sizeof address.sun_path);
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int ends[2];
    if (connect(connection, (const struct sockaddr *)&address, sizeof address) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        !request_case(connection, start, ends[1], preloads) ||
        !hear_from_host(socket_path, connection, &(char){0}, 1)) {
        close(connection);
        return NULL;
    }
    close(ends[1]);
    Remote *remote = g_new(Remote, 1);
    *remote = (Remote){connection, ends[0], .outbox = g_string_new(NULL),
                       .patience = stopwatch_of_waiting(socket_path, wall_seconds)};
    remote->patience.ends_stalemates = true;
    return remote;
}

void remote_send(Remote *remote, PacketType type, const void *bytes, size_t size) {
    const PacketHeader header = {type, size};
    g_string_append_len(remote->outbox, (const char *)&header, sizeof header);
    g_string_append_len(remote->outbox, bytes, size);
}

static void send_what_fits(Remote *remote) {
    if (remote->outbox->len > 0) {
        const ssize_t sent = send(remote->channel, remote->outbox->str, remote->outbox->len,
                                  MSG_NOSIGNAL | MSG_DONTWAIT);
        g_string_erase(remote->outbox, 0, sent >= 0 ? sent : errno == EAGAIN ? 0 : -1);
    }
}

/* Returns REMOTE_PACKET if it is worth looking at the inbox again. */
static RemoteEvent exchange(Remote *remote) {
    send_what_fits(remote);
    struct pollfd event = readable(remote->channel);
    event.events |= remote->outbox->len > 0 ? POLLOUT : 0;
    if (!stopwatch_await(&remote->patience, event)) {
        return REMOTE_SILENT;
    }
    char chunk[65536];
    const ssize_t size = recv(remote->channel, chunk, sizeof chunk, MSG_DONTWAIT);
    if (size > 0) {
        inbox_add(&remote->inbox, chunk, size);
    }
    return size > 0 || (size < 0 && errno == EAGAIN) ? REMOTE_PACKET : REMOTE_ENDED;
}

RemoteEvent remote_receive(Remote *remote, Packet *packet) {
    for (;;) {
        const InboxState state = inbox_next(&remote->inbox, packet);
        if (state != INBOX_INCOMPLETE) {
            return state == INBOX_MESSAGE ? REMOTE_PACKET : REMOTE_GARBAGE;
        }
        const RemoteEvent event = exchange(remote);
        if (event != REMOTE_PACKET) {
            return event;
        }
    }
}

bool remote_close(Remote *remote, bool kill, Ending *ending) {
    if (kill || !stopwatch_await(&remote->patience, readable(remote->connection))) {
        shutdown(remote->connection, SHUT_WR);
    }
    const bool heard =
        hear_from_host(remote->patience.host, remote->connection, ending, sizeof *ending);
    close(remote->connection);
    close(remote->channel);
    inbox_clear(&remote->inbox);
    g_string_free(remote->outbox, TRUE);
    g_free(remote);
    return heard;
}
