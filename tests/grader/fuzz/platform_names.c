/* Whatever an entry is called, its name is one line of text, and what a platform put in it is a
 * part of that name. */
#include "intake/naming.h"
#include "intake/platform.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_name(const char *name, bool is_folder) {
    g_autoptr(PlatformName) parsed = platform_name_new(name, is_folder);
    g_autoptr(FileName) file = file_name_new(parsed != NULL ? parsed->original : name);
    g_assert(g_utf8_validate(file->stem, -1, NULL));
    if (parsed == NULL) {
        return;
    }
    g_assert(strstr(name, parsed->student) != NULL);
    g_assert(g_str_has_suffix(name, parsed->original) ||
             g_str_equal(parsed->original, ONLINE_TEXT));
    g_assert(parsed->participant == NULL || g_ascii_isdigit(parsed->participant[0]));
    g_assert((parsed->prefix != NULL) == (parsed->platform == PLATFORM_MOODLE));
    g_assert(parsed->platform != PLATFORM_BLACKBOARD || strchr(parsed->student, '_') != NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* The fuzzer cannot see into a pattern, so it is given the middle of each platform's names. */
    static const char *const middles[] = {"", "_12_assignsubmission_file", "_LATE_12_34_",
                                          "anon_a1_34_", "_b_attempt_2024-01-02-03-04-05"};
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *raw = size > 0 ? g_strndup((const char *)data, size) : g_strdup("");
    const int cut = (int)strcspn(raw, "|");
    for (gsize i = 0; i < G_N_ELEMENTS(middles); i++) {
        g_autofree char *whole =
            g_strdup_printf("%.*s%s%s", cut, raw, middles[i], raw + cut + (raw[cut] == '|'));
        g_autofree char *path = relative_path(whole);
        g_autofree char *name = readable_name(last_name(path));
        g_assert(g_utf8_validate(name, -1, NULL) && strchr(name, '\n') == NULL);
        check_name(name, size % 2 == 0);
    }
    return 0;
}
