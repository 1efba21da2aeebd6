/* The case process's end of the channel. Messages are buffered, and flushed before each wait and
 * when the process ends, however it does. If the judge has gone, the process exits. */
#pragma once

#include "host/protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* With -1 there is no judge, and what is sent is dropped. */
void channel_open(int fd);

/* Threads and children send too from now on, so each message leaves whole and at once. */
void channel_share(void);

void channel_send(PacketType type, const void *bytes, size_t size);

/* Sends a message in pieces: the header, then `size` bytes through channel_put. */
void channel_begin(PacketType type, size_t size);
void channel_put(const void *bytes, size_t size);

/* Safe in a signal handler. */
void channel_flush(void);

PacketHeader channel_receive(void);
void channel_take(void *bytes, size_t size);

/* Sends a request and waits. Returns the size of the reply, which the caller then takes. */
size_t channel_ask(PacketType type, const void *bytes, size_t size);

/* While nobody attends, what the program shows is not sent. */
void channel_set_unattended(bool unattended);
bool channel_is_unattended(void);

/* Sends a last message and ends the process. */
_Noreturn void channel_abandon(PacketType type, const char *text);
