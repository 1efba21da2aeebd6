#include "intake/bundle.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "intake/platform.h"

enum { OTHERS_KEPT = 5, LARGEST_UNNAMED_TEXT = 64 * 1024 };

/* Where in a bundle the entries of an archive go. */
typedef struct {
    Bundle *bundle;
    const char *path;
    guint64 version;
    int nesting;
    bool damaged;
} Position;

static void found_free(Found *file) {
    g_free(file->path);
    g_free(file->folder);
    g_free(file->undecoded);
    file_name_free(file->name);
    g_clear_pointer(&file->text, g_ref_string_release);
    g_free(file);
}

Bundle *bundle_new(const Wanted *wanted) {
    Bundle *bundle = g_new(Bundle, 1);
    *bundle = (Bundle){wanted, LIST_OF(found_free), LIST_OF(g_free), .damage = LIST_OF(g_free)};
    return bundle;
}

void bundle_free(Bundle *bundle) {
    g_ptr_array_unref(bundle->files);
    g_ptr_array_unref(bundle->others);
    g_ptr_array_unref(bundle->damage);
    g_free(bundle->refusal);
    g_free(bundle);
}

/* Takes over `cause`. */
static void refuse(Bundle *bundle, char *cause) {
    g_autofree char *owned = cause;
    if (bundle->refusal == NULL) {
        bundle->refusal = g_steal_pointer(&owned);
    }
    g_ptr_array_set_size(bundle->files, 0);
}

static void note_damage(const Position *at, const Entry *entry) {
    if (entry->fault != NULL && (entry->unpacking_failed || !is_clutter(at->path))) {
        g_ptr_array_add(at->bundle->damage,
                        g_strdup_printf("%s %s.", at->path, entry->fault->message));
    }
}

static void note_other(const Position *at) {
    GPtrArray *others = at->bundle->others;
    g_ptr_array_add(others, g_strdup(at->path));
    g_ptr_array_sort(others, compare_texts);
    g_ptr_array_set_size(others, (int)MIN(others->len, OTHERS_KEPT));
}

static bool is_online_text(const Position *at) {
    return g_str_equal(last_name(at->path), ONLINE_TEXT);
}

static void keep(const Position *at, const Entry *entry, const char *text, const GError *error) {
    FileName *name = file_name_new(is_online_text(at) ? "onlinetext.txt" : last_name(at->path));
    LIST_ADD(at->bundle->files, Found, .path = g_strdup(at->path),
             .folder = g_strndup(at->path, last_name(at->path) - at->path), .name = name,
             .known = find_known(at->bundle->wanted->expected, NULL, name),
             .place = path_place(at->path), .version = at->version,
             .is_link = entry->type == ENTRY_LINK,
             .text = text != NULL ? g_ref_string_new_intern(text) : NULL,
             .undecoded = error != NULL ? g_strdup(error->message) : NULL);
    at->bundle->held_size += 4 * strlen(at->path) + (text != NULL ? strlen(text) : 0);
    if (at->bundle->held_size > LIMIT_ALL_SOURCES) {
        refuse(at->bundle, WORDS(MSG_SOURCES_TOO_LARGE, DIGITS(LIMIT_ALL_SOURCES / MEGABYTE)));
    }
}

static char *decode(GBytes *bytes, GError **error) {
    return decode_file(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static void add_source(const Position *at, Entry *entry) {
    g_autoptr(GBytes) bytes = entry_read(entry, LIMIT_SOURCE_FILE);
    if (bytes != NULL && g_bytes_get_size(bytes) > LIMIT_SOURCE_FILE) {
        refuse(at->bundle,
               WORDS(MSG_SOURCE_TOO_LARGE, at->path, DIGITS(LIMIT_SOURCE_FILE / MEGABYTE)));
    } else if (bytes != NULL) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = decode(bytes, &error);
        keep(at, entry, text, error);
    }
}

static bool may_be_renamed(const Wanted *wanted, const FileName *name, const char *text) {
    FOR_EACH (const KnownFile, file, wanted->expected) {
        if (name_extends(name, file->parsed) ||
            (file->parsed->kind == FILE_TEXT ? resembles(file, text) : file->exam->any_file_name)) {
            return true;
        }
    }
    return false;
}

/* A text under a name that no exam expects is held only if it could be an expected one. */
static void add_unnamed_text(const Position *at, Entry *entry, const FileName *name) {
    g_autoptr(GBytes) bytes = entry_read(entry, LARGEST_UNNAMED_TEXT);
    const bool is_whole = bytes != NULL && g_bytes_get_size(bytes) <= LARGEST_UNNAMED_TEXT;
    g_autofree char *text = is_whole ? decode(bytes, NULL) : NULL;
    if (text != NULL && is_online_text(at)) {
        g_autofree char *html = text;
        text = online_text_content(html);
    }
    if (text != NULL && may_be_renamed(at->bundle->wanted, name, text)) {
        keep(at, entry, text, NULL);
    } else {
        note_other(at);
    }
}

static WalkStep add_entry(const Position *at, Entry *entry);

static WalkStep add_inner_entry(Entry *entry, void *data) {
    Position *outer = data;
    Bundle *bundle = outer->bundle;
    g_autofree char *name = readable_name(entry->path);
    g_autofree char *path = join_path(outer->path, name);
    const Position at = {bundle, path, outer->version, outer->nesting + 1, false};
    bundle->unpacked_size += CLAMP(entry->size, 0, LIMIT_UNPACKED + 1);
    if (bundle->unpacked_size <= LIMIT_UNPACKED) {
        add_entry(&at, entry);
    }
    bundle->unpacked_size += entry_measure(entry, LIMIT_UNPACKED - bundle->unpacked_size);
    if (bundle->unpacked_size > LIMIT_UNPACKED) {
        refuse(bundle,
               WORDS(MSG_UNPACKS_TOO_LARGE, outer->path, DIGITS(LIMIT_UNPACKED / MEGABYTE)));
    }
    outer->damaged = entry->unpacking_failed;
    note_damage(&at, entry);
    return bundle->refusal != NULL || outer->damaged ? WALK_STOP : WALK_ON;
}

/* Nothing is kept of a damaged archive: its part that can be read is not the student's work. */
static void add_archive(const Position *at, Entry *entry) {
    Bundle *bundle = at->bundle;
    if (at->nesting >= LIMIT_NESTING) {
        refuse(bundle, WORDS(MSG_NESTED_TOO_DEEP, DIGITS(LIMIT_NESTING)));
        return;
    }
    const guint files_before = bundle->files->len;
    Position inside = *at;
    if (!walk_archive(entry, add_inner_entry, &inside) || inside.damaged) {
        g_ptr_array_set_size(bundle->files, (int)MIN(files_before, bundle->files->len));
    }
}

static void add_file(const Position *at, Entry *entry) {
    g_autoptr(FileName) name = file_name_new(last_name(at->path));
    const bool is_source =
        name->kind == FILE_CODE || find_known(at->bundle->wanted->expected, NULL, name) != NULL;
    const FileKind kind = path_place(at->path) == PLACE_BUILD ? FILE_OTHER : name->kind;
    if (entry->type == ENTRY_FILE && is_source) {
        add_source(at, entry);
    } else if (entry->type == ENTRY_LINK || kind == FILE_FOREIGN || kind == FILE_DOCUMENT) {
        keep(at, entry, NULL, NULL);
    } else if (kind == FILE_ARCHIVE) {
        add_archive(at, entry);
    } else if (kind == FILE_TEXT || is_online_text(at)) {
        add_unnamed_text(at, entry, name);
    } else {
        note_other(at);
    }
}

/* A student may hand in the whole handout, of which the grader itself is the bulk. */
static bool is_graders_own(const char *path) {
    g_autofree char *padded = g_strconcat("/", path, "/", NULL);
    return strstr(padded, "/grader/src/") != NULL || strstr(padded, "/tests/grader/") != NULL ||
           strstr(padded, "/grader/templates/") != NULL;
}

static WalkStep add_entry(const Position *at, Entry *entry) {
    if (++at->bundle->entries > LIMIT_ENTRIES) {
        refuse(at->bundle, WORDS(MSG_TOO_MANY_ENTRIES, DIGITS(LIMIT_ENTRIES)));
    }
    if (at->bundle->refusal != NULL || is_clutter(at->path) || is_graders_own(at->path)) {
        return WALK_SKIP;
    }
    if (entry->type == ENTRY_FILE || entry->type == ENTRY_LINK) {
        add_file(at, entry);
    }
    return WALK_ON;
}

WalkStep bundle_add(Bundle *bundle, Entry *entry, const char *path, guint64 version) {
    const Position at = {bundle, path, version, 0, false};
    const WalkStep step = add_entry(&at, entry);
    note_damage(&at, entry);
    return step;
}

/* Whether a path goes through one of the project's own folders, beside a student_template. */
static bool is_in_project(const char *path, GHashTable *roots) {
    FOR_EACH_TEXT (folder, TEXTS("reference/", "tests/", "subject/", "grader/", "build/")) {
        for (const char *found = path; (found = strstr(found, folder)) != NULL; found++) {
            g_autofree char *root = g_strndup(path, found - path);
            if (g_hash_table_contains(roots, root)) {
                return true;
            }
        }
    }
    return false;
}

/* `make submit` leaves its archive beside the work, which goes on and makes it stale. */
static bool is_in_old_handin(const Bundle *bundle, const Found *file) {
    const char *archive = strstr(file->folder, "handin-");
    if (archive == NULL || !g_str_has_suffix(archive, ".tar.gz/")) {
        return false;
    }
    g_autofree char *folder = g_strndup(file->folder, archive - file->folder);
    FOR_EACH (const Found, other, bundle->files) {
        if (other->known != NULL && other->text != NULL && g_str_equal(other->folder, folder) &&
            is_edited(other->known, other->text)) {
            return true;
        }
    }
    return false;
}

static int compare_found(const void *a, const void *b) {
    const Found *first = *(const Found *const *)a;
    const Found *second = *(const Found *const *)b;
    const int order = strcmp(first->path, second->path);
    return order != 0 ? order : g_strcmp0(first->text, second->text);
}

void bundle_finish(Bundle *bundle) {
    g_autoptr(GHashTable) roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Found, file, bundle->files) {
        const char *template = g_strrstr(file->path, "student_template/");
        if (template != NULL) {
            g_hash_table_add(roots, g_strndup(file->path, template - file->path));
        }
    }
    for (guint i = bundle->files->len; i-- > 0;) {
        const Found *file = bundle->files->pdata[i];
        if (is_in_project(file->path, roots) || is_in_old_handin(bundle, file)) {
            g_ptr_array_remove_index_fast(bundle->files, i);
        }
    }
    g_ptr_array_sort(bundle->files, compare_found);
    g_ptr_array_sort(bundle->damage, compare_texts);
}
