/* Reads any bytes as what a case process sent, and as what Valgrind reported about it. */
#include "base/list.h"
#include "judge/explain.h"
#include "judge/judge.h"
#include "judge/screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_messages(const uint8_t *data, size_t size) {
    g_auto(Inbox) inbox = {0};
    Packet packet;
    screen_reset();
    inbox_add(&inbox, data, size);
    while (inbox_next(&inbox, &packet) == INBOX_MESSAGE) {
        if (packet.type == PACKET_BOUNDS) {
            Bounds bounds;
            memcpy(&bounds, packet.bytes, sizeof bounds);
            finding_unref(explain_bounds(bounds));
        } else if (!screen_show(packet)) {
            break;
        }
    }
    picture_pixel(window(), 0, 0);
}

static void read_report(const uint8_t *data, size_t size) {
    g_autofree char *xml = g_strndup((const char *)data, size);
    size_t used = 0;
    g_autoptr(GPtrArray) reports = memcheck_parse(xml, &used);
    g_assert(used <= size);
    FOR_EACH (const MemcheckReport, report, reports) {
        g_autoptr(Finding) finding = explain_report(report, "p.so");
        g_assert(finding != NULL || !is_only_printed(report, "p.so"));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_messages(data, size);
    read_report(data, size);
    return 0;
}
