/* Decides what a compile error is to be blamed on. */
#include "compile/includes.h"
#include "compile/repair.h"

static Culprit blame_token(Copy *copy, int index, const Diagnostic *error) {
    const Item *item = source_item_of(copy->source, index);
    return (Culprit){item != NULL ? copy : NULL, item, source_token(copy->source, index), error};
}

static Culprit find_open_comment(Copy *copy, const Diagnostic *error) {
    FOR_EACH (const Token, comment, copy->source->comments) {
        if (comment->unclosed) {
            const int before = source_token_at(copy->source, comment->line, comment->column);
            const Item *item = source_item_of(copy->source, before);
            return (Culprit){copy, item != NULL && before < item->last ? item : NULL, comment,
                             error};
        }
    }
    return (Culprit){0};
}

/* The compiler notices a missing brace or semicolon late, in an item that is innocent. So damage
 * that comes before its first error is blamed instead. */
static Culprit find_damage(Copy *copy, const Place *place, const Diagnostic *error) {
    const bool is_same_file = place != NULL && g_str_equal(place->file, copy->name);
    const int limit =
        is_same_file ? source_token_at(copy->source, place->line, place->column) : G_MAXINT;
    FOR_EACH (const Item, item, copy->source->items) {
        if (item->first <= limit && (item->damage != DAMAGE_NONE || item->kind == ITEM_JUNK)) {
            return blame_token(copy, MIN(limit, item->last), error);
        }
    }
    return (Culprit){0};
}

/* The assembler gives no place for assembly outside a function, nor for what it cannot resolve. */
static Culprit find_assembly(Copy *copy, const Diagnostic *error) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        if (token_among(source_token(copy->source, index), "asm __asm __asm__")) {
            return blame_token(copy, index, error);
        }
    }
    return (Culprit){0};
}

/* An #include whose name comes from a macro could not be vetted, and may never end. */
static Culprit find_computed_include(Copy *copy, const Diagnostic *error) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        g_autofree char *name = included_name(source_token(copy->source, index));
        if (g_strcmp0(name, "") == 0) {
            return blame_token(copy, index, error);
        }
    }
    return (Culprit){0};
}

static Culprit search(const GPtrArray *copies, Culprit (*find)(Copy *, const Diagnostic *),
                      const Diagnostic *error) {
    Culprit culprit = {0};
    FOR_EACH (Copy, copy, copies) {
        culprit = culprit.copy == NULL ? find(copy, error) : culprit;
    }
    return culprit;
}

static Culprit find_hidden_cause(const GPtrArray *seen, const Diagnostic *error) {
    const Culprit culprit = search(seen, find_computed_include, error);
    return culprit.copy != NULL ? culprit : search(seen, find_assembly, error);
}

Culprit find_culprit(const Workshop *shop, const Unit *unit) {
    const Diagnostic *error = first_error(unit->diagnostics);
    const Place *place = error != NULL ? student_place(shop, error) : NULL;
    Copy *named = place != NULL ? find_copy(shop->copies, place->file) : NULL;
    g_autoptr(GPtrArray) seen = copies_seen_by(shop, unit->copy);
    if (unit->probe_of != NULL) {
        g_ptr_array_remove_index(seen, 0);
    }
    Culprit culprit = search(seen, find_open_comment, error);
    for (guint i = seen->len; culprit.copy == NULL && i-- > 0;) {
        const bool is_read_later =
            named != NULL && named != unit->copy && seen->pdata[i] == unit->copy;
        culprit = is_read_later ? culprit : find_damage(seen->pdata[i], place, error);
    }
    if (culprit.copy == NULL && named != NULL) {
        culprit =
            blame_token(named, source_token_at(named->source, place->line, place->column), error);
    } else if (culprit.copy == NULL) {
        culprit = find_hidden_cause(seen, error);
    }
    culprit.error = error;
    return culprit;
}
