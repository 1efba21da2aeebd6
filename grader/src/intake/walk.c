#include "intake/walk.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "intake/naming.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 16 * 1024 };

/* A larger archive within an archive is read as it is unpacked, where its format allows. */
enum { LARGEST_HELD_ARCHIVE = 16 * MEGABYTE };

/* libarchive gives one error number to all that it cannot unpack: only its words tell why. */
#define UNSUPPORTED                                                                                \
    "(?i)unsupported (zip )?compression|(method|currently|size is) not supported|codec|"           \
    "support unavailable|filters is unsupported|on this platform|multi-?volume"

typedef struct {
    Visitor visit;
    void *data;
} Walk;

/* ---- Reading one entry ---- */

/* Says why an archive failed, unless `fault` already does. Returns whether it is damaged. */
static bool explain(GError **fault, struct archive *archive, bool encrypted) {
    const char *words = archive_error_string(archive);
    g_autofree char *cause = g_strstrip(readable_name(words != NULL ? words : "it ends too early"));
    if (*fault != NULL) {
        return true;
    }
    if (encrypted || strcasestr(cause, "encrypt") != NULL) {
        return set_error(fault, "is encrypted; ask for a copy without a password");
    }
    if (g_regex_match_simple(UNSUPPORTED, cause, 0, 0)) {
        return set_error(fault,
                         "is packed in a way that cannot be opened here (%s); unpack the archive "
                         "with 7-Zip and mark its folder, or ask for an ordinary zip",
                         cause);
    }
    if (archive_format(archive) == 0) {
        set_error(fault, "is not an archive, in spite of its name: it may be empty, corrupt or a "
                         "saved web page; ask for a new copy");
    } else if (archive_format(archive) == ARCHIVE_FORMAT_RAR_V5) {
        /* libarchive 3.6 unpacks an encrypted file of RAR5 as if it were not. */
        set_error(fault, "is encrypted or damaged (%s); ask for a zip without a password", cause);
    } else {
        set_error(fault, "is corrupt or cut short (%s); ask for a new copy", cause);
    }
    return true;
}

/* -1 for an entry of an archive, and after a fault. */
static int open_on_disk(Entry *entry) {
    const int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    const int fd = entry->archive == NULL ? open(entry->disk_path, flags) : -1;
    if (entry->archive == NULL && fd < 0) {
        set_system_error(&entry->fault, "cannot be opened");
    }
    return fd;
}

/* Reads from `fd`, or else from the entry's archive. Negative after a fault. */
static gssize read_block(Entry *entry, int fd, void *block) {
    if (entry->fault != NULL) {
        return -1;
    }
    gssize count = ARCHIVE_FAILED;
    if (!entry->encrypted) {
        count = fd >= 0 ? read(fd, block, BLOCK_SIZE)
                        : archive_read_data(entry->archive, block, BLOCK_SIZE);
    }
    entry->size_read += MAX(count, 0);
    if (fd < 0 && entry->size >= 0 && entry->size_read > entry->size) {
        archive_set_error(entry->archive, 0, "a file is longer than it claims");
        count = ARCHIVE_FATAL;
    }
    if (count < 0 && fd >= 0) {
        set_system_error(&entry->fault, "cannot be read");
    } else if (count < 0) {
        const bool is_damaged = explain(&entry->fault, entry->archive, entry->encrypted);
        entry->unpacking_failed = true;
        entry->broke_reader = is_damaged || count == ARCHIVE_FATAL;
    }
    return count;
}

GBytes *entry_read(Entry *entry, gsize limit) {
    const int fd = open_on_disk(entry);
    g_autoptr(GByteArray) content = g_byte_array_new();
    guint8 block[BLOCK_SIZE];
    for (gssize count; content->len <= limit && (count = read_block(entry, fd, block)) > 0;) {
        g_byte_array_append(content, block, count);
    }
    if (fd >= 0) {
        close(fd);
    }
    return entry->fault != NULL ? NULL : g_byte_array_free_to_bytes(g_steal_pointer(&content));
}

gint64 entry_measure(Entry *entry, gint64 limit) {
    char block[BLOCK_SIZE];
    gint64 size = 0;
    gssize count = 0;
    while (entry->size < 0 && size <= limit && (count = read_block(entry, -1, block)) > 0) {
        size += count;
    }
    return size;
}

static EntryType type_of(mode_t mode) {
    if (S_ISDIR(mode)) {
        return ENTRY_FOLDER;
    }
    return S_ISREG(mode) ? ENTRY_FILE : ENTRY_LINK;
}

/* ---- Archives ---- */

/* libarchive composes accents, so two spellings of a name reach us as one path, twice. The second
 * is given its other spelling back, in the last name that has one. */
static char *respell(const char *path) {
    const char *start = path;
    const char *end = path;
    for (const char *cursor = path; *cursor != '\0'; cursor++) {
        end = (guchar)*cursor >= 0x80 ? strchrnul(cursor, '/') : end;
    }
    for (const char *cursor = path; cursor < end; cursor++) {
        start = *cursor == '/' ? cursor : start;
    }
    g_autofree char *name = g_utf8_normalize(start, end - start, G_NORMALIZE_NFD);
    return name != NULL ? g_strdup_printf("%.*s%s%s", (int)(start - path), path, name, end)
                        : g_strdup(path);
}

/* By the zip format, a name that is not UTF-8 is in the code page of DOS. */
static char *path_of(struct archive *archive, const char *raw, GHashTable *seen) {
    const bool is_dos =
        (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP &&
        !g_utf8_validate(raw, -1, NULL);
    g_autofree char *converted =
        is_dos ? g_convert(raw, -1, "UTF-8", "CP850", NULL, NULL, NULL) : NULL;
    g_autofree char *path = relative_path(converted != NULL ? converted : raw);
    const bool is_repeated = !g_str_is_ascii(path) && !g_hash_table_add(seen, g_strdup(path));
    return is_repeated ? respell(path) : g_steal_pointer(&path);
}

static Entry describe(struct archive *archive, struct archive_entry *header, const char *path) {
    const char *raw = archive_entry_pathname(header);
    const bool ends_as_folder = raw != NULL && g_str_has_suffix(raw, "\\");
    const mode_t mode = ends_as_folder ? S_IFDIR : archive_entry_filetype(header);
    Entry entry = {
        .path = path,
        .type = archive_entry_hardlink(header) != NULL ? ENTRY_LINK : type_of(mode),
        .size = archive_entry_size_is_set(header) ? archive_entry_size(header) : -1,
        .archive = archive,
        .encrypted = archive_entry_is_encrypted(header),
    };
    if (raw == NULL) {
        entry.type = ENTRY_UNREADABLE;
        set_error(&entry.fault, "has a name that cannot be read; unpack the archive first");
    }
    return entry;
}

/* Visits the entries from number `first` on. One that cannot be read may leave the reader beyond
 * repair: the result then tells a new reader where to go on, and is otherwise 0. */
static guint visit_entries(struct archive *archive, const Walk *walk, guint first, GError **fault) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0;; index++) {
        struct archive_entry *header = NULL;
        const int status = archive_read_next_header(archive, &header);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            if (status != ARCHIVE_EOF) {
                explain(fault, archive, archive_read_has_encrypted_entries(archive) > 0);
            }
            return 0;
        }
        const char *raw = archive_entry_pathname(header);
        g_autofree char *path = path_of(archive, raw != NULL ? raw : "unnamed", seen);
        Entry entry = describe(archive, header, path);
        const WalkStep step = index >= first ? walk->visit(&entry, walk->data) : WALK_ON;
        g_clear_error(&entry.fault);
        if (step == WALK_STOP || entry.broke_reader) {
            return step == WALK_STOP ? 0 : index + 1;
        }
    }
}

/* Formats are named one by one: some of the others run programs, or read files on this machine. */
static struct archive *new_reader(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    return archive;
}

/* Where an archive is read from: `bytes`, or else `fd`, or else its entry as that is unpacked. */
typedef struct {
    Entry *entry;
    GBytes *bytes;
    int fd;
    char block[BLOCK_SIZE];
} ArchiveInput;

static la_ssize_t read_stream(struct archive *archive G_GNUC_UNUSED, void *data,
                              const void **block) {
    ArchiveInput *input = data;
    *block = input->block;
    return read_block(input->entry, -1, input->block);
}

static int open_input(struct archive *archive, ArchiveInput *input) {
    if (input->bytes != NULL) {
        return archive_read_open_memory(archive, g_bytes_get_data(input->bytes, NULL),
                                        g_bytes_get_size(input->bytes));
    }
    return lseek(input->fd, 0, SEEK_SET) == 0
               ? archive_read_open_fd(archive, input->fd, BLOCK_SIZE)
               : archive_read_open(archive, input, NULL, read_stream, NULL);
}

static void walk_input(ArchiveInput *input, const Walk *walk) {
    GError **fault = &input->entry->fault;
    for (guint first = 0; *fault == NULL;) {
        struct archive *archive = new_reader();
        const bool is_open = open_input(archive, input) == ARCHIVE_OK;
        first = is_open ? visit_entries(archive, walk, first, fault) : 0;
        if (!is_open || (first > 0 && input->bytes == NULL && input->fd < 0)) {
            explain(fault, archive, false);
        }
        archive_read_free(archive);
        if (first == 0) {
            return;
        }
    }
}

bool walk_archive(Entry *entry, Visitor visit, void *data) {
    ArchiveInput input = {.entry = entry, .fd = open_on_disk(entry)};
    /* A 7z has its index at its end, so it is always held. */
    if (entry->archive != NULL &&
        (entry->size <= LARGEST_HELD_ARCHIVE || strcasestr(last_name(entry->path), ".7z"))) {
        input.bytes = entry_read(entry, LIMIT_INNER_ARCHIVE);
    }
    if (input.bytes != NULL && g_bytes_get_size(input.bytes) > LIMIT_INNER_ARCHIVE) {
        set_error(&entry->fault, "is past the size limit of %d MB for an archive in an archive",
                  LIMIT_INNER_ARCHIVE / MEGABYTE);
    }
    /* libarchive converts names to the locale's encoding, and loses those that do not fit in it. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    walk_input(&input, &(Walk){visit, data});
    uselocale(before);
    g_clear_pointer(&utf8, freelocale);
    g_clear_pointer(&input.bytes, g_bytes_unref);
    if (input.fd >= 0) {
        close(input.fd);
    }
    return entry->fault == NULL;
}

/* ---- The disk ---- */

static Entry describe_on_disk(const char *disk_path, const char *path) {
    Entry entry = {.path = path, .type = ENTRY_UNREADABLE, .disk_path = disk_path};
    struct stat status;
    if (lstat(disk_path, &status) == 0 &&
        (!S_ISDIR(status.st_mode) || access(disk_path, R_OK | X_OK) == 0)) {
        entry.type = type_of(status.st_mode);
        entry.size = status.st_size;
    } else {
        set_error(&entry.fault, "cannot be read; check its permissions");
    }
    return entry;
}

static void walk_folder(const char *folder, const char *prefix, const Walk *walk) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *disk_path = join_path(folder, name);
        g_autofree char *relative = relative_path(name);
        g_autofree char *path = join_path(prefix, relative);
        Entry entry = describe_on_disk(disk_path, path);
        if (walk->visit(&entry, walk->data) == WALK_ON && entry.type == ENTRY_FOLDER) {
            walk_folder(disk_path, path, walk);
        }
        g_clear_error(&entry.fault);
    }
}

bool walk_path(const char *path, bool unpack, Visitor visit, void *data, GError **error) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved) == NULL || access(resolved, R_OK) != 0) {
        return set_system_error(error, "cannot be read");
    }
    Entry entry = describe_on_disk(resolved, last_name(path));
    bool walked = true;
    if (entry.type == ENTRY_FOLDER) {
        walk_folder(resolved, "", &(Walk){visit, data});
    } else if (entry.type != ENTRY_FILE) {
        walked = set_error(error, "is neither a readable folder nor a file");
    } else if (!unpack) {
        visit(&entry, data);
    } else if (!walk_archive(&entry, visit, data)) {
        walked = set_error(error, "%s", entry.fault->message);
    }
    g_clear_error(&entry.fault);
    return walked;
}
