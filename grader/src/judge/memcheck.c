#include "judge/memcheck.h"

static json_t *last_of(const json_t *array) {
    return json_array_get(array, json_array_size(array) - 1);
}

static void open_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                         const char **attributes G_GNUC_UNUSED, const char **values G_GNUC_UNUSED,
                         void *report, GError **error G_GNUC_UNUSED) {
    json_t *stacks = ensure_list(report, "stacks");
    if (g_str_equal(name, "stack")) {
        json_array_append_new(stacks, json_array());
    } else if (g_str_equal(name, "frame")) {
        json_array_append_new(last_of(stacks), json_object());
    }
}

static void read_content(GMarkupParseContext *context, const char *content, gsize size,
                         void *report, GError **error G_GNUC_UNUSED) {
    const GSList *path = g_markup_parse_context_get_element_stack(context);
    const char *name = path->data;
    const char *parent = path->next != NULL ? path->next->data : "";
    g_autofree char *text = g_strndup(content, size);
    if (g_str_equal(parent, "frame")) {
        set_text(last_of(last_of(ensure_list(report, "stacks"))), name, text);
    } else if (g_str_equal(name, "kind")) {
        set_text(report, "kind", text);
    } else if (g_str_equal(name, "signame")) {
        set_text(report, "kind", "Signal");
        set_text(report, "what", text);
    } else if (g_str_equal(name, "what") ||
               (g_str_equal(name, "text") && g_str_equal(parent, "xwhat"))) {
        set_text(report, "what", text);
    } else if (g_str_equal(name, "auxwhat") || g_str_equal(name, "event")) {
        add_sentence(ensure_list(report, "details"), "%s", text);
    }
}

static void parse_report(const char *start, size_t size, json_t *reports) {
    static const GMarkupParser parser = {.start_element = open_element, .text = read_content};
    json_auto_t *report = json_object();
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, report, NULL);
    g_autofree char *valid = g_utf8_make_valid(start, size);
    if (g_markup_parse_context_parse(context, valid, -1, NULL)) {
        json_array_append(reports, report);
    }
}

/* The stream is not one document, since every fork writes to it. */
json_t *memcheck_parse(const char *xml, size_t *used) {
    json_t *reports = json_array();
    *used = 0;
    for (const char *start = xml; (start = strchr(start, '<')) != NULL; start++) {
        const char *closing = g_str_has_prefix(start, "<error>")          ? "</error>"
                              : g_str_has_prefix(start, "<fatal_signal>") ? "</fatal_signal>"
                                                                          : NULL;
        if (closing == NULL) {
            continue;
        }
        const char *end = strstr(start, closing);
        if (end == NULL) {
            break;
        }
        end += strlen(closing);
        parse_report(start, end - start, reports);
        *used = end - xml;
        start = end - 1;
    }
    return reports;
}
