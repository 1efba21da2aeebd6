#include "model/finding.h"

#include "base/list.h"

static void frame_free(Frame *frame) {
    g_free(frame->function);
    g_free(frame->file);
    g_free(frame);
}

Finding *finding_new(FindingKind kind, const char *file, int line, Message *what) {
    Finding *finding = g_rc_box_new(Finding);
    *finding = (Finding){kind, g_strdup(file), line, what, NULL, LIST_OF(frame_free)};
    return finding;
}

Finding *finding_ref(const Finding *finding) {
    return g_rc_box_acquire((Finding *)finding);
}

static void finding_clear(void *data) {
    Finding *finding = data;
    g_free(finding->file);
    message_unref(finding->what);
    g_free(finding->raw);
    g_ptr_array_unref(finding->frames);
}

void finding_unref(Finding *finding) {
    g_rc_box_release_full(finding, finding_clear);
}

void finding_add_frame(Finding *finding, const char *function, const char *file, int line) {
    Frame *frame = g_new(Frame, 1);
    *frame = (Frame){g_strdup(function), g_strdup(file), line};
    g_ptr_array_add(finding->frames, frame);
}

bool findings_equal(const Finding *a, const Finding *b) {
    return a->kind == b->kind && a->line == b->line && g_strcmp0(a->file, b->file) == 0 &&
           messages_equal(a->what, b->what);
}

GPtrArray *findings_new(void) {
    return LIST_OF(finding_unref);
}

bool findings_have(const GPtrArray *list, const Finding *finding) {
    FOR_EACH (const Finding, known, list) {
        if (findings_equal(known, finding)) {
            return true;
        }
    }
    return false;
}

void findings_take(GPtrArray *list, Finding *finding) {
    if (findings_have(list, finding)) {
        finding_unref(finding);
    } else {
        g_ptr_array_add(list, finding);
    }
}

void findings_extend(GPtrArray *list, const GPtrArray *more) {
    FOR_EACH (const Finding, finding, more) {
        findings_take(list, finding_ref(finding));
    }
}

bool is_telling_warning(const Finding *finding) {
    return (finding->kind == FINDING_WARNING || finding->kind == FINDING_NOTE) &&
           finding->what->id == MSG_COMPILER_SAYS;
}
