/* Any text, as what a traced copy of some code told. */
#include "base/list.h"
#include "diagnosis/trace.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *log = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    g_autoptr(GPtrArray) copies = LIST_OF(copy_free);
    g_autoptr(GPtrArray) functions = LIST_OF(function_free);
    const Copy *copy = list_add(
        copies, copy_new("a.c", "int f(int n) { while (n) { for (;;) { f(n); } } return n; }\n"
                                "void __your_call(void) { f(1); }\n"));
    FOR_EACH (const Item, item, copy->source->items) {
        LIST_ADD(functions, ParsedFunction, copy->name, tree_parse(copy->source, item), false);
    }
    g_auto(VariableTypes) types = variable_types_new();
    FOR_EACH_TEXT (name, TEXTS("n", "cells", OWN_RESULT)) {
        LIST_ADD(types.variables, TypedVariable, g_strdup("a.c"), g_strdup("f"), g_strdup(name),
                 .line = 1);
    }
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GPtrArray) sites = LIST_OF(g_free);
    g_ptr_array_unref(place_trace_points(functions, none, &types, sites));
    TraceTable trace = read_trace(log, sites, types.variables);
    trace_table_clear(&trace);
    return 0;
}
