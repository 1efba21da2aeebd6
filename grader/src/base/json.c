#include "base/json.h"

#include "base/files.h"

const char *get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool get_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

bool text_is(const json_t *object, const char *key, const char *value) {
    return g_str_equal(get_text(object, key), value);
}

static json_t *valid_string(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void set_text(json_t *object, const char *key, const char *text) {
    if (text != NULL) {
        json_object_set_new(object, key, valid_string(text));
    }
}

void set_number(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, json_real(number));
}

void set_flag(json_t *object, const char *key, bool flag) {
    json_object_set_new(object, key, json_boolean(flag));
}

json_t *ensure_list(json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key))) {
        json_object_set_new(object, key, json_array());
    }
    return json_object_get(object, key);
}

void add_sentence(json_t *array, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_auto_t *sentence = valid_string(text);
    FOR_EACH_JSON (known, array) {
        if (json_equal(known, sentence)) {
            return;
        }
    }
    json_array_append(array, sentence);
}

char *join_texts(const json_t *array, const char *separator) {
    GString *joined = g_string_new(NULL);
    FOR_EACH_JSON (item, array) {
        if (json_is_string(item)) {
            g_string_append(joined, joined->len > 0 ? separator : "");
            g_string_append(joined, json_string_value(item));
        }
    }
    return g_string_free(joined, FALSE);
}

json_t *json_finding(const char *kind, const char *file, int line, const char *message) {
    json_t *finding = json_object();
    set_text(finding, "kind", kind);
    set_text(finding, "file", file);
    json_object_set_new(finding, "line", json_integer(line));
    set_text(finding, "message", message);
    return finding;
}

bool write_json(const char *path, const json_t *value, GError **error) {
    g_autofree char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    return write_file(path, text, -1, error);
}
