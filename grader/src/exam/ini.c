#include "exam/ini.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "model/exam.h"

typedef struct {
    GPtrArray *sections;
    Setting *open; /* The setting that the next line may continue. */
    size_t open_indent;
    int line;
} IniReader;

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

static bool read_header(IniReader *reader, const char *text, GError **error) {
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

static bool read_setting(IniReader *reader, const char *text, GError **error) {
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

static bool continues_setting(const IniReader *reader, const char *text, size_t indent) {
    return reader->open != NULL && indent > reader->open_indent &&
           !g_regex_match_simple("^(\\[.*\\]$|[\\w.]+\\s*=)", text, 0, 0);
}

static bool read_line(IniReader *reader, char *text, GError **error) {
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
    IniReader reader = {.sections = sections};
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

static char *unquoted(const char *value) {
    const size_t length = strlen(value);
    const bool quoted = length >= 2 && (*value == '"' || *value == '\'') &&
                        strchr(value + 1, *value) == value + length - 1;
    return quoted ? g_strndup(value + 1, length - 2) : g_strdup(value);
}

static char *without_comment(const char *value) {
    g_auto(GStrv) parts = g_regex_split_simple("\\s+[#;]", value, 0, 0);
    return unquoted(parts[0] != NULL ? parts[0] : "");
}

/* A sentence may well hold a # or a ;, so a comment after it takes two spaces or a tab. */
static char *read_sentence(const char *value) {
    g_auto(GStrv) parts = g_regex_split_simple("(?:\\s{2,}|\\s*\\t\\s*)[#;]\\s", value, 0, 0);
    const bool is_quoted = g_regex_match_simple("^([\"']).*\\1$", value, 0, 0);
    return unquoted(is_quoted || parts[0] == NULL ? value : parts[0]);
}

static bool refuse(const Setting *setting, const char *expected, GError **error) {
    return set_error(error, "%d: %s must be %s, not \"%s\"", setting->line, setting->key, expected,
                     setting->value);
}

static int choice_index(const char *choices, const char *word) {
    g_auto(GStrv) names = split_list(choices);
    for (int i = 0; names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(names[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

static bool read_flag(const Setting *setting, const char *word, bool *flag, GError **error) {
    const int index = choice_index("no yes false true off on 0 1", word);
    *flag = index % 2 == 1;
    return index >= 0 || refuse(setting, "yes or no", error);
}

static bool read_choice(const Setting *setting, const char *word, const Field *field,
                        GError **error) {
    g_autofree char *expected = g_strconcat("one of ", field->choices, NULL);
    *(int *)field->target = choice_index(field->choices, word);
    return *(int *)field->target >= 0 || refuse(setting, expected, error);
}

static bool read_group(const Setting *setting, const char *value, GPtrArray *groups,
                       GError **error) {
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    double weight = 0;
    if (g_str_has_suffix(setting->key, ".")) {
        return set_error(error, "%d: give this group a name, like group.basics", setting->line);
    }
    if (g_strv_length(parts) < 2 || !parse_number(parts[0], &weight) || weight < 0) {
        return refuse(setting, "a weight and its tests, like `2: first_test, second_test`", error);
    }
    Group *group = g_new(Group, 1);
    *group = (Group){g_strdup(strchr(setting->key, '.') + 1), weight, split_list(parts[1]),
                     setting->line};
    g_ptr_array_add(groups, group);
    return group->tests[0] != NULL || refuse(setting, "a weight and at least one test", error);
}

static bool read_rule(const Setting *setting, const char *value, Rule *rules, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    RuleKind kind = 0;
    for (; kind < RULE_KINDS && !g_str_equal(setting->key, RULE_SETTINGS[kind]); kind++) {
        g_string_append_printf(known, "%s%s", kind > 0 ? ", " : "", RULE_SETTINGS[kind]);
    }
    if (kind == RULE_KINDS) {
        return set_error(error, "%d: there is no %s; choose from %s", setting->line, setting->key,
                         known->str);
    }
    Rule *rule = &rules[kind];
    rule->line = setting->line;
    if (choice_index("off", value) == 0) {
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    if (parts[0] == NULL || !parse_number(parts[0], &rule->cost) || rule->cost < 0 ||
        rule->cost > 1) {
        return refuse(setting,
                      kind < RULE_RECURSIVE
                          ? "its cost from 0 to 1 and the functions, like `0.5: strlen, strcpy`"
                          : "its cost, as a share of the question from 0 to 1",
                      error);
    }
    rule->names = split_list(parts[1]);
    return true;
}

static void append_text(GStrv *list, char *text) {
    const guint length = *list != NULL ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, length + 2);
    (*list)[length] = text;
    (*list)[length + 1] = NULL;
}

static bool read_value(const Setting *setting, const Field *field, GError **error) {
    g_autofree char *word = without_comment(setting->value);
    switch (field->type) {
    case FIELD_TEXT:
        *(char **)field->target = read_sentence(setting->value);
        return true;
    case FIELD_WORD:
        *(char **)field->target = g_steal_pointer(&word);
        return true;
    case FIELD_CHOICE:
        return read_choice(setting, word, field, error);
    case FIELD_COMPARE:
        if (!parse_comparison(word, field->target, error)) {
            g_prefix_error(error, "%d: ", setting->line);
            return false;
        }
        return true;
    case FIELD_NUMBER:
        return (parse_number(word, field->target) && *(double *)field->target >= 0) ||
               refuse(setting, "a number, 0 or more", error);
    case FIELD_SHARE:
        return (parse_number(word, field->target) && *(double *)field->target >= 0 &&
                *(double *)field->target <= 1) ||
               refuse(setting, "a share of the question, from 0 to 1", error);
    case FIELD_FLAG:
        return read_flag(setting, word, field->target, error);
    case FIELD_LIST:
        *(GStrv *)field->target = split_list(word);
        return true;
    case FIELD_TEXTS:
        append_text(field->target, read_sentence(setting->value));
        return true;
    case FIELD_GROUP:
        return read_group(setting, word, field->target, error);
    case FIELD_RULE:
        return read_rule(setting, word, field->target, error);
    }
    return false;
}

static const Field *find_field(const Field *fields, const Setting *setting, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Field *field = fields; field->key != NULL; field++) {
        const bool is_prefix = g_str_has_suffix(field->key, ".");
        if (is_prefix ? g_str_has_prefix(setting->key, field->key)
                      : g_str_equal(setting->key, field->key)) {
            return field;
        }
        g_string_append_printf(known, "%s%s%s", known->len > 0 ? ", " : "", field->key,
                               is_prefix ? "NAME" : "");
    }
    set_error(error, "%d: there is no setting \"%s\" here; choose from %s", setting->line,
              setting->key, known->str);
    return NULL;
}

static bool complete_field(const Section *section, const Field *field, GError **error) {
    const bool is_list = field->type == FIELD_LIST || field->type == FIELD_TEXTS;
    if (is_list && *(GStrv *)field->target == NULL) {
        *(GStrv *)field->target = g_new0(char *, 1);
    }
    const Setting *setting = section_setting(section, field->key);
    const bool is_empty =
        setting == NULL || *setting->value == '\0' || (is_list && **(GStrv *)field->target == NULL);
    return !field->required || !is_empty ||
           set_error(error, "%d: this section needs a line `%s = ...`",
                     setting != NULL ? setting->line : section->line, field->key);
}

bool read_fields(const Section *section, const Field *fields, GError **error) {
    FOR_EACH (const Setting, setting, section->settings) {
        const Field *field = find_field(fields, setting, error);
        if (field == NULL) {
            return false;
        }
        const Setting *first = section_setting(section, setting->key);
        if (first != setting && field->type != FIELD_TEXTS) {
            return set_error(error, "%d: %s is already set on line %d; keep one of them",
                             setting->line, setting->key, first->line);
        }
        if (!read_value(setting, field, error)) {
            return false;
        }
    }
    for (const Field *field = fields; field->key != NULL; field++) {
        if (!complete_field(section, field, error)) {
            return false;
        }
    }
    return true;
}
