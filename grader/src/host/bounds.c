/* Student code is compiled with -fsanitize=bounds-strict, which catches what Valgrind cannot: an
 * index that leaves its array but stays inside a struct or the stack. GCC's code calls this
 * handler, with the structures of its sanitizer interface. */
#include "host/channel.h"
#include "host/runtime_check.h"
#include "host/trace.h"

#include <stdio.h>

typedef struct {
    uint16_t kind;
    uint16_t info; /* Twice the log2 of the width in bits, plus 1 if it is signed. */
    char name[];
} TypeDescriptor;

typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column;
    const TypeDescriptor *array_type;
    const TypeDescriptor *index_type;
} BoundsSite;

void __ubsan_handle_out_of_bounds(BoundsSite *site, uintptr_t index);

void __ubsan_handle_out_of_bounds(BoundsSite *site, uintptr_t index) {
    const uint32_t already_reported = UINT32_MAX;
    const uint16_t signed_32_bits = 5 * 2 + 1;
    if (site->column == already_reported) {
        return;
    }
    trace_stop(TRACE_MISUSE);
    report_misuse();
    site->column = already_reported;
    Bounds bounds = {.line = site->line,
                     .index = site->index_type->info == signed_32_bits ? (int32_t)index
                                                                       : (int64_t)index};
    snprintf(bounds.file, sizeof bounds.file, "%s", site->file);
    snprintf(bounds.type, sizeof bounds.type, "%s", site->array_type->name);
    channel_send(PACKET_BOUNDS, &bounds, sizeof bounds);
    channel_flush();
}
