/* Whatever a class list holds, each student on it has a name, and is paired with one entry at most.
 */
#include "base/encoding.h"
#include "base/list.h"
#include "intake/pairing.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_list(const char *text) {
    g_autoptr(GPtrArray) notices = messages_new();
    g_autoptr(GPtrArray) people = read_class_list("list", text, notices, NULL);
    g_autoptr(GPtrArray) entries = LIST_OF(person_free);
    g_autoptr(HandIn) hand_in = hand_in_new();
    if (people == NULL) {
        return;
    }
    FOR_EACH (Person, person, people) {
        g_assert(*person->name != '\0' && g_utf8_validate(person->name, -1, NULL));
        add_entries_of(entries, (Authors){person->name, .hand_in = hand_in}, person);
    }
    pair_people(people, entries, NUMBERS_OF_SCHOOL);
    FOR_EACH (const Person, entry, entries) {
        g_assert(entry->match == NULL || entry->match->match == entry);
        is_near(entry, people->pdata[0]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *text = size > 0 ? decode_text(data, size) : g_strdup("");
    g_autofree char *titled = g_strconcat("Name;First name;ID;Email;Group\n", text, NULL);
    check_list(size % 2 == 0 ? text : titled);
    return 0;
}
