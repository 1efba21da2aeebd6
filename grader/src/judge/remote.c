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
    bool has_hung_up;  /* The channel has. */
    int pipes[2];      /* With processes: stdout and stderr, until they end. Otherwise -1. */
    GString *output;   /* The last that came through one, */
    size_t delivered;  /* and how much of it has been handed on, */
    PacketType stream; /* as this. */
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
    _Alignas(struct cmsghdr) char space[CMSG_SPACE((3 + MAX_PRELOADS) * sizeof(int))] = {0};
    const struct msghdr message = {.msg_iov = &(struct iovec){(void *)start, sizeof *start},
                                   .msg_iovlen = 1,
                                   .msg_control = space,
                                   .msg_controllen = CMSG_SPACE(count * sizeof(int))};
    struct cmsghdr *rights = (struct cmsghdr *)space;
    *rights = (struct cmsghdr){CMSG_LEN(count * sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), fds, count * sizeof(int));
    return sendmsg(connection, &message, MSG_NOSIGNAL) == sizeof *start;
}

static bool request_case(Remote *remote, const Start *start, int channel,
                         const GPtrArray *preloads) {
    int fds[3 + MAX_PRELOADS] = {channel};
    int count = 1;
    g_assert(preloads->len <= MAX_PRELOADS);
    FOR_EACH (const char, path, preloads) {
        fds[count++] = open(path, O_RDONLY | O_CLOEXEC);
    }
    for (int i = 0, ends[2]; start->has_processes && i < 2 && pipe2(ends, O_CLOEXEC) == 0; i++) {
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        remote->pipes[i] = ends[0];
        fds[count++] = ends[1];
    }
    const bool sent = send_start(remote->connection, start, fds, count);
    while (count > 0) {
        close(fds[--count]);
    }
    return sent;
}

Remote *remote_open(const char *socket_path, const Start *start, const GPtrArray *preloads,
                    double wall_seconds) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, socket_path, sizeof address.sun_path);
    Remote remote = {socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), .pipes = {-1, -1}};
    int ends[2];
    if (connect(remote.connection, (const struct sockaddr *)&address, sizeof address) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        !request_case(&remote, start, ends[1], preloads) ||
        !hear_from_host(socket_path, remote.connection, &(char){0}, 1)) {
        close(remote.connection);
        return NULL;
    }
    remote.channel = ends[0];
    remote.outbox = g_string_new(NULL);
    remote.output = g_string_new(NULL);
    remote.patience = stopwatch_of_case(socket_path, wall_seconds, start->has_processes);
    return g_memdup2(&remote, sizeof remote);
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

/* Returns REMOTE_PACKET if it is worth looking again. */
static RemoteEvent exchange(Remote *remote) {
    send_what_fits(remote);
    struct pollfd events[] = {readable(remote->has_hung_up ? -1 : remote->channel),
                              readable(remote->pipes[0]), readable(remote->pipes[1])};
    events[0].events |= remote->outbox->len > 0 ? POLLOUT : 0;
    if (remote->has_hung_up && remote->pipes[0] < 0 && remote->pipes[1] < 0) {
        return REMOTE_ENDED;
    }
    if (!stopwatch_await_any(&remote->patience, events, G_N_ELEMENTS(events))) {
        return REMOTE_SILENT;
    }
    char chunk[65536];
    const ssize_t size = recv(remote->channel, chunk, sizeof chunk, MSG_DONTWAIT);
    if (size > 0) {
        inbox_add(&remote->inbox, chunk, size);
    }
    remote->has_hung_up = size == 0 || (size < 0 && errno != EAGAIN);
    return REMOTE_PACKET;
}

static void read_pipes(Remote *remote) {
    enum { WHOLE_PIPE = 1 << 16 };
    for (int i = 0; i < 2 && remote->delivered == remote->output->len; i++) {
        if (remote->pipes[i] < 0) {
            continue;
        }
        const ssize_t size =
            read(remote->pipes[i], g_string_set_size(remote->output, WHOLE_PIPE)->str, WHOLE_PIPE);
        g_string_set_size(remote->output, MAX(size, 0));
        remote->delivered = 0;
        remote->stream = i == 0 ? PACKET_STDOUT : PACKET_STDERR;
        if (size == 0) {
            close(remote->pipes[i]);
            remote->pipes[i] = -1;
        }
    }
}

/* What was printed before a message was sent must come first, so the pipes are emptied first. */
static bool take_output(Remote *remote, Packet *packet) {
    read_pipes(remote);
    const char *start = remote->output->str + remote->delivered;
    const size_t left = remote->output->len - remote->delivered;
    const char *mark = memmem(start, left, READ_MARK, strlen(READ_MARK));
    *packet = (Packet){mark == start ? PACKET_READS : remote->stream, start,
                       mark != NULL ? (size_t)(mark - start) : left};
    remote->delivered += mark == start ? strlen(READ_MARK) : packet->size;
    return left > 0;
}

MessageId explain_silence_of(const Remote *remote) {
    return remote->patience.has_processes && remote->patience.stalemate > 0 ? MSG_DEADLOCK
                                                                            : MSG_WAITS_FOR_GOOD;
}

RemoteEvent remote_receive(Remote *remote, Packet *packet) {
    for (;;) {
        if (take_output(remote, packet)) {
            return REMOTE_PACKET;
        }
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
    for (int i = 0; i < 2; i++) {
        if (remote->pipes[i] >= 0) {
            close(remote->pipes[i]);
        }
    }
    g_string_free(remote->output, TRUE);
    inbox_clear(&remote->inbox);
    g_string_free(remote->outbox, TRUE);
    g_free(remote);
    return heard;
}
