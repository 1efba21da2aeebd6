#include "base/list.h"

#include <string.h>

void *list_add(GPtrArray *list, void *element) {
    g_ptr_array_add(list, element);
    return element;
}

bool names_have(const GPtrArray *names, const char *name) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)names, name, g_str_equal, NULL);
}

void names_add(GPtrArray *names, const char *name) {
    if (!names_have(names, name)) {
        g_ptr_array_add(names, g_strdup(name));
    }
}

char *names_joined(const GPtrArray *names, const char *separator) {
    GString *text = g_string_new(NULL);
    FOR_EACH (const char, name, names) {
        g_string_append_printf(text, "%s%s", name_index > 0 ? separator : "", name);
    }
    return g_string_free(text, FALSE);
}

static int compare_keys(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return strcmp(a, b);
}

GTree *tree_by_name(GDestroyNotify free_value) {
    return g_tree_new_full(compare_keys, NULL, g_free, free_value);
}

int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
