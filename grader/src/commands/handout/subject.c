#include "commands/handout/subject.h"

#include "base/error.h"
#include "base/files.h"
#include "base/home.h"
#include "base/list.h"
#include "page/template.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_parser, cmark_parser_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_iter, cmark_iter_free)

static char *media_type(const char *name) {
    g_autofree char *ending = g_ascii_strdown(strrchr(name, '.') ? strrchr(name, '.') + 1 : "", -1);
    if (g_str_equal(ending, "svg")) {
        return g_strdup("image/svg+xml");
    }
    return g_strconcat("image/", g_str_equal(ending, "jpg") ? "jpeg" : ending, NULL);
}

static bool embed(cmark_node *image, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error)) {
        return false;
    }
    g_autofree char *type = media_type(path);
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, size);
    g_autofree char *url = g_strdup_printf("data:%s;base64,%s", type, encoded);
    return cmark_node_set_url(image, url);
}

/* Only the subject's own folder is handed out, so a link that leaves it brings nothing along. */
static bool follow(const Exam *exam, cmark_node *node, GPtrArray *linked, GError **error) {
    const char *url = cmark_node_get_url(node);
    if (url == NULL || g_uri_peek_scheme(url) != NULL) {
        return true;
    }
    g_autofree char *decoded = g_uri_unescape_segment(url, url + strcspn(url, "#"), NULL);
    g_autofree char *folder = exam_path(exam, "subject", NULL);
    g_autofree char *path = g_canonicalize_filename(decoded != NULL ? decoded : url, folder);
    const bool is_image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    if (!is_file(path) || !g_str_has_prefix(path, folder) || path[strlen(folder)] != '/') {
        return !is_image || set_error(error, "%s/README.md:%d: the figure %s is not in that folder",
                                      folder, cmark_node_get_start_line(node), url);
    }
    g_ptr_array_add(linked, g_strdup(path + strlen(folder) + 1));
    g_autofree char *from_top = join_path("subject", exam->name, url);
    return is_image ? embed(node, path, error) : cmark_node_set_url(node, from_top);
}

static bool follow_all(const Exam *exam, cmark_node *document, GPtrArray *linked, GError **error) {
    g_autoptr(cmark_iter) walk = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        if (event == CMARK_EVENT_ENTER && !follow(exam, cmark_iter_get_node(walk), linked, error)) {
            return false;
        }
    }
    return true;
}

/* The subject is the teacher's own, so HTML in it is kept. */
static char *render(const Exam *exam, const char *markdown, GPtrArray *linked, GError **error) {
    cmark_gfm_core_extensions_ensure_registered();
    g_autoptr(cmark_parser) parser = cmark_parser_new(CMARK_OPT_UNSAFE);
    FOR_EACH_TEXT (name, TEXTS("table", "strikethrough", "autolink")) {
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name));
    }
    cmark_parser_feed(parser, markdown, strlen(markdown));
    g_autoptr(cmark_node) document = cmark_parser_finish(parser);
    return follow_all(exam, document, linked, error)
               ? cmark_render_html(document, CMARK_OPT_UNSAFE,
                                   cmark_parser_get_syntax_extensions(parser))
               : NULL;
}

/* The subject may promise stand-ins, which a handout does not have. */
static char *read_subject(const Exam *exam, GError **error) {
    bool has_stand_ins = false;
    FOR_EACH (const Question, question, exam->questions) {
        has_stand_ins |= question->uses[0] != NULL;
    }
    g_autofree char *source = exam_path(exam, "subject", "README.md");
    g_autofree char *note_path = home_path("grader/templates/student/stand-ins.md");
    g_autofree char *subject = read_text(source, error);
    g_autofree char *note = subject != NULL ? read_text(note_path, error) : NULL;
    return note != NULL ? g_strconcat(subject, "\n", has_stand_ins ? note : "", NULL) : NULL;
}

char *subject_page(const Exam *exam, GPtrArray *linked, GError **error) {
    g_autofree char *layout_path = home_path("grader/templates/student/subject.html");
    g_autofree char *layout = read_text(layout_path, error);
    g_autofree char *markdown = layout != NULL ? read_subject(exam, error) : NULL;
    g_autofree char *body = markdown != NULL ? render(exam, markdown, linked, error) : NULL;
    if (body == NULL) {
        return NULL;
    }
    g_autoptr(GString) title = g_string_new(NULL);
    append_html(title, exam->title);
    GString *page = g_string_new(layout);
    g_string_replace(page, "{{subject}}", body, 1);
    g_string_replace(page, "{{title}}", title->str, 1);
    return g_string_free(page, FALSE);
}
