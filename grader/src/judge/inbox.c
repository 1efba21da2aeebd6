#include "judge/inbox.h"

#include "host/fixture.h"

void inbox_add(Inbox *inbox, const void *bytes, size_t size) {
    if (inbox->bytes == NULL) {
        inbox->bytes = g_string_new(NULL);
    }
    g_string_erase(inbox->bytes, 0, inbox->consumed);
    inbox->consumed = 0;
    g_string_append_len(inbox->bytes, bytes, size);
}

static bool is_well_formed(Header header) {
    switch (header.type) {
    case MESSAGE_STDOUT:
    case MESSAGE_STDERR:
    case MESSAGE_FAIL:
    case MESSAGE_MISSING:
        return true;
    case MESSAGE_WAIT_INPUT:
    case MESSAGE_WAIT_CLICK:
    case MESSAGE_OVERSLEPT:
        return header.size == 0;
    case MESSAGE_TELL:
    case MESSAGE_ASK:
        return header.size % sizeof(int) == 0;
    case MESSAGE_RETURN:
        return header.size >= sizeof(Return);
    case MESSAGE_LABEL:
        return header.size >= 2 * sizeof(int32_t);
    case MESSAGE_SHAPE:
        return header.size == sizeof(Shape);
    case MESSAGE_BOUNDS:
        return header.size == sizeof(Bounds);
    default:
        return false;
    }
}

InboxState inbox_next(Inbox *inbox, Message *message) {
    const size_t available = inbox->bytes != NULL ? inbox->bytes->len - inbox->consumed : 0;
    Header header;
    if (available < sizeof header) {
        return INBOX_INCOMPLETE;
    }
    const char *start = inbox->bytes->str + inbox->consumed;
    memcpy(&header, start, sizeof header);
    if (header.size > MAX_MESSAGE_SIZE || !is_well_formed(header)) {
        return INBOX_GARBAGE;
    }
    if (available - sizeof header < header.size) {
        return INBOX_INCOMPLETE;
    }
    *message = (Message){header.type, start + sizeof header, header.size};
    inbox->consumed += sizeof header + header.size;
    return INBOX_MESSAGE;
}

void inbox_clear(Inbox *inbox) {
    if (inbox->bytes != NULL) {
        g_string_free(inbox->bytes, TRUE);
    }
    *inbox = (Inbox){0};
}
