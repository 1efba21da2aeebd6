/* Whatever the text, the outline covers each token once and its positions are true. */
#include "csource/source.h"

#include "base/list.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(Source) source = source_parse(text);
    int offset = 0;
    FOR_EACH (const Token, token, source->tokens) {
        g_assert(token->offset >= offset && token->end > token->offset);
        g_assert(strncmp(text + token->offset, token->text, token->end - token->offset) == 0);
        offset = token->end;
    }
    int next = 0;
    FOR_EACH (const Item, item, source->items) {
        g_assert(item->first == next && item->last >= item->first);
        if (item->kind == ITEM_FUNCTION) {
            g_assert(item->names->len == 1 && item->first < item->body && item->body <= item->last);
            g_assert(item_nested_function(source, item, "f") <= item->last);
        }
        next = item->last + 1;
    }
    g_assert(next == (int)source->tokens->len);
    return 0;
}
