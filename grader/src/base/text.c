#include "base/text.h"

#include <math.h>

/* UTF-16 without a byte order mark shows by the NULs that pad its ASCII characters. */
static const char *wide_encoding(const guchar *bytes, gsize size) {
    if (size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xFE) {
        return "UTF-16LE";
    }
    if (size >= 2 && bytes[0] == 0xFE && bytes[1] == 0xFF) {
        return "UTF-16BE";
    }
    gsize nuls[2] = {0, 0};
    for (gsize i = 0; i < size; i++) {
        nuls[i % 2] += bytes[i] == 0;
    }
    if (nuls[1] > nuls[0] + size / 4) {
        return "UTF-16LE";
    }
    return nuls[0] > nuls[1] + size / 4 ? "UTF-16BE" : NULL;
}

static gunichar from_windows_1252(char byte) {
    g_autofree char *converted = g_convert(&byte, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return converted != NULL ? g_utf8_get_char(converted) : 0xFFFD;
}

/* Decides character by character, since a file edited on two systems mixes both encodings. */
static gunichar next_character(const char **cursor, const char *end) {
    const char *start = (*cursor)++;
    if ((guchar)*start < 0x80) {
        return *start;
    }
    const gunichar character = g_utf8_get_char_validated(start, end - start);
    if (!g_unichar_validate(character)) {
        return from_windows_1252(*start);
    }
    *cursor = g_utf8_next_char(start);
    return character;
}

static bool is_invisible(gunichar character) {
    return character == 0 || character == 0x1A || character == 0xFEFF || character == 0x200B;
}

static char *normalise(const char *cursor, gsize size) {
    GString *text = g_string_sized_new(size);
    for (const char *end = cursor + size; cursor < end;) {
        const gunichar character = next_character(&cursor, end);
        if (character == '\r') {
            if (cursor == end || *cursor != '\n') {
                g_string_append_c(text, '\n');
            }
        } else if (character > 0x7F && g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR) {
            g_string_append_c(text, ' ');
        } else if (!is_invisible(character)) {
            g_string_append_unichar(text, character);
        }
    }
    return g_string_free(text, FALSE);
}

char *decode_text(const void *bytes, gsize size) {
    if (size == 0) {
        return g_strdup("");
    }
    const char *encoding = wide_encoding(bytes, size);
    gsize length = 0;
    g_autofree char *narrow =
        encoding ? g_convert(bytes, size - size % 2, "UTF-8", encoding, NULL, &length, NULL) : NULL;
    return narrow != NULL ? normalise(narrow, length) : normalise(bytes, size);
}

static bool reverses_text(gunichar character) {
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *cursor = valid; *cursor != '\0'; cursor = g_utf8_next_char(cursor)) {
        const gunichar character = g_utf8_get_char(cursor);
        const bool is_layout = character == '\n' || character == '\t';
        if ((g_unichar_iscntrl(character) && !is_layout) || reverses_text(character)) {
            g_string_append_printf(shown, "\\x%02x", character);
        } else {
            g_string_append_unichar(shown, character);
        }
    }
    return g_string_free(shown, FALSE);
}

/* Moves back to the start of a line if one is near, or else of a character. */
static gsize cut_point(const char *text, gsize offset) {
    for (gsize start = offset; start > 0 && offset - start < 100; start--) {
        if (text[start - 1] == '\n') {
            return start;
        }
    }
    while (offset > 0 && (text[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset;
}

char *shorten(const char *text, gsize limit) {
    const gsize length = strlen(text);
    if (length <= limit) {
        return g_strdup(text);
    }
    const gsize head = cut_point(text, limit / 3);
    const gsize tail = MAX(head, cut_point(text, length - limit / 2));
    return g_strdup_printf("%.*s[... %zu bytes cut ...]\n%s", (int)head, text, tail - head,
                           text + tail);
}

bool parse_number(const char *text, double *value) {
    g_autofree char *copy = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
    char *end = NULL;
    *value = g_ascii_strtod(copy, &end);
    return end != copy && *end == '\0' && isfinite(*value) && strpbrk(copy, "xX") == NULL;
}

double round_points(double points) {
    return round(points * 1000) / 1000 + 0.0; /* Adding 0 turns -0 into 0. */
}

PointsText format_points(double points) {
    PointsText result;
    g_ascii_formatd(result.text, sizeof result.text, "%.10g", round_points(points));
    return result;
}

GStrv split_list(const char *text) {
    g_auto(GStrv) parts = g_strsplit_set(text != NULL ? text : "", ",; \t\n", -1);
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    for (char **part = parts; *part != NULL; part++) {
        if (**part != '\0') {
            g_strv_builder_add(items, *part);
        }
    }
    return g_strv_builder_end(items);
}

bool list_contains(char *const *list, const char *item) {
    return list != NULL && g_strv_contains((const char *const *)list, item);
}
