#include "compile/copy.h"

#include "base/list.h"

typedef struct {
    int offset, end;
    char *text;
} Edit;

static void edit_clear(void *data) {
    g_free(((Edit *)data)->text);
}

static void insertion_free(void *data) {
    g_free(((Insertion *)data)->text);
    g_free(data);
}

Copy *copy_new(const char *name, const char *text) {
    Copy *copy = g_new0(Copy, 1);
    copy->name = g_strdup(name);
    copy->source = source_parse(text);
    copy->insertions = g_ptr_array_new_with_free_func(insertion_free);
    copy->edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_array_set_clear_func(copy->edits, edit_clear);
    return copy;
}

void copy_free(Copy *copy) {
    g_free(copy->name);
    source_free(copy->source);
    g_ptr_array_unref(copy->insertions);
    g_array_unref(copy->edits);
    g_free(copy);
}

static void queue(Copy *copy, int offset, int end, const char *text) {
    const Edit edit = {offset, end, g_strdup(text)};
    g_array_append_val(copy->edits, edit);
}

void copy_replace(Copy *copy, const Token *token, const char *text) {
    queue(copy, token->offset, token->end, text);
}

void copy_prepend(Copy *copy, int token, const char *text) {
    const int offset = source_token(copy->source, token)->offset;
    queue(copy, offset, offset, text);
}

void copy_append(Copy *copy, int token, const char *text) {
    const int end = source_token(copy->source, token)->end;
    queue(copy, end, end, text);
}

void copy_replace_code(Copy *copy, int first, int last, const char *text) {
    for (int index = first; index <= last; index++) {
        if (is_code(source_token(copy->source, index))) {
            copy_replace(copy, source_token(copy->source, index), index == first ? text : "");
        }
    }
}

void copy_rename(Copy *copy, int first, int last, const char *name, const char *new_name) {
    for (int index = first; index <= last; index++) {
        const Token *token = source_token(copy->source, index);
        if (token_is(token, name) && !token_among(source_token(copy->source, index - 1), ". ->")) {
            copy_replace(copy, token, new_name);
        }
    }
}

static int compare_edits(const void *a, const void *b) {
    const Edit *left = a;
    const Edit *right = b;
    return left->offset != right->offset ? left->offset - right->offset : left->end - right->end;
}

static void append_edit(GString *text, const char *old, const Edit *edit) {
    g_string_append(text, edit->text);
    for (int offset = edit->offset; offset < edit->end; offset++) {
        if (old[offset] == '\n') {
            g_string_append_c(text, '\n');
        }
    }
}

bool copy_commit(Copy *copy) {
    if (copy->edits->len == 0) {
        return false;
    }
    g_array_sort(copy->edits, compare_edits);
    const char *old = copy->source->text;
    g_autoptr(GString) text = g_string_new(NULL);
    int done = 0;
    for (guint i = 0; i < copy->edits->len; i++) {
        const Edit *edit = &g_array_index(copy->edits, Edit, i);
        if (edit->offset >= done) {
            g_string_append_len(text, old + done, edit->offset - done);
            append_edit(text, old, edit);
            done = edit->end;
        }
    }
    g_string_append(text, old + done);
    g_array_set_size(copy->edits, 0);
    source_free(copy->source);
    copy->source = source_parse(text->str);
    return true;
}

void copy_insert(Copy *copy, int line, const char *text) {
    Insertion *insertion = g_new(Insertion, 1);
    *insertion = (Insertion){line, g_strdup(text)};
    g_ptr_array_add(copy->insertions, insertion);
}

static void append_insertions(GString *text, const Copy *copy, int line) {
    FOR_EACH (const Insertion, insertion, copy->insertions) {
        if (insertion->line == line) {
            g_string_append_printf(text, "#line 1 \"reference\"\n%s\n#line %d \"%s\"\n",
                                   insertion->text, line, copy->name);
        }
    }
}

GString *copy_render(const Copy *copy) {
    GString *text = g_string_new(copy->is_guarded ? "#pragma once\n#line 1\n" : "");
    const char *cursor = copy->source->text;
    for (int line = 1; line == 1 || *cursor != '\0'; line++) {
        const char *end = strchrnul(cursor, '\n');
        append_insertions(text, copy, line);
        g_string_append_c(g_string_append_len(text, cursor, end - cursor), '\n');
        cursor = *end == '\n' ? end + 1 : end;
    }
    return text;
}

char *code_on_one_line(const Source *source, int first, int last) {
    GString *text = g_string_new(NULL);
    for (int index = first; index <= last; index++) {
        const Token *token = source_token(source, index);
        if (is_code(token)) {
            const bool is_apart =
                text->len > 0 && source_token(source, index - 1)->end < token->offset;
            g_string_append_printf(text, "%s%s", is_apart ? " " : "", token->text);
        }
    }
    g_string_replace(text, "\\\n", "", 0);
    return g_string_free(text, FALSE);
}
