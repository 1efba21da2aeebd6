#include "compile/compiler.h"

#include "base/files.h"
#include "base/list.h"

enum { LONGEST_EXPANSION = 2 << 20 };

/* No line moves. The caller frees the text. */
static char *without_foreign_includes(const Draft *draft, const Source *source) {
    char *text = g_strdup(source->text);
    FOR_EACH (const Token, token, source->tokens) {
        g_autofree char *name = included_name(token);
        const bool is_foreign = name != NULL && find_copy(draft->copies, name) == NULL;
        for (int i = token->offset; is_foreign && i < token->end; i++) {
            text[i] = text[i] == '\n' ? '\n' : ' ';
        }
    }
    return text;
}

static bool write_own_files(const Compiler *compiler, const Draft *draft, GError **error) {
    bool written = true;
    FOR_EACH (const Copy, copy, draft->copies) {
        g_autofree char *name = join_path("own", copy->name);
        g_autofree char *text = without_foreign_includes(draft, copy->source);
        written = written && write_in_box(compiler, name, text, error);
    }
    return written;
}

static bool is_built(const Unit *unit) {
    return unit->probe_of == NULL && unit->object->is_compiled;
}

static Copy *take_expansion(const Compiler *compiler, const Unit *unit) {
    g_autofree char *path = g_strconcat(compiler->box, "/", unit->stem, ".i", NULL);
    g_autofree char *text = NULL;
    gsize size = 0;
    const bool is_whole = g_file_get_contents(path, &text, &size, NULL) && size < LONGEST_EXPANSION;
    return copy_new(unit->copy->name, is_whole ? text : "");
}

GPtrArray *expand_units(const Compiler *compiler, const Draft *draft, GError **error) {
    /* An #error may rest on a header that is left out, and the text is whole in spite of it. */
    g_autoptr(GString) script = g_string_new("cd own\n");
    FOR_EACH (const Unit, unit, draft->units) {
        g_autofree char *file = g_shell_quote(unit->copy->name);
        if (is_built(unit)) {
            append_gcc(script, GCC_EXPAND);
            append_flags(script, draft->exam);
            g_string_append_printf(script, " -I. ./%s 2>/dev/null | head -c %d >../%s.i\n", file,
                                   LONGEST_EXPANSION, unit->stem);
        }
    }
    if (!write_own_files(compiler, draft, error) || !run_logged(compiler, script->str, error)) {
        return NULL;
    }
    GPtrArray *expanded = LIST_OF(copy_free);
    FOR_EACH (const Unit, unit, draft->units) {
        if (is_built(unit)) {
            g_ptr_array_add(expanded, take_expansion(compiler, unit));
        }
    }
    return expanded;
}

Location *place_before_expansion(const char *file, const Source *source, const Token *token) {
    for (int index = source_token_at(source, token->line, token->column); index >= 0; index--) {
        const Token *marker = source_token(source, index);
        g_auto(GStrv) parts =
            marker->kind == TOKEN_DIRECTIVE
                ? g_regex_split_simple("^# (\\d{1,9}) \"(.*)\"", marker->text, 0, 0)
                : NULL;
        if (parts != NULL && g_strv_length(parts) > 2) {
            g_autofree char *path = g_strcompress(parts[2]);
            g_autofree char *name = g_path_get_basename(path);
            const int below = token->line - marker->line - 1;
            return place_new(name, (int)g_ascii_strtoll(parts[1], NULL, 10) + below, 0);
        }
    }
    return place_new(file, 0, 0);
}
