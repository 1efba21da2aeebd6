/* The judge's hold on one case process, in which the student's code runs. */
#pragma once

#include "host/protocol.h"
#include "model/message.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    PacketType type;
    const char *bytes; /* Not aligned, and valid until more bytes come. */
    size_t size;
} Packet;

/* Cuts the bytes that come from a case process into messages, and refuses any that is not well
 * formed. Student code can write anything to the channel. */
typedef struct {
    GString *bytes;
    size_t consumed;
} Inbox;

typedef enum { INBOX_MESSAGE, INBOX_INCOMPLETE, INBOX_GARBAGE } InboxState;

void inbox_add(Inbox *inbox, const void *bytes, size_t size);

/* A packet's size is one that its type allows. */
InboxState inbox_next(Inbox *inbox, Packet *packet);

void inbox_clear(Inbox *inbox);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inbox, inbox_clear)

typedef struct Remote Remote;

/* Starts a case process with these objects loaded first, which may wait for `wall_seconds` in all.
 * The path must outlive it. NULL if the host does not answer. */
Remote *remote_open(const char *socket_path, const Start *start, const GPtrArray *preloads,
                    double wall_seconds);

/* Queues a message. It leaves while the judge waits for the next one, so neither side can block. */
void remote_send(Remote *remote, PacketType type, const void *bytes, size_t size);

typedef enum { REMOTE_PACKET, REMOTE_ENDED, REMOTE_SILENT, REMOTE_GARBAGE } RemoteEvent;

RemoteEvent remote_receive(Remote *remote, Packet *packet);

/* What to say of REMOTE_SILENT. It takes the call as its argument. */
MessageId explain_silence_of(const Remote *remote);

/* Waits for the process to end, having killed it if `kill` is set or patience runs out, and frees
 * `remote`. False if the host does not answer. */
bool remote_close(Remote *remote, bool kill, Ending *ending);
