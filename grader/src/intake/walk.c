#include "intake/walk.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "intake/limits.h"
#include "intake/names.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 16 * 1024 };

/* A larger archive within an archive is read as it is unpacked, where its format allows. */
enum { LARGEST_HELD_ARCHIVE = 16 * MEGABYTE };

typedef struct {
    Visitor visit;
    void *data;
} Walk;

static bool set_archive_error(GError **error, struct archive *archive, bool encrypted) {
    if (encrypted || archive_read_has_encrypted_entries(archive) > 0) {
        return set_error(error, "is encrypted; ask for a copy without a password");
    }
    const char *cause = archive_error_string(archive);
    g_autofree char *line = g_utf8_make_valid(cause != NULL ? cause : "it ends too early", -1);
    return set_error(error, "is corrupt or cut short (%s); ask for a new copy",
                     g_strstrip(g_strdelimit(line, "\n", ' ')));
}

static int open_file(const Entry *entry, GError **error) {
    const int fd = open(entry->disk_path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        set_system_error(error, "cannot be opened");
    }
    return fd;
}

GBytes *entry_read(Entry *entry, gsize limit, GError **error) {
    const int fd = entry->archive == NULL ? open_file(entry, error) : -1;
    if (entry->archive == NULL && fd < 0) {
        return NULL;
    }
    g_autoptr(GByteArray) content = g_byte_array_new();
    guint8 block[BLOCK_SIZE];
    gssize count = 0;
    do {
        count = fd >= 0 ? read(fd, block, sizeof block)
                        : archive_read_data(entry->archive, block, sizeof block);
        g_byte_array_append(content, block, MAX(count, 0));
    } while (count > 0 && content->len <= limit);
    entry->read_failed = count < 0;
    if (count < 0 && fd >= 0) {
        set_system_error(error, "cannot be read");
    } else if (count < 0) {
        set_archive_error(error, entry->archive, entry->encrypted);
    }
    if (fd >= 0) {
        close(fd);
    }
    return count < 0 ? NULL : g_byte_array_free_to_bytes(g_steal_pointer(&content));
}

gint64 entry_measure(Entry *entry, gint64 limit) {
    char block[BLOCK_SIZE];
    gint64 size = 0;
    for (gssize count = 1; count > 0 && size <= limit; size += MAX(count, 0)) {
        count = archive_read_data(entry->archive, block, sizeof block);
    }
    return size;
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

static EntryType type_of(mode_t mode) {
    if (S_ISDIR(mode)) {
        return ENTRY_FOLDER;
    }
    return S_ISREG(mode) ? ENTRY_FILE : ENTRY_LINK;
}

static Entry describe(struct archive *archive, struct archive_entry *header, const char *path) {
    const bool is_hard_link = archive_entry_hardlink(header) != NULL;
    const bool ends_as_folder = g_str_has_suffix(archive_entry_pathname(header), "\\");
    const mode_t mode = ends_as_folder ? S_IFDIR : archive_entry_filetype(header);
    return (Entry){
        .path = path,
        .type = is_hard_link ? ENTRY_LINK : type_of(mode),
        .size = archive_entry_size_is_set(header) ? archive_entry_size(header) : -1,
        .archive = archive,
        .encrypted = archive_entry_is_encrypted(header),
    };
}

/* Visits the entries from number `*resume` on. One that cannot be read may leave the reader beyond
 * repair: `*resume` then tells a new reader where to go on, and is otherwise 0. */
static bool visit_entries(struct archive *archive, const Walk *walk, guint *resume,
                          GError **error) {
    const guint first = *resume;
    *resume = 0;
    for (guint index = 0;; index++) {
        struct archive_entry *header = NULL;
        const int status = archive_read_next_header(archive, &header);
        if (status == ARCHIVE_EOF) {
            return true;
        }
        if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) ||
            archive_entry_pathname(header) == NULL) {
            return set_archive_error(error, archive, false);
        }
        if (index < first) {
            continue;
        }
        g_autofree char *path = clean_path(archive_entry_pathname(header));
        Entry entry = describe(archive, header, path);
        if (walk->visit(&entry, walk->data) == WALK_STOP) {
            return true;
        }
        if (entry.read_failed && !entry.encrypted) {
            *resume = index + 1;
            return true;
        }
    }
}

/* Reads from `bytes`, or else from `fd`. */
static bool walk_seekable(GBytes *bytes, int fd, const Walk *walk, GError **error) {
    guint resume = 0;
    bool walked = true;
    do {
        struct archive *archive = new_reader();
        int status = ARCHIVE_FATAL;
        if (bytes != NULL) {
            status = archive_read_open_memory(archive, g_bytes_get_data(bytes, NULL),
                                              g_bytes_get_size(bytes));
        } else if (lseek(fd, 0, SEEK_SET) == 0) {
            status = archive_read_open_fd(archive, fd, BLOCK_SIZE);
        }
        walked = status == ARCHIVE_OK ? visit_entries(archive, walk, &resume, error)
                                      : set_archive_error(error, archive, false);
        archive_read_free(archive);
    } while (walked && resume > 0);
    return walked;
}

typedef struct {
    Entry *outer;
    char block[BLOCK_SIZE];
} Stream;

static la_ssize_t read_stream(struct archive *archive G_GNUC_UNUSED, void *data,
                              const void **block) {
    Stream *stream = data;
    *block = stream->block;
    const la_ssize_t count = archive_read_data(stream->outer->archive, stream->block, BLOCK_SIZE);
    stream->outer->read_failed |= count < 0;
    return count;
}

static bool walk_stream(Entry *entry, const Walk *walk, GError **error) {
    Stream stream = {.outer = entry};
    struct archive *archive = new_reader();
    guint resume = 0;
    bool walked = archive_read_open(archive, &stream, NULL, read_stream, NULL) == ARCHIVE_OK
                      ? visit_entries(archive, walk, &resume, error)
                      : set_archive_error(error, archive, entry->encrypted);
    if (resume > 0) {
        walked = set_archive_error(error, archive, false);
    }
    archive_read_free(archive);
    return walked;
}

static bool walk_inner_archive(Entry *entry, const Walk *walk, GError **error) {
    if (entry->size > LARGEST_HELD_ARCHIVE && strcasestr(last_name(entry->path), ".7z") == NULL) {
        return walk_stream(entry, walk, error); /* A 7z has its index at its end. */
    }
    g_autoptr(GBytes) bytes = entry_read(entry, LIMIT_INNER_ARCHIVE, error);
    if (bytes != NULL && g_bytes_get_size(bytes) > LIMIT_INNER_ARCHIVE) {
        return set_error(error, "is past the size limit of %d MB for an archive in an archive",
                         LIMIT_INNER_ARCHIVE / MEGABYTE);
    }
    return bytes != NULL && walk_seekable(bytes, -1, walk, error);
}

static bool walk_archive_on_disk(const Entry *entry, const Walk *walk, GError **error) {
    const int fd = open_file(entry, error);
    if (fd < 0) {
        return false;
    }
    const bool walked = walk_seekable(NULL, fd, walk, error);
    close(fd);
    return walked;
}

/* libarchive converts names to the locale's encoding, and loses those that do not fit in it. */
bool walk_archive(Entry *entry, Visitor visit, void *data, GError **error) {
    const Walk walk = {visit, data};
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    const bool walked = entry->archive != NULL ? walk_inner_archive(entry, &walk, error)
                                               : walk_archive_on_disk(entry, &walk, error);
    uselocale(before);
    if (utf8 != NULL) {
        freelocale(utf8);
    }
    return walked;
}

static Entry describe_on_disk(const char *disk_path, const char *path) {
    Entry entry = {.path = path, .type = ENTRY_UNREADABLE, .disk_path = disk_path};
    struct stat status;
    if (lstat(disk_path, &status) == 0 &&
        (!S_ISDIR(status.st_mode) || access(disk_path, R_OK | X_OK) == 0)) {
        entry.type = type_of(status.st_mode);
        entry.size = status.st_size;
    }
    return entry;
}

/* Returns false once the visitor has stopped the walk. */
static bool walk_folder(const char *folder, const char *prefix, const Walk *walk) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *disk_path = join_path(folder, name);
        g_autofree char *cleaned = clean_path(name);
        g_autofree char *path = join_path(prefix, cleaned);
        Entry entry = describe_on_disk(disk_path, path);
        const WalkStep step = walk->visit(&entry, walk->data);
        if (step == WALK_STOP || (step == WALK_ON && entry.type == ENTRY_FOLDER &&
                                  !walk_folder(disk_path, path, walk))) {
            return false;
        }
    }
    return true;
}

bool walk_path(const char *path, Visitor visit, void *data, GError **error) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved) == NULL || access(resolved, R_OK) != 0) {
        return set_system_error(error, "cannot be read");
    }
    g_autofree char *name = clean_path(last_name(path));
    Entry entry = describe_on_disk(resolved, name);
    if (entry.type == ENTRY_FOLDER) {
        walk_folder(resolved, "", &(Walk){visit, data});
    } else if (entry.type == ENTRY_FILE) {
        visit(&entry, data);
    } else {
        return set_error(error, "is neither a readable folder nor a file");
    }
    return true;
}
