#include "host/rebinding.h"

#include "host/loading.h"
#include "host/protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* dlsym also looks in the libraries that the fixture needs. */
static void *own_symbol(void *fixture, const char *name) {
    void *symbol = dlsym(fixture, name);
    void *owner = NULL;
    return symbol != NULL && dladdr1(symbol, &(Dl_info){0}, &owner, RTLD_DL_LINKMAP) != 0 &&
                   owner == fixture
               ? symbol
               : NULL;
}

/* glibc's headers rename scanf and its kin, after the standard that a file asks for. */
static void *replacement_for(const char *name, void *const *fixtures, int count) {
    static const char *const prefixes[] = {"", "__isoc99_", "__isoc23_"};
    const char *bare = strncmp(name, "__isoc", 6) == 0 ? name + strlen(prefixes[1]) : name;
    void *symbol = NULL;
    for (int i = 0; i < 3 * count && symbol == NULL; i++) {
        char spelling[NAME_SIZE];
        snprintf(spelling, sizeof spelling, "%s%s", prefixes[i % 3], bare);
        symbol = own_symbol(fixtures[i / 3], spelling);
    }
    return symbol;
}

// NOLINTBEGIN(performance-no-int-to-ptr): ELF holds addresses as integers.
static void rebind_table(const struct link_map *library, int table, int size, void *const *fixtures,
                         int count) {
    const ElfW(Sym) *symbols = (const void *)dynamic_entry(library, DT_SYMTAB);
    const char *names = (const char *)dynamic_entry(library, DT_STRTAB);
    const ElfW(Rela) *relocations = (const void *)dynamic_entry(library, table);
    for (size_t i = 0; i < dynamic_entry(library, size) / sizeof *relocations; i++) {
        const char *name = names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name;
        char *target = *name != '\0' ? replacement_for(name, fixtures, count) : NULL;
        const uintptr_t slot = library->l_addr + relocations[i].r_offset;
        if (target != NULL &&
            mprotect((void *)(slot - slot % getpagesize()), 1, PROT_READ | PROT_WRITE) == 0) {
            *(char **)slot = target + relocations[i].r_addend;
        }
    }
}
// NOLINTEND(performance-no-int-to-ptr)

void rebind_to_fixtures(void *library, void *const *fixtures, int count) {
    if (count > 0) {
        rebind_table(library, DT_JMPREL, DT_PLTRELSZ, fixtures, count);
        rebind_table(library, DT_RELA, DT_RELASZ, fixtures, count);
    }
}
