/* Whatever the text, leaving its dead code out ends, and gives back only tokens of code. */
#include "base/list.h"
#include "compile/draft.h"
#include "csource/lexer.h"
#include "similar/live.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GPtrArray) copies = LIST_OF(copy_free);
    g_ptr_array_add(copies, copy_new("a.c", text));
    g_autoptr(GPtrArray) passages = live_passages(copies, NULL, size % 2 == 0);
    FOR_EACH (const Passage, passage, passages) {
        FOR_EACH (const Token, token, passage->tokens) {
            g_assert(is_code(token));
        }
    }
    return 0;
}
