/* Cuts the bytes that come from a case process into messages, and refuses any that is not well
 * formed. Student code can write anything to the channel. */
#pragma once

#include "host/protocol.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    MessageType type;
    const char *bytes; /* Not aligned, and valid until more bytes are added. */
    size_t size;
} Message;

typedef struct {
    GString *bytes;
    size_t consumed;
} Inbox;

typedef enum { INBOX_MESSAGE, INBOX_INCOMPLETE, INBOX_GARBAGE } InboxState;

void inbox_add(Inbox *inbox, const void *bytes, size_t size);

/* A message's size is one that its type allows. */
InboxState inbox_next(Inbox *inbox, Message *message);

void inbox_clear(Inbox *inbox);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inbox, inbox_clear)
