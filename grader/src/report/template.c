#include "report/template.h"

#include "base/error.h"
#include "base/files.h"
#include "base/home.h"
#include "base/list.h"
#include "base/text.h"

enum { DEEPEST_INCLUDE = 8 };

/* A template is a tree. */
struct Template {
    char kind;           /* 'T' for text, 'V' for a value, or the sign of its tag: # ^ > */
    char *text;          /* The text, or the tag's name. */
    GPtrArray *children; /* Template */
};

typedef struct Scope {
    const json_t *value;
    const struct Scope *outer;
} Scope;

static Template *node_new(char kind, const char *text, gsize length) {
    Template *node = g_new(Template, 1);
    *node = (Template){kind, g_strndup(text, length),
                       g_ptr_array_new_with_free_func((GDestroyNotify)template_free)};
    return node;
}

void template_free(Template *template) {
    if (template != NULL) {
        g_free(template->text);
        g_ptr_array_unref(template->children);
        g_free(template);
    }
}

static bool load_into(Template *node, int depth, GError **error);

/* Reads the children of `parent`, up to its closing tag or the end of the text. */
static bool parse(Template *parent, const char **cursor, int depth, GError **error) {
    for (const char *open; (open = strstr(*cursor, "{{")) != NULL;) {
        const char *close = strstr(open, "}}");
        if (close == NULL) {
            return set_error(error, "a {{ is never closed");
        }
        g_ptr_array_add(parent->children, node_new('T', *cursor, open - *cursor));
        *cursor = close + 2;
        const bool has_sign = strchr("#^>/", open[2]) != NULL;
        const char *name = open + 2 + has_sign;
        Template *tag = node_new(has_sign ? open[2] : 'V', name, close - name);
        g_ptr_array_add(parent->children, tag);
        if (tag->kind == '/') {
            return (parent->kind != '>' && g_str_equal(tag->text, parent->text)) ||
                   set_error(error, "{{/%s}} closes nothing", tag->text);
        }
        if (has_sign && !(tag->kind == '>' ? load_into(tag, depth + 1, error)
                                           : parse(tag, cursor, depth, error))) {
            return false;
        }
    }
    g_ptr_array_add(parent->children, node_new('T', *cursor, strlen(*cursor)));
    return parent->kind == '>' || set_error(error, "{{/%s}} is missing", parent->text);
}

static bool load_into(Template *node, int depth, GError **error) {
    g_autofree char *relative = join_path("grader/templates/report", node->text);
    g_autofree char *path = home_path(relative);
    if (depth > DEEPEST_INCLUDE) {
        return set_error(error, "%s includes itself", node->text);
    }
    g_autofree char *text = read_text(path, error);
    const char *cursor = text;
    if (text != NULL && !parse(node, &cursor, depth, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return text != NULL;
}

Template *template_load(const char *name, GError **error) {
    Template *template = node_new('>', name, strlen(name));
    if (!load_into(template, 0, error)) {
        template_free(template);
        return NULL;
    }
    return template;
}

static bool is_plain_ascii(const char *text) {
    while (g_ascii_isprint(*text) || *text == '\n' || *text == '\t') {
        text++;
    }
    return *text == '\0';
}

void append_html(GString *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    g_autofree char *shown = is_plain_ascii(text) ? NULL : printable(text);
    for (const char *cursor = shown != NULL ? shown : text; *cursor != '\0';) {
        const gsize length = strcspn(cursor, special);
        g_string_append_len(out, cursor, (gssize)length);
        cursor += length;
        if (*cursor != '\0') {
            g_string_append(out, entities[strchr(special, *cursor++) - special]);
        }
    }
}

static const json_t *look_up(const Scope *scope, const char *name) {
    const json_t *value = g_str_equal(name, ".") ? scope->value : NULL;
    for (; scope != NULL && value == NULL; scope = scope->outer) {
        value = json_object_get(scope->value, name);
    }
    return value;
}

static bool is_empty(const json_t *value) {
    return !json_is_true(value) && !json_is_object(value) && json_array_size(value) == 0 &&
           json_string_length(value) == 0 && json_number_value(value) == 0;
}

static void render(GString *out, const Template *node, const Scope *scope);

static void render_children(GString *out, const Template *node, const Scope *scope) {
    FOR_EACH (const Template, child, node->children) {
        render(out, child, scope);
    }
}

static void render_section(GString *out, const Template *node, const Scope *scope) {
    const json_t *value = look_up(scope, node->text);
    if (json_is_array(value)) {
        FOR_EACH_JSON (item, value) {
            render_children(out, node, &(Scope){item, scope});
        }
    } else if (!is_empty(value)) {
        render_children(out, node, &(Scope){value, scope});
    }
}

static void render_value(GString *out, const json_t *value) {
    if (json_is_string(value)) {
        append_html(out, json_string_value(value));
    } else if (json_is_number(value)) {
        g_string_append(out, format_points(json_number_value(value)).text);
    }
}

static void render(GString *out, const Template *node, const Scope *scope) {
    if (node->kind == 'T') {
        g_string_append(out, node->text);
    } else if (node->kind == 'V') {
        render_value(out, look_up(scope, node->text));
    } else if (node->kind == '#') {
        render_section(out, node, scope);
    } else if (node->kind == '>' || (node->kind == '^' && is_empty(look_up(scope, node->text)))) {
        render_children(out, node, scope);
    }
}

GString *template_render(const Template *template, const json_t *view) {
    GString *out = g_string_new(NULL);
    render(out, template, &(Scope){view, NULL});
    return out;
}
