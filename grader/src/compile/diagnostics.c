#include "compile/diagnostics.h"

#include "base/list.h"
#include "base/text.h"

enum { LONGEST_MESSAGE = 600, MOST_PLACES = 16 };

typedef struct {
    GRegex *message, *inclusion;
    GPtrArray *chain; /* Place: the #include lines that lead to the current file. */
    GPtrArray *diagnostics;
    bool in_macro; /* The last diagnostic starts with a place where a macro was used. */
} Reader;

static Place *place_new(const char *file, int line, int column) {
    Place *place = g_new(Place, 1);
    *place = (Place){g_strdup(g_str_has_prefix(file, "./") ? file + 2 : file), line, column};
    return place;
}

static void place_free(void *data) {
    g_free(((Place *)data)->file);
    g_free(data);
}

static void diagnostic_free(void *data) {
    Diagnostic *diagnostic = data;
    g_free(diagnostic->message);
    g_free(diagnostic->subject);
    g_ptr_array_unref(diagnostic->places);
    g_free(diagnostic);
}

static int matched_number(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits == NULL ? 0 : (int)MIN(g_ascii_strtoll(digits, NULL, 10), G_MAXINT);
}

/* The assembler gives no column: the end of the line stands for it. */
static Place *matched_place(const GMatchInfo *match) {
    g_autofree char *file = g_match_info_fetch(match, 1);
    const int column = matched_number(match, 3);
    return place_new(file, matched_number(match, 2), column > 0 ? column : G_MAXINT);
}

static char *quoted_in(const char *message) {
    const char *quote = strchr(message, '\'');
    return quote == NULL ? g_strdup("") : g_strndup(quote + 1, strcspn(quote + 1, "'"));
}

static void start_diagnostic(Reader *reader, bool is_error, const char *message, Place *place) {
    Diagnostic *diagnostic = g_new(Diagnostic, 1);
    *diagnostic = (Diagnostic){is_error, shorten(message, LONGEST_MESSAGE), quoted_in(message),
                               g_ptr_array_new_with_free_func(place_free)};
    g_ptr_array_add(diagnostic->places, place);
    FOR_EACH (const Place, link, reader->chain) {
        g_ptr_array_add(diagnostic->places, place_new(link->file, link->line, link->column));
    }
    g_ptr_array_add(reader->diagnostics, diagnostic);
    reader->in_macro = false;
}

static void add_note(Reader *reader, const char *message, Place *place) {
    const Diagnostic *last = reader->diagnostics->pdata[reader->diagnostics->len - 1];
    const bool is_use = g_str_has_prefix(message, "in expansion of macro");
    g_ptr_array_insert(last->places, is_use ? 0 : 1 + reader->in_macro, place);
    reader->in_macro |= is_use;
}

static void read_line(Reader *reader, const char *line) {
    g_autoptr(GMatchInfo) inclusion = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(reader->inclusion, line, 0, &inclusion)) {
        if (line[0] != ' ') {
            g_ptr_array_set_size(reader->chain, 0);
        }
        if (reader->chain->len < MOST_PLACES) {
            g_ptr_array_add(reader->chain, matched_place(inclusion));
        }
    } else if (g_regex_match(reader->message, line, 0, &match)) {
        g_autofree char *severity = g_match_info_fetch(match, 4);
        g_autofree char *message = g_match_info_fetch(match, 5);
        if (!g_str_equal(severity, "note")) {
            start_diagnostic(reader, !g_str_equal(severity, "warning"), message,
                             matched_place(match));
        } else if (reader->diagnostics->len > 0) {
            add_note(reader, message, matched_place(match));
        }
    }
}

GPtrArray *read_diagnostics(const char *log) {
    GPtrArray *diagnostics = g_ptr_array_new_with_free_func(diagnostic_free);
    if (*log == '\0') {
        return diagnostics;
    }
    g_autoptr(GRegex) message = g_regex_new(
        "^(.+?):(\\d+):(?:(\\d+):)? (fatal error|error|Error|warning|note): (.*)$", 0, 0, NULL);
    g_autoptr(GRegex) inclusion =
        g_regex_new("^(?:In file included| +) from (.+):(\\d+)[,:]$", 0, 0, NULL);
    g_autoptr(GPtrArray) chain = g_ptr_array_new_with_free_func(place_free);
    Reader reader = {message, inclusion, chain, diagnostics, false};
    g_autofree char *valid = g_utf8_make_valid(log, -1);
    char *rest = valid;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;) {
        read_line(&reader, line);
    }
    return diagnostics;
}

const Place *diagnostic_place(const Diagnostic *diagnostic) {
    return diagnostic->places->pdata[0];
}

bool diagnostic_says(const Diagnostic *diagnostic, const char *words) {
    return strstr(diagnostic->message, words) != NULL;
}

const Diagnostic *first_error(const GPtrArray *diagnostics) {
    FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
        if (diagnostic->is_error) {
            return diagnostic;
        }
    }
    return NULL;
}
