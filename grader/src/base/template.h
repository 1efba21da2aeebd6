/* Templates for pages. They are in grader/templates/report/, and are filled with a Content. They
 * use a small part of Mustache:
 *
 *   {{name}}                 a slot of the nearest Content that has it; for a list, its length
 *   {{#name}}...{{/name}}    once for each item of a list, or once if the value is not empty
 *   {{?name}}...{{/name}}    once if the list or the value is not empty
 *   {{^name}}...{{/name}}    once if it is missing, 0 or empty
 *   {{>file}}                another template, in place
 *
 * Every value is made printable and escaped, and no tag turns that off. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A text, a list, or else a number, which is written as points are. A flag is the number 0 or 1. */
typedef struct {
    const char *name; /* Not copied. */
    const char *text;
    double number;
    GPtrArray *items; /* Content */
} Slot;

typedef struct Content Content;

Content *content_new(void);
void content_free(Content *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Content, content_free)

/* Copies slots in: content_set(page, {"title", .text = title}, {"total", .number = 12}). */
#define content_set(content, ...) content_set_slots(content, (const Slot[]){__VA_ARGS__, {0}})
Content *content_set_slots(Content *content, const Slot *slots);

/* "" and 0 for a slot that is not set. */
const char *content_text(const Content *content, const char *name);
double content_number(const Content *content, const char *name);

/* The list of this name, which is made if need be. An empty list hides an outer one. */
GPtrArray *content_list(Content *content, const char *name);

/* Appends an item with these slots to a list, and returns it. */
#define content_add(content, list, ...) content_set(content_add_item(content, list), __VA_ARGS__)
Content *content_add_item(Content *content, const char *list);

/* Makes a list with a `text` for each line, and returns it. A very long text is cut, with a last
 * line that says so. */
GPtrArray *content_add_lines(Content *content, const char *list, const char *text);

typedef struct Template Template;

Template *template_load(const char *name, GError **error);
void template_free(Template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Template, template_free)

/* The caller frees the result. */
GString *template_render(const Template *template, const Content *content);

/* Appends `text` as printable HTML, for an element or an attribute in quotes. */
void append_html(GString *out, const char *text);
