#include "judge/link.h"

#include "base/list.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* The supervisor is the grader's own code: only a machine in deep trouble keeps it this long. */
enum { HOST_MILLISECONDS = 600 * 1000 };

static bool is_readable_within(int fd, gint64 milliseconds) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, (int)MAX(milliseconds, 0)) > 0;
}

static bool hear_from_host(int connection, void *bytes, size_t size) {
    return is_readable_within(connection, HOST_MILLISECONDS) &&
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
    return sent && hear_from_host(connection, &(char){0}, 1);
}

Link *link_open(const char *socket_path, const Start *start, const GPtrArray *preloads,
                int wall_seconds) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, socket_path, sizeof address.sun_path);
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int ends[2];
    if (connect(connection, (const struct sockaddr *)&address, sizeof address) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        !request_case(connection, start, ends[1], preloads)) {
        close(connection);
        return NULL;
    }
    close(ends[1]);
    Link *link = g_new(Link, 1);
    *link = (Link){connection, ends[0], .outbox = g_string_new(NULL),
                   .patience = (gint64)wall_seconds * G_USEC_PER_SEC};
    return link;
}

void link_send(Link *link, MessageType type, const void *bytes, size_t size) {
    const Header header = {type, size};
    g_string_append_len(link->outbox, (const char *)&header, sizeof header);
    g_string_append_len(link->outbox, bytes, size);
}

static void send_what_fits(Link *link) {
    if (link->outbox->len > 0) {
        const ssize_t sent =
            send(link->channel, link->outbox->str, link->outbox->len, MSG_NOSIGNAL | MSG_DONTWAIT);
        g_string_erase(link->outbox, 0, sent >= 0 ? sent : errno == EAGAIN ? 0 : -1);
    }
}

/* Returns LINK_MESSAGE if it is worth looking at the inbox again. */
static LinkEvent exchange(Link *link) {
    send_what_fits(link);
    struct pollfd event = {link->channel, POLLIN | (link->outbox->len > 0 ? POLLOUT : 0), 0};
    const gint64 start = g_get_monotonic_time();
    const int ready = link->patience > 0 ? poll(&event, 1, (int)(link->patience / 1000) + 1) : 0;
    link->patience -= g_get_monotonic_time() - start;
    if (ready == 0) {
        return LINK_SILENT;
    }
    char chunk[65536];
    const ssize_t size = recv(link->channel, chunk, sizeof chunk, MSG_DONTWAIT);
    if (size > 0) {
        inbox_add(&link->inbox, chunk, size);
    }
    return size > 0 || (size < 0 && errno == EAGAIN) ? LINK_MESSAGE : LINK_ENDED;
}

LinkEvent link_receive(Link *link, Message *message) {
    for (;;) {
        const InboxState state = inbox_next(&link->inbox, message);
        if (state != INBOX_INCOMPLETE) {
            return state == INBOX_MESSAGE ? LINK_MESSAGE : LINK_GARBAGE;
        }
        const LinkEvent event = exchange(link);
        if (event != LINK_MESSAGE) {
            return event;
        }
    }
}

bool link_close(Link *link, bool kill, Ending *ending) {
    if (kill || !is_readable_within(link->connection, link->patience / 1000)) {
        shutdown(link->connection, SHUT_WR);
    }
    const bool heard = hear_from_host(link->connection, ending, sizeof *ending);
    close(link->connection);
    close(link->channel);
    inbox_clear(&link->inbox);
    g_string_free(link->outbox, TRUE);
    g_free(link);
    return heard;
}
