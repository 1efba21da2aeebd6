#include "judge/explain.h"

#include "base/text.h"

#include <signal.h>

enum { RAW_FRAMES = 8 };

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

static bool is_students(const json_t *frame, const char *library) {
    g_autofree char *object = g_path_get_basename(get_text(frame, "obj"));
    return g_str_equal(object, library) && *get_text(frame, "file") != '\0';
}

static json_t *student_frames(const json_t *stack, const char *library) {
    json_t *frames = json_array();
    FOR_EACH_JSON (frame, stack) {
        if (is_students(frame, library)) {
            json_array_append_new(
                frames, json_pack("{ss ss si}", "function", get_text(frame, "fn"), "file",
                                  get_text(frame, "file"), "line",
                                  (int)g_ascii_strtoll(get_text(frame, "line"), NULL, 10)));
        }
    }
    return frames;
}

/* Whether a function that the student's code called, directly or not, has such a name. */
static bool passes_through(const json_t *stack, const char *library, const char *pattern) {
    FOR_EACH_JSON (frame, stack) {
        if (is_students(frame, library)) {
            break;
        }
        if (matches(pattern, get_text(frame, "fn"))) {
            return true;
        }
    }
    return false;
}

/* libc keeps some blocks for itself, such as a stream's buffer, and hands others to its caller. */
static bool is_callers_block(const json_t *stack, const char *library) {
    FOR_EACH_JSON (frame, stack) {
        const char *object = get_text(frame, "obj");
        if (strstr(object, "/vgpreload_") == NULL) {
            return !matches("/(libc[.-]|ld-)[^/]*$", object) ||
                   passes_through(stack, library,
                                  "^_*(strn?dup|getdelim|getline|v?asprintf|reallocarray)$");
        }
    }
    return false;
}

/* " at file:line", or "" if the student's code is not on this stack. */
static char *place(const json_t *report, size_t stack, const char *library) {
    json_auto_t *frames =
        student_frames(json_array_get(json_object_get(report, "stacks"), stack), library);
    const json_t *frame = json_array_get(frames, 0);
    return frame == NULL ? g_strdup("")
                         : g_strdup_printf(" at %s:%d", get_text(frame, "file"),
                                           (int)get_number(frame, "line"));
}

static char *explain_access(const json_t *report, const char *verb, const char *library) {
    g_autofree char *details = join_texts(json_object_get(report, "details"), "\n");
    g_autofree char *where = place(report, 1, library);
    if (matches("inside a block of size [\\d,]+ free'd", details)) {
        return g_strdup_printf("this line %s a block that was already freed%s", verb, where);
    }
    if (matches("bytes (after|before) a block", details)) {
        return g_strdup_printf("this line %s %s of %s%s", verb,
                               strstr(details, "bytes after") ? "past the end" : "before the start",
                               *where != '\0' ? "the block allocated" : "an array", where);
    }
    if (matches("Address 0x[0-9a-fA-F]{1,3} ", details)) {
        return g_strdup_printf("this line %s through a NULL pointer", verb);
    }
    if (strstr(details, "'s stack") != NULL) {
        return g_strdup_printf("this line %s a local variable of a function that has returned",
                               verb);
    }
    return g_strdup_printf("this line %s memory that is not yours: check the index or the pointer",
                           verb);
}

static char *explain_free(const json_t *report, bool by_student, const char *library) {
    g_autofree char *details = join_texts(json_object_get(report, "details"), "\n");
    g_autofree char *where = place(report, 1, library);
    if (matches("block of size [\\d,]+ free'd", details)) {
        return g_strdup_printf("%s a block that was already freed%s",
                               by_student ? "this line frees" : "the function returns", where);
    }
    return g_strdup(
        by_student ? "this line frees an address that malloc did not return"
                   : "the returned array does not come from malloc, so its caller cannot free it");
}

static char *explain_stop(const json_t *report) {
    g_autofree char *details = join_texts(json_object_get(report, "details"), "\n");
    if (text_is(report, "what", "SIGXCPU")) {
        return g_strdup("it was still running around this line");
    }
    if (text_is(report, "what", "SIGFPE")) {
        return g_strdup("this line divides by zero");
    }
    return g_strdup(
        strstr(details, "Stack overflow") != NULL
            ? "the stack overflowed here: a recursion that never ends, or a huge local array"
            : "the program stopped at this line");
}

static char *explain(const json_t *report, bool by_student, const char *library) {
    const char *kind = get_text(report, "kind");
    if (g_str_has_prefix(kind, "Leak_")) {
        g_autofree char *where = place(report, 0, library);
        return g_strdup_printf("the block allocated%s is never freed", where);
    }
    if (g_str_equal(kind, "InvalidRead") || g_str_equal(kind, "InvalidWrite")) {
        return explain_access(report, g_str_equal(kind, "InvalidRead") ? "reads" : "writes",
                              library);
    }
    if (g_str_equal(kind, "ClientCheck") &&
        passes_through(json_array_get(json_object_get(report, "stacks"), 0), library, "^__asan_")) {
        return g_strdup(
            "this line goes outside a local array, or misses a local variable, through a pointer");
    }
    if (g_str_equal(kind, "InvalidFree")) {
        return explain_free(report, by_student, library);
    }
    if (g_str_equal(kind, "Signal")) {
        return explain_stop(report);
    }
    return matches("(?i)uninitialised", get_text(report, "what"))
               ? g_strdup("this line depends on a variable or cell that was never given a value")
               : g_strdup_printf("Valgrind reports: %s", get_text(report, "what"));
}

/* Leaves out the grader's own frames, and record numbers that depend on them. */
static char *raw_report(const json_t *report) {
    const char *what = get_text(report, "what");
    const char *record = strstr(what, " in loss record");
    GString *raw = g_string_new_len(what, record != NULL ? record - what : -1);
    FOR_EACH_JSON (stack, json_object_get(report, "stacks")) {
        FOR_EACH_JSON (frame, stack) {
            if (frame_index == RAW_FRAMES || matches("/libffi|/host$", get_text(frame, "obj"))) {
                break;
            }
            const char *function = get_text(frame, "fn");
            g_string_append_printf(raw, "\n   %s %s", frame_index == 0 ? "at" : "by",
                                   *function ? function : "???");
            if (*get_text(frame, "file") != '\0') {
                g_string_append_printf(raw, " (%s:%s)", get_text(frame, "file"),
                                       get_text(frame, "line"));
            }
        }
        const json_t *detail = json_array_get(json_object_get(report, "details"), stack_index);
        if (detail != NULL) {
            g_string_append_printf(raw, "\n %s", json_string_value(detail));
        }
    }
    return g_string_free(raw, FALSE);
}

json_t *explain_report(const json_t *report, const char *library) {
    const json_t *stack = json_array_get(json_object_get(report, "stacks"), 0);
    json_auto_t *frames = student_frames(stack, library);
    const json_t *frame = json_array_get(frames, 0);
    const bool is_leak = g_str_has_prefix(get_text(report, "kind"), "Leak_");
    const bool is_signal = text_is(report, "kind", "Signal");
    if (((is_leak || is_signal) && frame == NULL) ||
        (is_leak && !is_callers_block(stack, library))) {
        return NULL;
    }
    g_autofree char *message = explain(report, frame != NULL, library);
    g_autofree char *raw = raw_report(report);
    json_t *finding = finding_new(is_leak     ? "leak"
                                  : is_signal ? "crash"
                                              : "memory",
                                  frame != NULL ? get_text(frame, "file") : NULL,
                                  (int)get_number(frame, "line"), message);
    set_text(finding, "raw", raw);
    json_object_set(finding, "frames", frames);
    if (strstr(raw, "ninitialised") != NULL &&
        passes_through(stack, library, "printf|puts|^fixture_write$")) {
        set_flag(finding, "only_printed", true);
    }
    return finding;
}

json_t *explain_bounds(Bounds bounds) {
    g_autofree char *path = g_strndup(bounds.file, sizeof bounds.file);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *message = g_strdup_printf("this line uses the index %" G_GINT64_FORMAT
                                               ", which is outside an array of type %.*s",
                                               bounds.index, (int)sizeof bounds.type, bounds.type);
    return finding_new("memory", file, (int)CLAMP(bounds.line, 0, G_MAXINT), message);
}

const char *explain_signal(int number) {
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        return "crashed with a segmentation fault: it used memory that is not its own, or recursed "
               "without end";
    case SIGFPE:
        return "crashed on a division by zero";
    case SIGABRT:
        return "was aborted: an assert failed, or memory was misused";
    case SIGSYS:
        return "was stopped: it tried to start or disturb a process, or to use the network";
    case SIGXFSZ:
        return "was stopped: it wrote a file that is too large";
    default:
        return "crashed";
    }
}
