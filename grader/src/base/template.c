#include "base/template.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

enum { DEEPEST_INCLUDE = 8, LONGEST_LINE = 50000, MOST_LINES = 3000, LONGEST_TEXT = 300000 };

/* ---- What fills a template ---- */

struct Content {
    GPtrArray *slots;
};

static void slot_free(Slot *slot) {
    g_free((char *)slot->text);
    g_clear_pointer(&slot->items, g_ptr_array_unref);
    g_free(slot);
}

Content *content_new(void) {
    return g_memdup2(&(Content){LIST_OF(slot_free)}, sizeof(Content));
}

void content_free(Content *content) {
    g_ptr_array_unref(content->slots);
    g_free(content);
}

static Slot *find_slot(const Content *content, const char *name) {
    FOR_EACH (Slot, slot, content->slots) {
        if (g_str_equal(slot->name, name)) {
            return slot;
        }
    }
    return NULL;
}

Content *content_set_slots(Content *content, const Slot *slots) {
    for (; slots->name != NULL; slots++) {
        g_ptr_array_remove(content->slots, find_slot(content, slots->name));
        LIST_ADD(content->slots, Slot, slots->name, g_strdup(slots->text), slots->number, NULL);
    }
    return content;
}

const char *content_text(const Content *content, const char *name) {
    const Slot *slot = find_slot(content, name);
    return slot != NULL && slot->text != NULL ? slot->text : "";
}

double content_number(const Content *content, const char *name) {
    const Slot *slot = find_slot(content, name);
    return slot != NULL ? slot->number : 0;
}

GPtrArray *content_list(Content *content, const char *name) {
    const Slot *slot = find_slot(content, name);
    return slot != NULL
               ? slot->items
               : LIST_ADD(content->slots, Slot, name, .items = LIST_OF(content_free))->items;
}

Content *content_add_item(Content *content, const char *list) {
    return list_add(content_list(content, list), content_new());
}

GPtrArray *content_add_lines(Content *content, const char *list, const char *text) {
    GPtrArray *lines = content_list(content, list);
    const char *start = text;
    while (*text != '\0' && lines->len < MOST_LINES && text - start < LONGEST_TEXT) {
        const gsize length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length);
        g_autofree char *cut = shorten(line, LONGEST_LINE);
        content_add(content, list, {"text", .text = cut});
        text += length + (text[length] == '\n');
    }
    if (*text != '\0') {
        content_add(content, list, {"text", .text = "[... the rest is cut ...]"});
    }
    return lines;
}

/* ---- Reading a template ---- */

/* A template is a tree. */
struct Template {
    char kind;           /* 'T' for text, 'V' for a value, or the sign of its tag: # ? ^ > */
    char *text;          /* The text, or the tag's name. */
    GPtrArray *children; /* Template */
};

static Template *node_new(char kind, const char *text, gsize length) {
    Template *node = g_new(Template, 1);
    *node = (Template){kind, g_strndup(text, length), LIST_OF(template_free)};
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
        const bool has_sign = strchr("#?^>/", open[2]) != NULL;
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

/* ---- Filling it ---- */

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

typedef struct TemplateScope {
    const Content *content;
    const struct TemplateScope *outer;
} TemplateScope;

static Slot look_up(const TemplateScope *scope, const char *name) {
    for (; scope != NULL; scope = scope->outer) {
        const Slot *slot = find_slot(scope->content, name);
        if (slot != NULL) {
            return *slot;
        }
    }
    return (Slot){.text = ""};
}

static void render(GString *out, const Template *parent, const TemplateScope *scope);

static void render_tag(GString *out, const Template *tag, const TemplateScope *scope) {
    const Slot slot = look_up(scope, tag->text);
    const double number = slot.items != NULL ? slot.items->len : slot.number;
    const bool is_empty = slot.text != NULL ? *slot.text == '\0' : number == 0;
    if (tag->kind == 'V') {
        append_html(out, slot.text != NULL ? slot.text : format_points(number).text);
    } else if (tag->kind == '#' && slot.items != NULL) {
        FOR_EACH (const Content, item, slot.items) {
            render(out, tag, &(TemplateScope){item, scope});
        }
    } else if (tag->kind == '>' || is_empty == (tag->kind == '^')) {
        render(out, tag, scope);
    }
}

static void render(GString *out, const Template *parent, const TemplateScope *scope) {
    FOR_EACH (const Template, node, parent->children) {
        if (node->kind == 'T') {
            g_string_append(out, node->text);
        } else if (node->kind != '/') {
            render_tag(out, node, scope);
        }
    }
}

GString *template_render(const Template *template, const Content *content) {
    GString *out = g_string_new(NULL);
    render(out, template, &(TemplateScope){content, NULL});
    return out;
}
