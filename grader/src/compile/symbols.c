#include "compile/symbols.h"

#include <dlfcn.h>
#include <elf.h>
#include <gnu/lib-names.h>

/* Student assembly can shape an object at will, so every read is checked. */
static bool read_at(GBytes *file, gsize offset, void *value, gsize size) {
    const void *bytes = g_bytes_get_region(file, size, offset, 1);
    if (bytes != NULL) {
        memcpy(value, bytes, size);
    }
    return bytes != NULL;
}

static void add_symbol(Symbols *symbols, GBytes *file, gsize names, const Elf64_Sym *symbol) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    const gsize offset = names + symbol->st_name;
    if (ELF64_ST_BIND(symbol->st_info) == STB_LOCAL || offset >= size) {
        return;
    }
    char *name = g_strndup(bytes + offset, strnlen(bytes + offset, MIN(size - offset, 1024)));
    g_ptr_array_add(symbol->st_shndx == SHN_UNDEF ? symbols->needed : symbols->defined, name);
    if (symbol->st_shndx == SHN_COMMON) {
        g_hash_table_add(symbols->sharing, name);
    }
}

static bool read_section(GBytes *file, guint index, Elf64_Shdr *section) {
    Elf64_Ehdr header;
    return read_at(file, 0, &header, sizeof header) && index < header.e_shnum &&
           read_at(file, header.e_shoff + index * sizeof *section, section, sizeof *section);
}

static void read_table(Symbols *symbols, GBytes *file, const Elf64_Shdr *table) {
    Elf64_Shdr names;
    Elf64_Sym symbol;
    const gsize size = read_section(file, table->sh_link, &names) ? table->sh_size : 0;
    for (gsize at = 0; at < size && read_at(file, table->sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
        add_symbol(symbols, file, names.sh_offset, &symbol);
    }
}

/* Every request to Valgrind starts with four rotations that cancel out: x86-64, then ARM64. */
static bool has_client_request(const char *bytes, gsize size) {
    static const char preambles[][17] = {
        "\x48\xc1\xc7\x03\x48\xc1\xc7\x0d\x48\xc1\xc7\x3d\x48\xc1\xc7\x33",
        "\x8c\x0d\xcc\x93\x8c\x35\xcc\x93\x8c\xcd\xcc\x93\x8c\xf5\xcc\x93"};
    return memmem(bytes, size, preambles[0], 16) != NULL ||
           memmem(bytes, size, preambles[1], 16) != NULL;
}

Symbols *symbols_read(const char *path) {
    char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL)) {
        return NULL;
    }
    g_autoptr(GBytes) file = g_bytes_new_take(bytes, size);
    Symbols *symbols = g_new(Symbols, 1);
    *symbols =
        (Symbols){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                  g_hash_table_new(g_str_hash, g_str_equal), has_client_request(bytes, size)};
    Elf64_Shdr section;
    for (guint index = 0; read_section(file, index, &section); index++) {
        if (section.sh_type == SHT_SYMTAB) {
            read_table(symbols, file, &section);
            break;
        }
    }
    return symbols;
}

void symbols_free(Symbols *symbols) {
    g_ptr_array_unref(symbols->needed);
    g_ptr_array_unref(symbols->defined);
    g_hash_table_unref(symbols->sharing);
    g_free(symbols);
}

bool symbols_define(const Symbols *symbols, const char *name) {
    return symbols != NULL &&
           g_ptr_array_find_with_equal_func(symbols->defined, name, g_str_equal, NULL);
}

/* A search that starts at libm goes on to libc, on which it depends. */
bool is_in_c_library(const char *name) {
    void *library = dlopen(LIBM_SO, RTLD_LAZY | RTLD_NODELETE);
    if (library == NULL) {
        return false;
    }
    const bool found = dlsym(library, name) != NULL;
    dlclose(library);
    return found;
}
