#include "host/criterion/news.h"

#include "host/channel.h"
#include "host/processes.h"

#include <criterion/criterion.h>

static unsigned assertions;

void cri_asserts_passed_incr(void) {
    assertions++;
}

void tell_news(NewsKind kind, unsigned number, const char *text) {
    if (is_child()) {
        return;
    }
    const size_t length = strlen(text);
    const size_t padding = sizeof(int) - length % sizeof(int);
    channel_begin(PACKET_TELL, sizeof(News) + length + padding);
    channel_put(&(News){kind, number, assertions}, sizeof(News));
    channel_put(text, length);
    channel_put(&(int){0}, padding);
    channel_flush();
}
