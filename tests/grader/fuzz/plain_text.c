/* Any text as a plain suite, and as a student's header. No rewriting may move a line. */
#include "base/list.h"
#include "run/plain/plain.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int count_lines(const char *text) {
    int count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(GPtrArray) own = LIST_OF(copy_free);
    g_autoptr(GPtrArray) model = LIST_OF(copy_free);
    const Copy *copy = list_add(own, copy_new("list.h", text));
    list_add(model, copy_new("list.h", "typedef struct n { int v; } N;\nint f(N *n);\n"));

    g_autofree char *shown = with_values_shown(text);
    g_autofree char *flat = with_flat_includes(shown, model);
    g_assert(count_lines(flat) == count_lines(text));
    FOR_EACH (const Item, item, copy->source->items) {
        Edit *edit = set_aside_at(copy, item->line, "an error");
        g_clear_pointer(&edit, edit_free);
        is_part_of_test(copy->source, item, "suite", "name");
    }
    const Draft draft = {.copies = own};
    headers_agree(model, &draft);
    g_free(completed_header(model->pdata[0], model, &draft));
    return 0;
}
