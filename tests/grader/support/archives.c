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
static void put_rar(const char *path, bool encrypted, const char *const *entries) {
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
        append_rar_block(rar, 0x74, encrypted ? 0x8004 : 0x8000, header->str, header->len);
        g_string_append(rar, entries[1]);
    }
    append_rar_block(rar, 0x7B, 0x4000, "", 0);
    cr_assert(write_file(path, rar->str, (gssize)rar->len, NULL));
}

/* RAR5 writes numbers seven bits at a time. */
static void append_varying(GString *bytes, gsize number) {
    for (; number >= 0x80; number >>= 7) {
        g_string_append_c(bytes, (char)(number | 0x80));
    }
    g_string_append_c(bytes, (char)number);
}

static void append_rar5_block(GString *rar, const char *body, gsize size) {
    g_autoptr(GString) block = g_string_new(NULL);
    append_varying(block, size);
    g_string_append_len(block, body, (gssize)size);
    append_number(rar, checksum_crc32(block->str, block->len), 4);
    g_string_append_len(rar, block->str, (gssize)block->len);
}

/* A stored file. An encrypted one has a record that says so, and whole blocks of noise. */
static void append_rar5_file(GString *rar, bool encrypted, const char *name, const char *text) {
    const char record[36] = {35, 1, 0, 0, 15};
    const gsize size = strlen(text);
    g_autoptr(GString) header = g_string_new(encrypted ? "\2\3\44" : "\2\2");
    g_autofree char *data = encrypted ? g_strnfill((size + 15) / 16 * 16, '?') : g_strdup(text);
    append_varying(header, strlen(data));
    append_varying(header, 4); /* It has a checksum. */
    append_varying(header, size);
    append_varying(header, 0100644);
    append_number(header, checksum_crc32(text, size), 4);
    append_number(header, 0x100, 2); /* Stored, on Unix. */
    append_varying(header, strlen(name));
    g_string_append(header, name);
    g_string_append_len(header, record, encrypted ? sizeof record : 0);
    append_rar5_block(rar, header->str, header->len);
    g_string_append(rar, data);
}

static void put_rar5(const char *path, const char *options, const char *const *entries) {
    g_autoptr(GString) rar = g_string_new_len("Rar!\x1a\x07\1", 8);
    if (strstr(options, "hidden") != NULL) {
        append_rar5_block(rar, (const char[21]){4, 0, 0, 0, 15}, 21);
    }
    append_rar5_block(rar, "\1\0\0", 3);
    for (; *entries != NULL; entries += 2) {
        append_rar5_file(rar, strstr(options, "encrypted") != NULL, entries[0], entries[1]);
    }
    append_rar5_block(rar, "\5\0\0", 3);
    cr_assert(write_file(path, rar->str, (gssize)rar->len, NULL));
}

void put_coded_7z(const char *folder, const char *name, guint32 coder) {
    /* One stream of 16 bytes, in one folder with one coder; then the file's name. */
    static const char streams[] = "\1\4\6\0\1\11\20\0\7\13\1\0\1\4";
    static const char files[] = "\14\20\0\10\0\0\5\1\21\21\0b\0o\0a\0r\0d\0.\0c\0\0\0\0\0";
    g_autoptr(GString) header = g_string_new_len(streams, sizeof streams - 1);
    append_number(header, GUINT32_SWAP_LE_BE(coder), 4);
    g_string_append_len(header, files, sizeof files - 1);
    const guint32 start[] = {16, 0, header->len, 0, checksum_crc32(header->str, header->len)};
    g_autoptr(GString) bytes = g_string_new_len("7z\xBC\xAF\x27\x1C\0\4", 8);
    append_number(bytes, checksum_crc32((const char *)start, sizeof start), 4);
    g_string_append_len(bytes, (const char *)start, sizeof start);
    g_string_append(bytes, "sixteen bytes...");
    g_string_append_len(bytes, header->str, (gssize)header->len);
    g_autofree char *path = join_path(folder, name);
    cr_assert(write_file(path, bytes->str, (gssize)bytes->len, NULL));
}

void set_zip_method(const char *folder, const char *name, const char *entry, int method) {
    g_autofree char *path = join_path(folder, name);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
    for (gsize i = 0; i + 46 < size; i++) {
        if (memcmp(bytes + i, "PK\3\4", 4) == 0 && g_str_has_prefix(bytes + i + 30, entry)) {
            bytes[i + 8] = (char)method;
        } else if (memcmp(bytes + i, "PK\1\2", 4) == 0 && g_str_has_prefix(bytes + i + 46, entry)) {
            bytes[i + 10] = (char)method;
        }
    }
    cr_assert(write_file(path, bytes, (gssize)size, NULL));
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
    if (g_str_has_suffix(name, ".rar") && options != NULL && options[0] == '5') {
        put_rar5(path, options, entries);
        return;
    }
    if (g_str_has_suffix(name, ".rar")) {
        put_rar(path, options != NULL, entries);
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
