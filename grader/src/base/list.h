/* GLib's lists, made shorter to write. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* An empty GPtrArray that frees its elements with this function. */
#define LIST_OF(free_element) g_ptr_array_new_with_free_func((GDestroyNotify)(free_element))

/* Appends an element, and returns it. */
void *list_add(GPtrArray *list, void *element);

/* Appends a new struct with these members, and returns it: LIST_ADD(points, Point, .x = 1). */
#define LIST_ADD(list, Type, ...)                                                                  \
    ((Type *)list_add(list, g_memdup2(&(Type){__VA_ARGS__}, sizeof(Type))))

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

/* For a LIST_OF(g_free) of strings: whether it has this one; and adding a copy unless it has. */
bool names_have(const GPtrArray *names, const char *name);
void names_add(GPtrArray *names, const char *name);

/* The caller frees the result. */
char *names_joined(const GPtrArray *names, const char *separator);

/* An empty tree whose keys are strings, which it frees, in bytewise order. */
GTree *tree_by_name(GDestroyNotify free_value);

/* For sorting an array of strings, bytewise. */
int compare_texts(const void *a, const void *b);
