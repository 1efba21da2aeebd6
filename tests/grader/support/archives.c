#include "support/archives.h"

#include "support/support.h"

#include <archive.h>
#include <archive_entry.h>

static GBytes *content_of(const char *folder, const char *content) {
    if (*content != '<') {
        return g_bytes_new(content, *content == '@' ? 0 : strlen(content));
    }
    g_autofree char *path = join_path(folder, content + 1);
    char *bytes = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(path, &bytes, &size, NULL), "cannot read %s", path);
    return g_bytes_new_take(bytes, size);
}

static guint32 checksum_crc32(const char *bytes, gsize size) {
    guint32 crc = G_MAXUINT32;
    for (gsize i = 0; i < size; i++) {
        crc ^= (guchar)bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
        }
    }
    return ~crc;
}

static void append_number(GString *bytes, guint32 number, int width) {
    for (int i = 0; i < width; i++) {
        g_string_append_c(bytes, (char)(number >> 8 * i));
    }
}

static void append_rar_block(GString *rar, int type, int flags, const char *body, gsize size) {
    g_autoptr(GString) block = g_string_new(NULL);
    append_number(block, type, 1);
    append_number(block, flags, 2);
    append_number(block, size + 7, 2);
    g_string_append_len(block, body, (gssize)size);
    append_number(rar, checksum_crc32(block->str, block->len), 2);
    g_string_append_len(rar, block->str, (gssize)block->len);
}

/* libarchive cannot write rar, so this is the least of its version 4: stored files. */
static void put_rar(const char *path, const char *const *entries) {
    g_autoptr(GString) rar = g_string_new_len("Rar!\x1a\x07", 7);
    append_rar_block(rar, 0x73, 0, "\0\0\0\0\0", 6);
    for (; *entries != NULL; entries += 2) {
        const guint32 size = strlen(entries[1]);
        g_autoptr(GString) header = g_string_new(NULL);
        /* Sizes, system, checksum, time, version, method, name's length, mode. */
        const guint32 fields[][2] = {
            {size, 4},   {size, 4}, {3, 1},    {checksum_crc32(entries[1], size), 4},
            {0, 4},      {20, 1},   {0x30, 1}, {strlen(entries[0]), 2},
            {0100644, 4}};
        for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
            append_number(header, fields[i][0], (int)fields[i][1]);
        }
        g_string_append(header, entries[0]);
        append_rar_block(rar, 0x74, 0x8000, header->str, header->len);
        g_string_append(rar, entries[1]);
    }
    append_rar_block(rar, 0x7B, 0x4000, "", 0);
    cr_assert(write_file(path, rar->str, (gssize)rar->len, NULL));
}

static void put_entry(struct archive *archive, const char *folder, const char *const *pair) {
    g_autoptr(GBytes) bytes = content_of(folder, pair[1]);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, pair[0]);
    archive_entry_set_mode(entry, (*pair[1] == '@' ? AE_IFLNK : AE_IFREG) | 0644);
    archive_entry_set_symlink(entry, *pair[1] == '@' ? pair[1] + 1 : NULL);
    archive_entry_set_size(entry, (gint64)g_bytes_get_size(bytes));
    cr_assert_geq(archive_write_header(archive, entry), ARCHIVE_WARN);
    archive_write_data(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    archive_entry_free(entry);
}

void put_archive(const char *folder, const char *name, const char *options,
                 const char *const *entries) {
    g_autofree char *path = join_path(folder, name);
    cr_assert(write_file(path, "", 0, NULL));
    if (g_str_has_suffix(name, ".rar")) {
        put_rar(path, entries);
        return;
    }
    struct archive *archive = archive_write_new();
    cr_assert_eq(archive_write_set_format_filter_by_ext(archive, name), ARCHIVE_OK);
    cr_assert_eq(archive_write_set_passphrase(archive, "used if options encrypt"), ARCHIVE_OK);
    cr_assert_eq(archive_write_set_options(archive, options), ARCHIVE_OK);
    cr_assert_eq(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (; *entries != NULL; entries += 2) {
        put_entry(archive, folder, entries);
    }
    cr_assert_eq(archive_write_free(archive), ARCHIVE_OK);
}
