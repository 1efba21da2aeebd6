#include "exam/ini.h"

#include "base/error.h"
#include "base/list.h"

typedef struct {
    GPtrArray *sections;
    Setting *open; /* The setting that the next line may continue. */
    size_t open_indent;
    int line;
} Reader;

static void setting_free(void *data) {
    Setting *setting = data;
    g_free(setting->key);
    g_free(setting->value);
    g_free(setting);
}

static void section_free(void *data) {
    Section *section = data;
    g_free(section->type);
    g_free(section->name);
    g_ptr_array_unref(section->settings);
    g_free(section);
}

static bool read_header(Reader *reader, const char *text, GError **error) {
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\[\\s*([^\\s\\]]+)\\s*([^\\]]*?)\\s*\\]\\s*(?:[#;].*)?$", text, 0, 0);
    if (g_strv_length(parts) < 3) {
        return set_error(error, "%d: a section starts like [question q1], not %s", reader->line,
                         text);
    }
    Section *section = g_new(Section, 1);
    *section = (Section){g_ascii_strdown(parts[1], -1), g_strdup(parts[2]),
                         g_ptr_array_new_with_free_func(setting_free), reader->line};
    g_ptr_array_add(reader->sections, section);
    reader->open = NULL;
    return true;
}

static bool read_setting(Reader *reader, const char *text, GError **error) {
    const size_t key_length = strcspn(text, "=:");
    if (key_length == 0 || text[key_length] == '\0') {
        return set_error(error,
                         "%d: expected `name = value`, or indent this line to continue the "
                         "one above: %s",
                         reader->line, text);
    }
    if (reader->sections->len == 0) {
        return set_error(error, "%d: write [exam] above this setting", reader->line);
    }
    const Section *section = g_ptr_array_index(reader->sections, reader->sections->len - 1);
    reader->open = g_new(Setting, 1);
    *reader->open = (Setting){g_strstrip(g_ascii_strdown(text, key_length)),
                              g_strstrip(g_strdup(text + key_length + 1)), reader->line};
    g_ptr_array_add(section->settings, reader->open);
    return true;
}

static bool continues_setting(const Reader *reader, const char *text, size_t indent) {
    return reader->open != NULL && indent > reader->open_indent &&
           !g_regex_match_simple("^(\\[.*\\]$|[\\w.]+\\s*=)", text, 0, 0);
}

static bool read_line(Reader *reader, char *text, GError **error) {
    const size_t indent = strspn(text, " \t");
    g_strstrip(text);
    if (*text == '\0' || *text == '#' || *text == ';') {
        return true;
    }
    if (continues_setting(reader, text, indent)) {
        g_autofree char *start = reader->open->value;
        reader->open->value = g_strchug(g_strconcat(start, " ", text, NULL));
        return true;
    }
    reader->open_indent = indent;
    return *text == '[' ? read_header(reader, text, error) : read_setting(reader, text, error);
}

GPtrArray *ini_parse(const char *text, GError **error) {
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func(section_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Reader reader = {.sections = sections};
    for (char **line = lines; *line != NULL; line++) {
        reader.line++;
        if (!read_line(&reader, *line, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&sections);
}

const Setting *section_setting(const Section *section, const char *key) {
    FOR_EACH (const Setting, setting, section->settings) {
        if (g_str_equal(setting->key, key)) {
            return setting;
        }
    }
    return NULL;
}
