#include "sandbox/loader.h"

#include "base/files.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <sys/auxv.h>
#include <unistd.h>

/* The symbols are filed under the loader's build id, which is one of its notes. */
static char *path_in_notes(Elf_Data *notes) {
    GElf_Nhdr note;
    for (size_t next = 0, name, id; (next = gelf_getnote(notes, next, &note, &name, &id)) > 0;) {
        if (note.n_type == NT_GNU_BUILD_ID) {
            GString *path = g_string_new(DEBUG_FOLDER "/.build-id/");
            for (size_t i = 0; i < note.n_descsz; i++) {
                g_string_append_printf(path, i == 0 ? "%02x/" : "%02x",
                                       ((guchar *)notes->d_buf)[id + i]);
            }
            return g_string_free(g_string_append(path, ".debug"), FALSE);
        }
    }
    return NULL;
}

char *loader_debug_file(void) {
    Dl_info loader;
    const int fd = dladdr((void *)getauxval(AT_BASE), &loader)
                       ? open(loader.dli_fname, O_RDONLY | O_CLOEXEC)
                       : -1;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    g_autofree char *path = NULL;
    for (Elf_Scn *section = NULL; path == NULL && (section = elf_nextscn(elf, section)) != NULL;) {
        path = path_in_notes(elf_getdata(section, NULL));
    }
    elf_end(elf);
    close(fd);
    return path != NULL && is_file(path) ? g_steal_pointer(&path) : NULL;
}
