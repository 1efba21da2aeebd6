#include "sandbox/loader.h"

#include "base/files.h"

#include <link.h>
#include <sys/auxv.h>

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static char *debug_path(const guchar *id, size_t size) {
    GString *path = g_string_new(DEBUG_FOLDER "/.build-id/");
    for (size_t i = 0; i < size; i++) {
        g_string_append_printf(path, i == 0 ? "%02x/" : "%02x", id[i]);
    }
    return g_string_free(g_string_append(path, ".debug"), FALSE);
}

static char *search_notes(const guchar *cursor, size_t size) {
    for (const guchar *end = cursor + size; cursor < end;) {
        const ElfW(Nhdr) *note = (const void *)cursor;
        const guchar *content = cursor + sizeof *note + padded(note->n_namesz);
        if (note->n_type == NT_GNU_BUILD_ID) {
            return debug_path(content, note->n_descsz);
        }
        cursor = content + padded(note->n_descsz);
    }
    return NULL;
}

static int visit_object(struct dl_phdr_info *object, size_t size G_GNUC_UNUSED, void *data) {
    char **path = data;
    const bool is_loader = object->dlpi_addr == getauxval(AT_BASE);
    for (int i = 0; is_loader && *path == NULL && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            *path = search_notes((const guchar *)(object->dlpi_addr + segment->p_vaddr),
                                 segment->p_memsz);
        }
    }
    return is_loader;
}

char *loader_debug_file(void) {
    g_autofree char *path = NULL;
    dl_iterate_phdr(visit_object, &path);
    return path != NULL && is_file(path) ? g_steal_pointer(&path) : NULL;
}
