/* The judge's hold on one case process. */
#pragma once

#include "judge/inbox.h"

typedef struct {
    int connection;
    int channel;
    Inbox inbox;
    GString *outbox;
    gint64 patience; /* The microseconds of waiting that are left. */
} Link;

/* Starts a case process with these objects loaded first. NULL if the host does not answer. */
Link *link_open(const char *socket_path, const Start *start, const GPtrArray *preloads,
                int wall_seconds);

/* Queues a message. It leaves while the judge waits for the next one, so neither side can block. */
void link_send(Link *link, MessageType type, const void *bytes, size_t size);

typedef enum { LINK_MESSAGE, LINK_ENDED, LINK_SILENT, LINK_GARBAGE } LinkEvent;

LinkEvent link_receive(Link *link, Message *message);

/* Waits for the process to end, having killed it if `kill` is set or patience runs out, and frees
 * the link. False if the host does not answer. */
bool link_close(Link *link, bool kill, Ending *ending);
