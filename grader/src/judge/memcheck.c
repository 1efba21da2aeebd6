#include "judge/memcheck.h"

#include "base/list.h"

#define LAST_OF(list) ((list)->len > 0 ? (list)->pdata[(list)->len - 1] : NULL)

typedef struct {
    const char *pattern;
    int value;
} ReportPattern;

/* Valgrind 3.19's kinds. Marks would depend on the version if any later one counted.
 * FishyValue is no fault: it is a huge size, which malloc refuses as it should. */
static const ReportPattern KINDS[] = {
    {"^InvalidRead$", MEMCHECK_BAD_READ},
    {"^InvalidWrite$", MEMCHECK_BAD_WRITE},
    {"^InvalidFree$", MEMCHECK_BAD_FREE},
    {"^Uninit(Condition|Value)$", MEMCHECK_UNSET_VALUE},
    {"^(InvalidJump|SyscallParam|ClientCheck|CoreMemError|Overlap)$", MEMCHECK_OTHER_ERROR},
    {"^Leak_", MEMCHECK_LEAK},
    {NULL, MEMCHECK_IGNORED}};

static const ReportPattern ADDRESSES[] = {
    {"inside a block of size [\\d,]+ free'd", ADDRESS_FREED},
    {"bytes after a block", ADDRESS_AFTER_BLOCK},
    {"bytes before a block", ADDRESS_BEFORE_BLOCK},
    {"Address 0x[0-9a-fA-F]{1,3} ", ADDRESS_NULL},
    {"'s stack", ADDRESS_ON_STACK},
    {"in the (BSS|Data) segment|in a r[w-]- mapped file", ADDRESS_AMONG_GLOBALS},
    {"not within mapped region", ADDRESS_UNMAPPED},
    {NULL, ADDRESS_UNKNOWN}};

static int classify(const ReportPattern *rule, const char *text) {
    while (rule->pattern != NULL && !g_regex_match_simple(rule->pattern, text, 0, 0)) {
        rule++;
    }
    return rule->value;
}

static void report_free(MemcheckReport *report) {
    g_ptr_array_unref(report->details);
    g_ptr_array_unref(report->stacks);
    g_string_chunk_free(report->strings);
    g_free(report);
}

static void open_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                         const char **attributes G_GNUC_UNUSED, const char **values G_GNUC_UNUSED,
                         void *data, GError **error G_GNUC_UNUSED) {
    const MemcheckReport *report = data;
    if (g_str_equal(name, "stack")) {
        g_ptr_array_add(report->stacks, LIST_OF(g_free));
    } else if (g_str_equal(name, "frame") && report->stacks->len > 0) {
        LIST_ADD(LAST_OF(report->stacks), MemcheckFrame, "", "", "", 0);
    }
}

static void read_frame(MemcheckFrame *frame, const char *name, const char *text) {
    if (g_str_equal(name, "obj")) {
        frame->object = text;
    } else if (g_str_equal(name, "fn")) {
        frame->function = text;
    } else if (g_str_equal(name, "file")) {
        frame->file = text;
    } else if (g_str_equal(name, "line")) {
        frame->line = (int)g_ascii_strtoll(text, NULL, 10);
    }
}

static void read_content(GMarkupParseContext *context, const char *content, gsize size, void *data,
                         GError **error G_GNUC_UNUSED) {
    MemcheckReport *report = data;
    const GSList *path = g_markup_parse_context_get_element_stack(context);
    const char *name = path->data;
    const char *parent = path->next != NULL ? path->next->data : "";
    char *text = g_string_chunk_insert_len(report->strings, content, size);
    const GPtrArray *stack = LAST_OF(report->stacks);
    if (g_str_equal(parent, "frame") && stack != NULL && stack->len > 0) {
        read_frame(LAST_OF(stack), name, text);
    } else if (g_str_equal(name, "kind")) {
        report->kind = classify(KINDS, text);
        report->is_lost = g_str_equal(text, "Leak_DefinitelyLost");
    } else if (g_str_equal(name, "leakedblocks")) {
        report->blocks = (int)g_ascii_strtoll(text, NULL, 10);
    } else if (g_str_equal(name, "signame")) {
        report->kind = MEMCHECK_SIGNAL;
        report->what = text;
    } else if (g_str_equal(name, "what") ||
               (g_str_equal(name, "text") && g_str_equal(parent, "xwhat"))) {
        report->what = text;
    } else if (g_str_equal(name, "auxwhat") || g_str_equal(name, "event")) {
        g_ptr_array_add(report->details, text);
    }
}

/* Later versions look for overlaps in more functions than these. */
static bool counts(const MemcheckReport *report) {
    static const char later[] = "overlap in (?!st[rp]n?(cpy|cat)|memp?cpy|wcscpy)";
    return report->kind != MEMCHECK_IGNORED && !g_regex_match_simple(later, report->what, 0, 0);
}

static void complete(MemcheckReport *report) {
    g_autofree char *details = names_joined(report->details, "\n");
    report->address = classify(ADDRESSES, details);
    if (report->kind == MEMCHECK_OTHER_ERROR && strstr(report->what, "ninitialised") != NULL) {
        report->kind = MEMCHECK_UNSET_VALUE;
    }
    while (report->stacks->len < 2) {
        g_ptr_array_add(report->stacks, g_ptr_array_new());
    }
}

static void parse_report(const char *start, size_t size, GPtrArray *reports) {
    static const GMarkupParser parser = {.start_element = open_element, .text = read_content};
    MemcheckReport *report =
        LIST_ADD(reports, MemcheckReport, .what = "", .details = g_ptr_array_new(),
                 .stacks = LIST_OF(g_ptr_array_unref), .strings = g_string_chunk_new(size));
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, report, NULL);
    g_autofree char *valid = g_utf8_make_valid(start, size);
    if (g_markup_parse_context_parse(context, valid, -1, NULL) && counts(report)) {
        complete(report);
    } else {
        g_ptr_array_remove_index(reports, reports->len - 1);
    }
}

/* The stream is not one document, since every fork writes to it. */
GPtrArray *memcheck_parse(const char *xml, size_t *used) {
    GPtrArray *reports = LIST_OF(report_free);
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
