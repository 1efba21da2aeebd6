/* Whatever Gradescope's metadata holds, a name is one line of text and a time has a zone. */
#include "intake/submitters.h"
#include "base/list.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gboolean check_hand_in(void *folder G_GNUC_UNUSED, void *value, void *data G_GNUC_UNUSED) {
    const HandIn *hand_in = value;
    FOR_EACH (const Member, member, hand_in->members) {
        g_assert(*member->name != '\0' && g_utf8_validate(member->name, -1, NULL));
        g_assert(strchr(member->name, '\n') == NULL);
    }
    g_assert(hand_in->time == NULL || strlen(hand_in->time) > strlen("2000-01-01T00:00:00"));
    return FALSE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    FOR_EACH_TEXT (start, TEXTS("", "s:\n  :submitters:\n  - :name: ",
                                "s:\n  :created_at: 2024-01-02 03:04")) {
        g_autoptr(GString) yaml = g_string_new(start);
        g_string_append_len(yaml, (const char *)data, (gssize)size);
        g_autoptr(GTree) hand_ins = tree_by_name((GDestroyNotify)hand_in_free);
        read_submitters(yaml->str, yaml->len, hand_ins, NULL);
        g_tree_foreach(hand_ins, check_hand_in, NULL);
    }
    return 0;
}
