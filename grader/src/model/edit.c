#include "model/edit.h"

#include "base/list.h"

#include <string.h>

static int count_breaks(const char *text, size_t length) {
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        count += text[i] == '\n';
    }
    return count;
}

/* The line around the bytes from `offset` up to `end`, with `middle` in their place. */
static char *line_with(const char *text, int offset, int end, const char *middle) {
    const char *start = text + offset;
    while (start > text && start[-1] != '\n') {
        start--;
    }
    g_autofree char *whole = g_strdup_printf("%.*s%s%.*s", (int)(text + offset - start), start,
                                             middle, (int)strcspn(text + end, "\n"), text + end);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    return g_strstrip(g_strjoinv(" ", lines));
}

Edit *edit_new(EditKind kind, const char *file, const char *text, int offset, int end,
               const char *new_text) {
    Edit *edit = g_new(Edit, 1);
    *edit = (Edit){.kind = kind,
                   .file = g_strdup(file),
                   .line = 1 + count_breaks(text, offset),
                   .offset = offset,
                   .old_text = g_strndup(text + offset, end - offset),
                   .new_text = g_strdup(new_text)};
    edit->line_before = line_with(text, offset, end, edit->old_text);
    edit->line_after = line_with(text, offset, end, new_text);
    return edit;
}

Edit *edit_copy(const Edit *edit) {
    Edit *copy = g_memdup2(edit, sizeof *edit);
    copy->file = g_strdup(edit->file);
    copy->old_text = g_strdup(edit->old_text);
    copy->new_text = g_strdup(edit->new_text);
    copy->line_before = g_strdup(edit->line_before);
    copy->line_after = g_strdup(edit->line_after);
    return copy;
}

void edit_free(Edit *edit) {
    g_free(edit->line_before);
    g_free(edit->line_after);
    g_free(edit->file);
    g_free(edit->old_text);
    g_free(edit->new_text);
    g_free(edit);
}

static int compare_places(const void *first, const void *second) {
    const Edit *a = *(const Edit *const *)first;
    const Edit *b = *(const Edit *const *)second;
    return a->offset != b->offset ? a->offset - b->offset
                                  : (int)strlen(a->old_text) - (int)strlen(b->old_text);
}

char *edits_apply(const GPtrArray *edits, const char *file, const char *text) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)edits, NULL, NULL);
    g_ptr_array_sort(sorted, compare_places);
    GString *changed = g_string_new(NULL);
    int done = 0;
    FOR_EACH (const Edit, edit, sorted) {
        if (edit->offset < done || !g_str_equal(edit->file, file)) {
            continue;
        }
        g_string_append_len(changed, text + done, edit->offset - done);
        g_string_append(changed, edit->new_text);
        for (int lost = count_breaks(edit->old_text, strlen(edit->old_text)) -
                        count_breaks(edit->new_text, strlen(edit->new_text));
             lost > 0; lost--) {
            g_string_append_c(changed, '\n');
        }
        done = edit->offset + (int)strlen(edit->old_text);
    }
    g_string_append(changed, text + done);
    return g_string_free(changed, FALSE);
}

bool edits_are_alike(const Edit *a, const Edit *b) {
    return a->kind == b->kind && g_str_equal(a->old_text, b->old_text) &&
           g_str_equal(a->new_text, b->new_text);
}
