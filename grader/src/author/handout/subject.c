#include "author/handout/handout.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/template.h"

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

static char *data_url(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error)) {
        return NULL;
    }
    g_autofree char *type = media_type(path);
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, size);
    return g_strdup_printf("data:%s;base64,%s", type, encoded);
}

typedef struct {
    const Exam *exam;
    GPtrArray *linked;
    GError **error;
    bool has_failed;
} Links;

/* What an address becomes on the page, for the caller to free. Only the subject's own folder is
 * handed out, so a link that leaves it brings nothing along. */
static char *resolve(Links *links, const char *url, bool is_image) {
    if (g_uri_peek_scheme(url) != NULL || g_str_has_prefix(url, "//")) {
        return g_strdup(url);
    }
    g_autofree char *decoded = g_uri_unescape_segment(url, url + strcspn(url, "#?"), NULL);
    g_autofree char *folder = exam_path(links->exam, "subject", NULL);
    g_autofree char *path = g_canonicalize_filename(decoded != NULL ? decoded : url, folder);
    char *resolved = NULL;
    if (is_file(path) && g_str_has_prefix(path, folder) && path[strlen(folder)] == '/') {
        g_ptr_array_add(links->linked, g_strdup(path + strlen(folder) + 1));
        resolved =
            is_image ? data_url(path, links->error) : join_path("subject", links->exam->name, url);
    } else if (is_image) {
        set_error(links->error, "%s/README.md: the figure %s is not in that folder", folder, url);
    } else {
        resolved = g_strdup(url);
    }
    links->has_failed |= resolved == NULL;
    return resolved;
}

/* The start of a tag, up to the address in it, and that address. */
#define HTML_LINK                                                                                  \
    "(<(?:(img)|a)\\s(?:[^>\"']|\"[^\"]*\"|'[^']*')*?(?<=\\s)(?(2)src|href)\\s*=\\s*)"             \
    "(?|\"([^\"]*)\"|'([^']*)'|([^\\s>]+))"

static gboolean resolve_tag(const GMatchInfo *match, GString *out, void *links) {
    g_autofree char *start = g_match_info_fetch(match, 1);
    g_autofree char *image = g_match_info_fetch(match, 2);
    g_autofree char *written = g_match_info_fetch(match, 3);
    g_autoptr(GString) url = g_string_new(written);
    g_string_replace(url, "&amp;", "&", 0);
    g_autofree char *resolved = resolve(links, url->str, *image != '\0');
    g_string_append_printf(out, "%s\"", start);
    append_html(out, resolved != NULL ? resolved : "");
    g_string_append_c(out, '"');
    return resolved == NULL;
}

static bool is_html(cmark_node *node) {
    return cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK ||
           cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE;
}

static bool follow(const Exam *exam, cmark_node *node, GPtrArray *linked, GError **error) {
    Links links = {exam, linked, error, false};
    if (is_html(node)) {
        g_autoptr(GRegex) tag = g_regex_new(HTML_LINK, G_REGEX_CASELESS, 0, NULL);
        g_autofree char *html = g_regex_replace_eval(tag, cmark_node_get_literal(node), -1, 0, 0,
                                                     resolve_tag, &links, NULL);
        cmark_node_set_literal(node, html != NULL ? html : "");
    } else if (cmark_node_get_url(node) != NULL) {
        g_autofree char *url = resolve(&links, cmark_node_get_url(node),
                                       cmark_node_get_type(node) == CMARK_NODE_IMAGE);
        cmark_node_set_url(node, url);
    }
    return !links.has_failed;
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
static cmark_parser *parser_of(const char *markdown) {
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_UNSAFE);
    FOR_EACH_TEXT (name, TEXTS("table", "strikethrough", "autolink")) {
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name));
    }
    cmark_parser_feed(parser, markdown, strlen(markdown));
    return parser;
}

/* The type of the node whose text holds this place; none, for a link's definition. cmark's columns
 * cannot be relied on, so the place is found by a word that is put there. */
static cmark_node_type type_at(const char *markdown, int offset) {
    g_autofree char *word = g_compute_checksum_for_string(G_CHECKSUM_MD5, markdown, -1);
    g_autoptr(GString) marked = g_string_insert(g_string_new(markdown), offset, word);
    g_autoptr(cmark_parser) parser = parser_of(marked->str);
    g_autoptr(cmark_node) document = cmark_parser_finish(parser);
    g_autoptr(cmark_iter) walk = cmark_iter_new(document);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        const char *text = cmark_node_get_literal(cmark_iter_get_node(walk));
        if (text != NULL && strstr(text, word) != NULL) {
            return cmark_node_get_type(cmark_iter_get_node(walk));
        }
    }
    return CMARK_NODE_NONE;
}

/* HTML's, of which one that is never closed hides the rest; or `[//]: # (words)`. */
#define COMMENT                                                                                    \
    "(?<!\\\\)(<!--)(?:-?>|(?s:.*?)(?:-->|(\\z)))|^ {0,3}(\\[)(?://|comment)\\]: *(?:#|<>) .*"

static bool is_comment(const char *markdown, const GMatchInfo *match, int *inside) {
    int unclosed = -1;
    *inside = -1;
    g_match_info_fetch_pos(match, 2, &unclosed, NULL);
    if (!g_match_info_fetch_pos(match, 3, NULL, inside) || *inside < 0) {
        g_match_info_fetch_pos(match, 1, NULL, inside);
    }
    const cmark_node_type type = type_at(markdown, *inside);
    return unclosed >= 0 ? type == CMARK_NODE_HTML_BLOCK
                         : type != CMARK_NODE_CODE && type != CMARK_NODE_CODE_BLOCK;
}

char *without_comments(const char *markdown) {
    g_autoptr(GRegex) comment = g_regex_new(COMMENT, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    GString *text = g_string_new(markdown);
    for (int from = 0;;) {
        g_autoptr(GMatchInfo) match = NULL;
        int end = 0;
        if (!g_regex_match_full(comment, text->str, -1, from, 0, &match, NULL)) {
            return g_string_free(text, FALSE);
        }
        if (is_comment(text->str, match, &from)) {
            g_match_info_fetch_pos(match, 0, &from, &end);
            g_string_erase(text, from, end - from);
        }
    }
}

static char *render(const Exam *exam, const char *markdown, GPtrArray *linked, GError **error) {
    g_autoptr(cmark_parser) parser = parser_of(markdown);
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
    g_autofree char *note_path = home_path("grader/templates/handout/stand-ins.md");
    g_autofree char *written = read_text(source, error);
    g_autofree char *subject = written != NULL ? without_comments(written) : NULL;
    g_autofree char *note = subject != NULL ? read_text(note_path, error) : NULL;
    return note != NULL ? g_strconcat(subject, "\n", has_stand_ins ? note : "", NULL) : NULL;
}

char *subject_page(const Exam *exam, GPtrArray *linked, GError **error) {
    g_autofree char *layout_path = home_path("grader/templates/handout/subject.html");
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
