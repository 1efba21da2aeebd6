#include "base/text.h"
#include "base/list.h"

#include <math.h>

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

bool parse_quantity(const char *text, const char *const *units, double *value) {
    g_autofree char *lower = g_strchomp(g_ascii_strdown(text, -1));
    FOR_EACH_TEXT (unit, units) {
        if (g_str_has_suffix(lower, unit)) {
            lower[strlen(lower) - strlen(unit)] = '\0';
            break;
        }
    }
    return parse_number(lower, value);
}

bool parse_points(const char *text, double top, double *points) {
    const bool is_number = parse_quantity(text, TEXTS("\u00A0%", "\u202F%", "%"), points);
    *points = round_points(strchr(text, '%') != NULL ? *points * top / 100 : *points);
    return is_number;
}

double round_points(double points) {
    return round(points * 1000) / 1000 + 0.0; /* Adding 0 turns -0 into 0. */
}

PointsText format_change(double points) {
    PointsText result;
    g_snprintf(result.text, sizeof result.text, "%s%s", round_points(points) > 0 ? "+" : "",
               format_points(points).text);
    return result;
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
