#include "model/cases.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "model/message.h"
#include "model/proposal.h"

#include <sys/stat.h>

/* The judge keeps a few times MOST_EXPECTED of what a program prints or writes. */
enum { MOST_EXPECTED = 1 << 20, MOST_GIVEN = 8 << 20, MOST_FILES = 200 };

#define SHARED_FILES "files"
#define ENDINGS ".args", ".in", ".files", ".out", ".err", ".status", ".written"

/* ---- Which files make a case ---- */

/* What systems and editors leave beside a case. */
static bool is_litter(const char *name) {
    return g_regex_match_simple("^[.#]|(~|\\.(bak|orig|old|swp))$|^(Thumbs\\.db|desktop\\.ini)$",
                                name, G_REGEX_RAW, 0);
}

/* The name of the case that this file is a part of, or NULL. */
static char *case_of(const char *file) {
    const char *ending = strrchr(file, '.');
    return ending != NULL && *file != '.' && g_strv_contains(TEXTS(ENDINGS), ending)
               ? g_strndup(file, ending - file)
               : NULL;
}

GStrv case_names(const char *folder) {
    g_auto(GStrv) files = list_folder(folder);
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH_TEXT (file, files) {
        g_autofree char *name = case_of(file);
        if (name != NULL) {
            names_add(names, name);
        }
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

GStrv case_parts(const char *folder, const char *name) {
    g_auto(GStrv) files = list_folder(folder);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    FOR_EACH_TEXT (file, files) {
        g_autofree char *owner = case_of(file);
        if (g_strcmp0(owner, name) == 0) {
            g_strv_builder_add(parts, file);
        }
    }
    if (list_contains(files, SHARED_FILES)) {
        g_strv_builder_add(parts, SHARED_FILES);
    }
    return g_strv_builder_end(parts);
}

GStrv case_strays(const char *folder) {
    g_auto(GStrv) files = list_folder(folder);
    g_autoptr(GStrvBuilder) strays = g_strv_builder_new();
    FOR_EACH_TEXT (file, files) {
        g_autofree char *owner = case_of(file);
        if (owner == NULL &&
            !g_strv_contains(TEXTS(SHARED_FILES, PROPOSED_FOLDER, REFUSED_FOLDER), file) &&
            !is_litter(file)) {
            g_strv_builder_add(strays, file);
        }
    }
    return g_strv_builder_end(strays);
}

/* ---- Reading each. A file that is not there leaves its part of the case as it was. ---- */

static bool is_there(const char *path) {
    return lstat(path, &(struct stat){0}) == 0;
}

static bool read_bytes(const char *path, gsize limit, GBytes **bytes, GError **error) {
    struct stat status;
    char *content = NULL;
    gsize size = 0;
    if (!is_there(path)) {
        return true;
    }
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return set_error(error, "%s must be a file", path);
    }
    if ((gsize)status.st_size > limit) {
        return set_error(error, "%s is over %zu MB: make this case smaller", path, limit >> 20);
    }
    if (!g_file_get_contents(path, &content, &size, error)) {
        return false;
    }
    *bytes = g_bytes_new_take(content, size);
    return true;
}

static bool read_input(const char *path, char **input, GError **error) {
    *input = is_there(path) ? read_text(path, error) : g_strdup("");
    return *input != NULL;
}

/* No shell runs, so what only a shell would do is refused instead of being passed on as a word. */
static bool read_arguments(const char *path, GStrv *arguments, GError **error) {
    g_autofree char *text = NULL;
    if (!read_input(path, &text, error)) {
        return false;
    }
    if (g_regex_match_simple("(?s)(?:\\\\.|'[^']*'|\"(?:\\\\.|[^\"\\\\])*+\")(*SKIP)(*FAIL)|"
                             "[<>|`“”]|(?<!\\S)[#‘]|\\$[\\w({]",
                             text, 0, 0)) {
        return set_error(error,
                         "%s holds only arguments, and no shell reads it: put straight quotes "
                         "around one that has < > | # $ or `, and the input in a .in file",
                         path);
    }
    if (*g_strchug(text) == '\0') {
        *arguments = g_new0(char *, 1);
        return true;
    }
    return g_shell_parse_argv(text, NULL, arguments, NULL) ||
           set_error(error, "%s has a quote that is never closed, or ends in a backslash", path);
}

static bool read_status(const char *path, int *status, GError **error) {
    if (!is_there(path)) {
        return true;
    }
    g_autofree char *text = read_text(path, error);
    guint64 number = 0;
    if (text == NULL) {
        return false;
    }
    if (g_regex_match_simple("^non-?zero$", g_strstrip(text), G_REGEX_CASELESS, 0)) {
        *status = STATUS_NONZERO;
    } else if (g_ascii_string_to_unsigned(text, 10, 0, 255, &number, NULL)) {
        *status = (int)number;
    }
    return *status != STATUS_FREE ||
           set_error(error, "%s must hold a number from 0 to 255, or the word nonzero", path);
}

static void case_file_free(CaseFile *file) {
    g_free(file->name);
    g_bytes_unref(file->content);
    g_free(file);
}

/* Adds what `top` holds below `inner`. A name like notes.bak may well be a part of the exercise. */
static bool read_files(const char *top, const char *inner, gsize limit, GPtrArray *files,
                       GError **error) {
    g_autofree char *folder = join_path(top, inner);
    if (is_there(folder) && !is_folder(folder)) {
        return set_error(error, "%s must be a folder, with each file under its own name", folder);
    }
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        if (g_regex_match_simple("^\\.(_|DS_Store$|gitkeep$)|^Thumbs\\.db$", name, G_REGEX_RAW,
                                 0)) {
            continue;
        }
        if (files->len >= MOST_FILES) {
            return set_error(error, "%s brings its case to over %d files", top, MOST_FILES);
        }
        CaseFile *file = LIST_ADD(files, CaseFile, .name = join_path(inner, name));
        g_autofree char *path = join_path(folder, name);
        if (!(is_folder(path) ? read_files(top, file->name, limit, files, error)
                              : read_bytes(path, limit, &file->content, error))) {
            return false;
        }
    }
    return true;
}

static bool read_given_files(const char *folder, const char *path, GPtrArray *files,
                             GError **error) {
    g_autofree char *shared = join_path(folder, SHARED_FILES);
    if (!read_files(shared, "", MOST_GIVEN, files, error) ||
        !read_files(path, "", MOST_GIVEN, files, error)) {
        return false;
    }
    gsize total = 0;
    FOR_EACH (const CaseFile, file, files) {
        total += file->content != NULL ? g_bytes_get_size(file->content) : 0;
    }
    return total <= MOST_GIVEN ||
           set_error(error, "%s and %s hold over %d MB", path, shared, MOST_GIVEN >> 20);
}

static bool read_written_files(const char *path, GPtrArray *files, GError **error) {
    if (!read_files(path, "", MOST_EXPECTED, files, error)) {
        return false;
    }
    for (guint i = files->len; i > 0; i--) {
        if (((const CaseFile *)files->pdata[i - 1])->content == NULL) {
            g_ptr_array_remove_index(files, i - 1);
        }
    }
    return files->len > 0 || !is_there(path) ||
           set_error(error, "%s is empty: put in it the files that the program must write", path);
}

/* ---- The whole case ---- */

static bool check_names(const char *folder, const char *name, GError **error) {
    g_autofree char *plain = decode_text(name, strlen(name));
    if (!g_str_equal(plain, name) || strpbrk(name, "\t\n") != NULL) {
        return set_error(error, "give the case %s/%s a plainer name", folder, name);
    }
    g_auto(GStrv) strays = case_strays(folder);
    FOR_EACH_TEXT (stray, strays) {
        if (g_ascii_strncasecmp(stray, name, strlen(name)) == 0 &&
            (stray[strlen(name)] == '.' || stray[strlen(name)] == '\0')) {
            g_autofree char *endings = g_strjoinv(" ", (GStrv)TEXTS(ENDINGS));
            return set_error(error,
                             "%s/%s would have no effect: the files of the case %s end in one of "
                             "%s, and those that the program opens go in %s.files/",
                             folder, stray, name, endings, name);
        }
    }
    return true;
}

/* A .out file on its own has most likely lost its .in. */
static bool check_is_whole(const Case *run, const char *folder, const char *name, GError **error) {
    g_auto(GStrv) parts = case_parts(folder, name);
    if (run->output != NULL && parts[1] == NULL) {
        return set_error(error, "%s/%s.in is missing: write it, even if it is empty", folder, name);
    }
    return run->output != NULL || run->errors != NULL || run->written->len > 0 ||
           run->status != STATUS_FREE ||
           set_error(error,
                     "%s/%s.out is missing: a case expects something, in a .out, .err or .status "
                     "file or a .written folder",
                     folder, name);
}

Case *case_load(const char *folder, const char *name, GError **error) {
    enum { ARGS, IN, FILES, OUT, ERR, STATUS, WRITTEN }; /* As in ENDINGS. */
    g_autoptr(GPtrArray) list = LIST_OF(g_free);
    FOR_EACH_TEXT (ending, TEXTS(ENDINGS)) {
        g_ptr_array_add(list, g_strconcat(folder, "/", name, ending, NULL));
    }
    char *const *paths = (char *const *)list->pdata;
    g_autoptr(Case) run = g_new(Case, 1);
    *run = (Case){.files = LIST_OF(case_file_free),
                  .written = LIST_OF(case_file_free),
                  .status = STATUS_FREE};
    return check_names(folder, name, error) &&
                   read_arguments(paths[ARGS], &run->arguments, error) &&
                   read_input(paths[IN], &run->input, error) &&
                   read_given_files(folder, paths[FILES], run->files, error) &&
                   read_bytes(paths[OUT], MOST_EXPECTED, &run->output, error) &&
                   read_bytes(paths[ERR], MOST_EXPECTED, &run->errors, error) &&
                   read_status(paths[STATUS], &run->status, error) &&
                   read_written_files(paths[WRITTEN], run->written, error) &&
                   check_is_whole(run, folder, name, error)
               ? g_steal_pointer(&run)
               : NULL;
}

void case_free(Case *run) {
    g_strfreev(run->arguments);
    g_free(run->input);
    g_ptr_array_unref(run->files);
    g_bytes_unref(run->output);
    g_bytes_unref(run->errors);
    g_ptr_array_unref(run->written);
    g_free(run);
}

static GPtrArray *copy_files(const GPtrArray *files) {
    GPtrArray *copies = LIST_OF(case_file_free);
    FOR_EACH (const CaseFile, file, files) {
        LIST_ADD(copies, CaseFile, g_strdup(file->name),
                 file->content != NULL ? g_bytes_ref(file->content) : NULL);
    }
    return copies;
}

Case *case_copy(const Case *run) {
    const Case copy = {g_strdupv(run->arguments),
                       g_strdup(run->input),
                       copy_files(run->files),
                       run->output != NULL ? g_bytes_ref(run->output) : NULL,
                       run->errors != NULL ? g_bytes_ref(run->errors) : NULL,
                       copy_files(run->written),
                       run->status};
    return g_memdup2(&copy, sizeof copy);
}

/* ---- Writing ---- */

/* NULL writes nothing. */
static bool write_part(const char *stem, const char *ending, GBytes *content, GError **error) {
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    gsize size = 0;
    const void *bytes = content != NULL ? g_bytes_get_data(content, &size) : NULL;
    return content == NULL || write_file(path, size > 0 ? bytes : "", (gssize)size, error);
}

static bool write_line(const char *stem, const char *ending, const char *text, GError **error) {
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return *text == '\0' || write_file(path, line, -1, error);
}

/* `shared` is a folder whose files are left out, or NULL. */
static bool write_files(const char *stem, const char *ending, const GPtrArray *files,
                        const char *shared, GError **error) {
    g_autofree char *top = g_strconcat(stem, ending, "/", NULL);
    FOR_EACH (const CaseFile, file, files) {
        g_autofree char *path = join_path(top, file->name);
        g_autofree char *twin = shared != NULL ? join_path(shared, file->name) : NULL;
        g_autoptr(GBytes) common = NULL;
        if (file->content != NULL && twin != NULL && read_bytes(twin, MOST_GIVEN, &common, NULL) &&
            common != NULL && g_bytes_equal(common, file->content)) {
            continue;
        }
        if (!(file->content != NULL ? write_part(top, file->name, file->content, error)
                                    : make_folder(path, error))) {
            return false;
        }
    }
    return true;
}

bool case_save(const Case *run, const char *folder, const char *name, GError **error) {
    g_autofree char *stem = join_path(folder, name);
    g_autofree char *shared = join_path(folder, SHARED_FILES);
    g_autofree char *arguments = g_strchug(case_command_line(run));
    g_autoptr(GBytes) input = g_bytes_new(run->input, strlen(run->input));
    const char *status = run->status == STATUS_FREE      ? ""
                         : run->status == STATUS_NONZERO ? "nonzero"
                                                         : DIGITS(run->status);
    return write_part(stem, ".in", input, error) && write_line(stem, ".args", arguments, error) &&
           write_files(stem, ".files", run->files, shared, error) &&
           write_part(stem, ".out", run->output, error) &&
           write_part(stem, ".err", run->errors, error) &&
           write_line(stem, ".status", status, error) &&
           write_files(stem, ".written", run->written, NULL, error);
}

void case_remove(const char *folder, const char *name) {
    FOR_EACH_TEXT (ending, TEXTS(ENDINGS)) {
        g_autofree char *path = g_strconcat(folder, "/", name, ending, NULL);
        remove_tree(path);
    }
}

char *case_command_line(const Case *run) {
    GString *line = g_string_new(NULL);
    FOR_EACH_TEXT (word, run->arguments) {
        const bool is_plain = g_regex_match_simple("^[\\w.,:/=+%@-]+\\z", word, 0, 0);
        g_autofree char *shown = is_plain ? g_strdup(word) : g_shell_quote(word);
        g_string_append_printf(line, " %s", shown);
    }
    return g_string_free(line, FALSE);
}

char *case_as_typed(const Case *run) {
    g_autofree char *command = g_strchug(case_command_line(run));
    return g_strconcat(command, *command != '\0' && *run->input != '\0' ? "\n" : "", run->input,
                       NULL);
}
