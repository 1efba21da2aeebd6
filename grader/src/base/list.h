/* Loops over GLib's lists. */
#pragma once

#include <glib.h>

/* Declares `Type *item` and runs the loop's body for each element of a GPtrArray without NULLs. */
#define FOR_EACH(Type, item, array)                                                                \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (__typeof__(Type) *(item);                                                             \
             item##_index < (array)->len && ((item) = g_ptr_array_index(array, item##_index));     \
             item##_index++)

/* Declares `const char *item` and runs the body for each string of a NULL-terminated list. */
#define FOR_EACH_TEXT(item, list)                                                                  \
    for (const char *const *item##_cursor = (const char *const *)(list), *(item);                  \
         ((item) = *item##_cursor) != NULL; item##_cursor++)

/* A NULL-terminated list of strings, written in place. */
#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})
