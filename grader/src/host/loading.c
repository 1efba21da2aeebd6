#include "host/loading.h"

#include "host/protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <stddef.h>

enum { MOST_OBJECTS = MAX_PRELOADS + 8 };

static struct {
    const struct link_map *map; /* NULL while its constructors run. */
    bool is_test_code;
} objects[MOST_OBJECTS];
static int object_count;

/* Lazily, so that a name that nothing defines costs only the code that calls it. */
void *load_object(const char *path, bool is_test_code) {
    const int index = object_count++;
    objects[index].is_test_code = is_test_code;
    void *handle = dlopen(path, RTLD_LAZY | RTLD_GLOBAL | RTLD_NODELETE);
    objects[index].map = handle;
    return handle;
}

bool is_object_handle(const void *address) {
    for (int i = 0; i < object_count; i++) {
        if (objects[i].map == address) {
            return true;
        }
    }
    return false;
}

bool is_in_test_code(const void *address) {
    void *owner = NULL;
    dladdr1(address, &(Dl_info){0}, &owner, RTLD_DL_LINKMAP);
    for (int i = 0; i < object_count; i++) {
        if (objects[i].map == owner || objects[i].map == NULL) {
            return objects[i].is_test_code;
        }
    }
    return false;
}

uintptr_t dynamic_entry(const struct link_map *object, int tag) {
    const ElfW(Dyn) *entry = object->l_ld;
    while (entry->d_tag != DT_NULL && entry->d_tag != tag) {
        entry++;
    }
    return entry->d_un.d_val;
}

static void destroy(const struct link_map *object) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF holds addresses as integers.
    void (*const *list)(void) = (void *)(object->l_addr + dynamic_entry(object, DT_FINI_ARRAY));
    for (size_t count = dynamic_entry(object, DT_FINI_ARRAYSZ) / sizeof *list; count > 0; count--) {
        list[count - 1]();
    }
}

void run_destructors(void) {
    for (int i = object_count - 1; i >= 0; i--) {
        if (objects[i].map != NULL) {
            destroy(objects[i].map);
        }
    }
}
