#include "base/encoding.h"

#include "base/error.h"
#include "base/list.h"

#include <errno.h>
#include <magic.h>
#include <string.h>
#include <unistd.h>

/* libmagic's answer, under the name that GLib converts from. Windows-1252 contains its three 8-bit
 * answers. It says "binary" of a text with one control character, so that must hold as UTF-8. */
static const char *name_encoding(const void *bytes, gsize size) {
    static magic_t magic;
    static GMutex mutex; /* The desk reads files on two threads. */
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (magic == NULL) {
        magic =
            magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING) |
                       MAGIC_NO_CHECK_SOFT);
        magic_setparam(magic, MAGIC_PARAM_ENCODING_MAX, &(size_t){G_MAXINT});
        magic_load(magic, "/dev/null"); /* It needs no database, and a handout has none. */
    }
    const char *name = g_intern_string(magic_buffer(magic, bytes, size));
    if (name == NULL || g_str_equal(name, "binary")) {
        return "UTF-8";
    }
    return g_strv_contains(TEXTS("us-ascii", "iso-8859-1", "unknown-8bit"), name) ? "WINDOWS-1252"
                                                                                  : name;
}

/* `text` is valid UTF-8, but for its NULs. */
static char *without_marks(const char *text, gsize size) {
    GString *kept = g_string_sized_new(size);
    for (const char *end = text + size; text < end; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        if (character != 0 && character != 0x1A && character != 0xFEFF) {
            g_string_append_unichar(kept, character);
        }
    }
    return g_string_free(kept, FALSE);
}

char *tidy_text(const char *text) {
    GString *tidy = g_string_new(NULL);
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        if (character > 0x7F && g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR) {
            g_string_append_c(tidy, ' ');
        } else if (character != 0x200B && (character != '\r' || text[1] != '\n')) {
            g_string_append_unichar(tidy, character == '\r' ? '\n' : character);
        }
    }
    return g_string_free(tidy, FALSE);
}

static char *convert(const void *bytes, gsize size, GError **error) {
    g_autoptr(GString) copy = g_string_new_len(bytes, (gssize)size);
    /* Old editors end a file with Ctrl-Z, which is no part of its text. */
    const char *encoding =
        name_encoding(copy->str, size - (size > 0 && copy->str[size - 1] == 0x1A));
    if (g_str_equal(encoding, "WINDOWS-1252")) {
        /* It leaves five bytes unassigned, and a comment in another 8-bit encoding may hold them.
         */
        g_strdelimit(copy->str, "\x81\x8D\x8F\x90\x9D", '?');
    }
    gsize length = 0;
    g_autofree char *text =
        g_convert(copy->str, (gssize)size, "UTF-8", encoding, NULL, &length, NULL);
    g_autofree char *kept = text != NULL ? without_marks(text, length) : NULL;
    /* iconv lets through code points beyond Unicode's last. */
    if (kept == NULL || !g_utf8_validate(kept, -1, NULL)) {
        set_error(error, "its encoding cannot be named; save it as plain text in UTF-8");
        return NULL;
    }
    return g_steal_pointer(&kept);
}

char *decode_file(const void *bytes, gsize size, GError **error) {
    g_autofree char *text = convert(bytes, size, error);
    return text != NULL ? tidy_text(text) : NULL;
}

char *decode_text(const void *bytes, gsize size) {
    g_autofree char *text = convert(bytes, size, NULL);
    if (text == NULL) {
        g_autofree char *patched = g_utf8_make_valid(bytes, (gssize)size);
        text = without_marks(patched, strlen(patched));
    }
    return tidy_text(text);
}

char *read_untidied(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL)) {
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            errno = EISDIR;
        } else if (access(path, R_OK) == 0) {
            errno = EIO;
        }
        set_system_error(error, "cannot read %s", path);
        return NULL;
    }
    char *text = convert(bytes, size, error);
    if (text == NULL) {
        g_prefix_error(error, "cannot read %s: ", path);
    }
    return text;
}

char *read_text(const char *path, GError **error) {
    g_autofree char *text = read_untidied(path, error);
    return text != NULL ? tidy_text(text) : NULL;
}
