#include "base/tarball.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <archive.h>
#include <archive_entry.h>
#include <time.h>

enum { DAY = 24 * 3600 };

static la_ssize_t collect(struct archive *archive G_GNUC_UNUSED, void *bytes, const void *block,
                          size_t size) {
    g_byte_array_append(bytes, block, size);
    return (la_ssize_t)size;
}

/* Files are dated a day back, so that no clock that is slow has make find them in the future. */
static bool add_file(struct archive *archive, const char *path, const char *name, GError **error) {
    g_autofree char *content = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &content, &size, error)) {
        return false;
    }
    const bool is_executable = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (is_executable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, time(NULL) - DAY, 0);
    const bool added = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                       archive_write_data(archive, content, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return added || set_error(error, "cannot pack %s: %s", name, archive_error_string(archive));
}

static bool add_folder(struct archive *archive, const char *folder, const char *prefix,
                       GError **error) {
    g_auto(GStrv) entries = list_folder(folder);
    FOR_EACH_TEXT (entry, entries) {
        g_autofree char *path = join_path(folder, entry);
        g_autofree char *name = join_path(prefix, entry);
        if (!(is_folder(path) ? add_folder : add_file)(archive, path, name, error)) {
            return false;
        }
    }
    return true;
}

bool write_tarball(const char *folder, const char *output, GError **error) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    struct archive *archive = archive_write_new();
    archive_write_set_format_pax_restricted(archive);
    archive_write_add_filter_gzip(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, bytes, NULL, collect, NULL);
    const bool packed = add_folder(archive, folder, "", error) &&
                        (archive_write_close(archive) == ARCHIVE_OK ||
                         set_error(error, "cannot pack: %s", archive_error_string(archive)));
    archive_write_free(archive);
    return packed && write_file(output, bytes->data, bytes->len, error);
}
