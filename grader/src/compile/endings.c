#include "compile/endings.h"

#include "compile/compile.h"

/* NULL unless the type is a pointer or is spelled in keywords: a local may hide a typedef. */
static char *return_type_of(const Source *source, const Item *function) {
    if (function->returns_pointer) {
        return g_strdup("void *");
    }
    g_autoptr(GString) type = g_string_new(NULL);
    const Name *name = function->names->pdata[0];
    for (int index = function->first; index < name->token; index++) {
        const Token *token = source_token(source, index);
        if (token_among(token, "bool _Bool char short int long signed unsigned float double")) {
            g_string_append_printf(type, "%s ", token->text);
        } else if (!token_among(token, "static extern inline const")) {
            return NULL;
        }
    }
    return type->len > 0 ? g_strdup(type->str) : NULL;
}

static void close_ending(Copy *copy, const Place *place) {
    const int brace = source_token_at(copy->source, place->line, place->column);
    const Item *item = source_item_of(copy->source, brace);
    if (item == NULL || item->kind != ITEM_FUNCTION || item->last != brace) {
        return;
    }
    g_autofree char *type = return_type_of(copy->source, item);
    if (type != NULL) {
        g_autofree char *ending = g_strdup_printf("; %s__unset; return __unset; ", type);
        copy_prepend(copy, brace, ending);
    }
}

bool close_open_endings(Workshop *shop, GError **error) {
    bool has_changed = false;
    FOR_EACH (const Unit, unit, shop->units) {
        FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
            const Place *place = diagnostic_place(diagnostic);
            if (unit->symbols != NULL && g_str_equal(place->file, unit->copy->name) &&
                diagnostic_says(diagnostic, "control reaches end of non-void function")) {
                close_ending(unit->copy, place);
            }
        }
        has_changed |= copy_commit(unit->copy);
    }
    return !has_changed || compile_stale(shop, NULL, error);
}
