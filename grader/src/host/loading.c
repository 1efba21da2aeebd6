#include "host/loading.h"

#include "host/protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

/* ---- Rebinding ---- */

/* dlsym also looks in the libraries that the fixture needs. */
static void *own_symbol(void *fixture, const char *name) {
    void *symbol = dlsym(fixture, name);
    void *owner = NULL;
    return symbol != NULL && dladdr1(symbol, &(Dl_info){0}, &owner, RTLD_DL_LINKMAP) != 0 &&
                   owner == fixture
               ? symbol
               : NULL;
}

typedef struct {
    void *const *handles;
    int count;
} Fixtures;

/* glibc's headers rename scanf and its kin, after the standard that a file asks for. */
static const char *const PREFIXES[] = {"", "__isoc99_", "__isoc23_"};

static void *replacement_for(const char *name, bool is_own __attribute__((unused)),
                             const void *data) {
    const Fixtures *fixtures = data;
    void *symbol = NULL;
    for (int i = 0; i < 3 * fixtures->count && symbol == NULL; i++) {
        char spelling[NAME_SIZE];
        snprintf(spelling, sizeof spelling, "%s%s", PREFIXES[i % 3], name);
        symbol = own_symbol(fixtures->handles[i / 3], spelling);
    }
    return symbol;
}

// NOLINTBEGIN(performance-no-int-to-ptr): ELF holds addresses as integers.
static void rebind_table(const struct link_map *library, int table, int size, Replacer *replace,
                         const void *data) {
    const ElfW(Sym) *symbols = (const void *)dynamic_entry(library, DT_SYMTAB);
    const char *names = (const char *)dynamic_entry(library, DT_STRTAB);
    const ElfW(Rela) *relocations = (const void *)dynamic_entry(library, table);
    for (size_t i = 0; i < dynamic_entry(library, size) / sizeof *relocations; i++) {
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        const char *name = names + symbol->st_name;
        const char *bare = strncmp(name, "__isoc", 6) == 0 ? name + strlen(PREFIXES[1]) : name;
        char *target = *name != '\0' ? replace(bare, symbol->st_shndx != SHN_UNDEF, data) : NULL;
        const uintptr_t slot = library->l_addr + relocations[i].r_offset;
        if (target != NULL &&
            mprotect((void *)(slot - slot % getpagesize()), 1, PROT_READ | PROT_WRITE) == 0) {
            *(char **)slot = target + relocations[i].r_addend;
        }
    }
}
// NOLINTEND(performance-no-int-to-ptr)

void rebind(void *library, Replacer *replace, const void *data) {
    rebind_table(library, DT_JMPREL, DT_PLTRELSZ, replace, data);
    rebind_table(library, DT_RELA, DT_RELASZ, replace, data);
}

void rebind_to_fixtures(void *library, void *const *fixtures, int count) {
    if (count > 0) {
        rebind(library, replacement_for, &(Fixtures){fixtures, count});
    }
}
