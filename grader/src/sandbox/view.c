#include "sandbox/walls.h"

#include "base/files.h"
#include "base/list.h"
#include "sandbox/process.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

enum { ANSWER_SECONDS = 60 };

/* The folders of an installation that a compiler needs, beside those named for its target. */
#define PARTS "^(bin|lib|lib64|libexec|include|.+-linux(-.+)?)$"

static void note_links(FileView *view, const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_str_equal(parent, path)) {
        return;
    }
    note_links(view, parent);
    g_autofree char *real_parent = real_path(parent);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *link = join_path(real_parent, name);
    g_autofree char *target = g_file_read_link(link, NULL);
    if (target != NULL && !names_have(view->links, link)) {
        names_add(view->links, link);
        g_autofree char *next = join_path(*target == '/' ? "/" : real_parent, target);
        note_links(view, next);
    }
}

static void show(FileView *view, const char *path) {
    if (path != NULL && g_file_test(path, G_FILE_TEST_EXISTS)) {
        note_links(view, path);
        g_autofree char *real = real_path(path);
        names_add(view->shown, real);
    }
}

void view_hide(FileView *view, const char *secret) {
    g_ptr_array_add(view->hidden, real_path(secret));
}

bool view_shows(const FileView *view, const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    return !names_have(view->hidden, path) &&
           (names_have(view->shown, path) ||
            (!g_str_equal(parent, path) && view_shows(view, parent)));
}

/* A tool may be a link or a script, so it is asked where it really is. */
static char *ask(const char *const *argv) {
    ToolResult result = {0};
    process_run((Launch){.argv = argv}, ANSWER_SECONDS, &result, NULL);
    return result.output;
}

static char *path_in(const char *answer, const char *pattern) {
    g_auto(GStrv) parts = g_regex_split_simple(pattern, answer != NULL ? answer : "", 0, 0);
    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

static void show_compiler(FileView *view) {
    g_autofree char *answer = ask(TEXTS("gcc", "-v"));
    g_autofree char *driver = path_in(answer, "COLLECT_GCC=(/.*)");
    g_autofree char *prefix = path_in(answer, "COLLECT_LTO_WRAPPER=(/.*)/lib[^/\n]*/gcc/");
    show(view, driver);
    g_auto(GStrv) names = list_folder(prefix != NULL ? prefix : "");
    FOR_EACH_TEXT (name, names) {
        g_autofree char *part = join_path(prefix, name);
        show(view, g_regex_match_simple(PARTS, name, 0, 0) ? part : NULL);
    }
}

/* Memcheck is a static program, which finds all that it needs in its own folder. That folder may
 * hold only links to another, as a VALGRIND_LIB often does. */
static void show_valgrind(FileView *view) {
    g_autofree char *answer =
        ask(TEXTS("valgrind", "-d", "--command-line-only=yes", "--tool=memcheck", "--version"));
    g_autofree char *launched = path_in(answer, "launcher launching (.*)");
    show(view, view->valgrind);
    if (launched != NULL && is_file(launched)) {
        view->memcheck = real_path(launched);
        g_autofree char *folder = g_path_get_dirname(view->memcheck);
        show(view, folder);
    }
}

/* Keeps the order of PATH, so that each tool is the same inside as outside. */
static void show_tools(FileView *view) {
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") != NULL ? g_getenv("PATH") : "", ":", -1);
    g_autoptr(GPtrArray) found = LIST_OF(g_free);
    FOR_EACH_TEXT (entry, folders) {
        g_autofree char *folder = g_canonicalize_filename(entry, NULL);
        FOR_EACH_TEXT (tool, TEXTS("gcc", "as", "ld")) {
            g_autofree char *program = join_path(folder, tool);
            if (!names_have(found, tool) && is_file(program) && access(program, X_OK) == 0) {
                names_add(found, tool);
                names_add(view->path, folder);
                show(view, program);
            }
        }
    }
    names_add(view->path, "/usr/bin");
    names_add(view->path, "/bin");
}

FileView *view_new(void) {
    FileView *view = g_new(FileView, 1);
    *view = (FileView){LIST_OF(g_free),
                       LIST_OF(g_free),
                       LIST_OF(g_free),
                       LIST_OF(g_free),
                       g_find_program_in_path("gcc"),
                       g_find_program_in_path("valgrind"),
                       NULL};
    FOR_EACH_TEXT (path, TEXTS("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include",
                               "/usr/share/gcc", "/bin", "/lib", "/lib64", "/etc/ld.so.cache",
                               "/etc/alternatives", "/usr/local/bin", "/usr/local/lib",
                               "/usr/local/libexec", "/usr/local/include")) {
        show(view, path);
    }
    show_tools(view);
    show_compiler(view);
    show_valgrind(view);
    /* Valgrind needs the loader's debug symbols. Reading libc's too takes it 0.3 s, a tenth of the
     * marking of a right answer, and makes its reports depend on what is installed. */
    g_autofree char *symbols = loader_debug_file();
    if (symbols != NULL) {
        view_hide(view, DEBUG_FOLDER);
        show(view, symbols);
    }
    return view;
}

void view_free(FileView *view) {
    g_ptr_array_unref(view->shown);
    g_ptr_array_unref(view->hidden);
    g_ptr_array_unref(view->links);
    g_ptr_array_unref(view->path);
    g_free(view->compiler);
    g_free(view->valgrind);
    g_free(view->memcheck);
    g_free(view);
}

/* ---- The loader ---- */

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

/* Returns NULL for a file that cannot be read. `fd` is for the caller to close. */
static Elf *open_elf(const char *path, int *fd) {
    elf_version(EV_CURRENT);
    *fd = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    return elf_begin(*fd, ELF_C_READ_MMAP, NULL);
}

/* That of the shell, since a handout's grader brings a loader of its own. */
static char *system_loader(void) {
    int fd = -1;
    Elf *elf = open_elf("/bin/sh", &fd);
    char *path = NULL;
    GElf_Phdr segment;
    for (int i = 0; path == NULL && gelf_getphdr(elf, i, &segment) != NULL; i++) {
        path = segment.p_type == PT_INTERP ? g_strdup(elf_rawfile(elf, NULL) + segment.p_offset)
                                           : NULL;
    }
    elf_end(elf);
    close(fd);
    return path;
}

char *loader_debug_file(void) {
    g_autofree char *loader = system_loader();
    int fd = -1;
    Elf *elf = open_elf(loader, &fd);
    g_autofree char *path = NULL;
    for (Elf_Scn *section = NULL; path == NULL && (section = elf_nextscn(elf, section)) != NULL;) {
        path = path_in_notes(elf_getdata(section, NULL));
    }
    elf_end(elf);
    close(fd);
    return path != NULL && is_file(path) ? g_steal_pointer(&path) : NULL;
}
