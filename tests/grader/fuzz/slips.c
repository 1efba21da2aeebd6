/* Whatever the text, each slip that is proposed lies in its function, and variants can be written.
 */
#include "mend/slips.h"
#include "base/list.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_VARIANTS = 50 };
    g_autofree char *text = g_strndup((const char *)data, size);
    Copy *copy = copy_new("f.c", text);
    g_autoptr(GPtrArray) visible = g_ptr_array_new();
    g_ptr_array_add(visible, copy->source);
    only_reads(copy->source);
    FOR_EACH (const Item, item, copy->source->items) {
        g_autoptr(GPtrArray) suspects = LIST_OF(suspect_free);
        Suspect *suspect = suspect_new("f.c", copy->source, item, visible);
        if (suspect == NULL) {
            continue;
        }
        g_ptr_array_add(suspects, suspect);
        is_an_attempt(suspect);
        g_autoptr(GPtrArray) slips = propose_slips(suspects, "expected Score", SLIP_BORROWED);
        g_autoptr(GPtrArray) variants = g_ptr_array_new();
        FOR_EACH (const Slip, slip, slips) {
            FOR_EACH (const Edit, edit, slip->edits) {
                g_assert(suspect_holds(suspect, edit));
                g_assert(g_str_has_prefix(text + edit->offset, edit->old_text));
            }
            if (slip_index % (slips->len / MOST_VARIANTS + 1) == 0) {
                g_ptr_array_add(variants, slip->edits);
            }
        }
        g_free(write_variants(copy, suspects, variants));
    }
    copy_free(copy);
    return 0;
}
