/* Reads any bytes as what a case process sent, and as what Valgrind reported about it. */
#include "judge/explain.h"
#include "judge/judge.h"
#include "judge/memcheck.h"
#include "judge/screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_messages(const uint8_t *data, size_t size) {
    g_auto(Inbox) inbox = {0};
    Message message;
    screen_reset();
    inbox_add(&inbox, data, size);
    while (inbox_next(&inbox, &message) == INBOX_MESSAGE) {
        if (message.type == MESSAGE_BOUNDS) {
            Bounds bounds;
            memcpy(&bounds, message.bytes, sizeof bounds);
            json_decref(explain_bounds(bounds));
        } else if (!screen_show(message)) {
            break;
        }
    }
    picture_pixel(window(), 0, 0);
}

static void read_report(const uint8_t *data, size_t size) {
    g_autofree char *xml = g_strndup((const char *)data, size);
    size_t used = 0;
    json_auto_t *reports = memcheck_parse(xml, &used);
    g_assert(used <= size);
    FOR_EACH_JSON (report, reports) {
        json_decref(explain_report(report, "p.so"));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_messages(data, size);
    read_report(data, size);
    return 0;
}
