/* The pages' templates, in grader/templates/report/. They use a small part of Mustache:
 *
 *   {{name}}                 a member of the nearest object that has it; {{.}} is the item itself
 *   {{#name}}...{{/name}}    once for each item of a list, or once if the value is not empty
 *   {{^name}}...{{/name}}    once if the value is missing, false, 0 or empty
 *   {{>file}}                another template, in place
 *
 * Every value is made printable and escaped, and no tag turns that off. */
#pragma once

#include "base/json.h"

typedef struct Template Template;

Template *template_load(const char *name, GError **error);
void template_free(Template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Template, template_free)

/* Numbers are written as points are. The caller frees the result. */
GString *template_render(const Template *template, const json_t *view);

/* Appends `text` as printable HTML, for an element or an attribute in quotes. */
void append_html(GString *out, const char *text);
