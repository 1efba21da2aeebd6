#include "host/fixture.h"

#include "host/case.h"
#include "host/channel.h"
#include "host/clock.h"
#include "host/console.h"

#include <string.h>
#include <valgrind/memcheck.h>

_Noreturn void fixture_fail(const char *complaint) {
    channel_abandon(PACKET_FAIL, complaint);
}

_Noreturn void fixture_missing(const char *name) {
    channel_abandon(PACKET_MISSING, name);
}

void fixture_tell(const int *values, int count) {
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(values, count * sizeof(int));
    channel_send(PACKET_TELL, values, count * sizeof(int));
}

void fixture_ask(const int *values, int count, int *reply, int reply_count) {
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(values, count * sizeof(int));
    clock_note_activity();
    if (channel_ask(PACKET_ASK, values, count * sizeof(int)) != reply_count * sizeof(int)) {
        fixture_fail("asked a fixture for something that the test did not foresee");
    }
    pace_new_turn();
    channel_take(reply, reply_count * sizeof(int));
}

void fixture_draw(Shape shape) {
    if (!channel_is_unattended()) {
        (void)VALGRIND_CHECK_VALUE_IS_DEFINED(shape);
        channel_send(PACKET_SHAPE, &shape, sizeof shape);
    }
}

void fixture_write(int x, int y, const char *text) {
    const int32_t position[] = {x, y};
    const size_t length = strlen(text);
    if (!channel_is_unattended()) {
        channel_begin(PACKET_LABEL, sizeof position + length);
        channel_put(position, sizeof position);
        channel_put(text, length);
    }
}

void fixture_wait_for_click(int *x, int *y) {
    int32_t position[] = {0, 0};
    clock_note_activity();
    if (!channel_is_unattended()) {
        console_flush();
        channel_ask(PACKET_WAIT_CLICK, NULL, 0);
        pace_new_turn();
        channel_take(position, sizeof position);
    }
    *x = position[0];
    *y = position[1];
}
