#include "run/plain/plain.h"

#include "base/list.h"
#include "csource/shape.h"

typedef struct {
    const Source *source;
    const Item *item;
} Declared;

/* The student's headers that a suite can reach. */
static GPtrArray *headers_in_sight(const GPtrArray *model, const Draft *draft) {
    GPtrArray *headers = g_ptr_array_new();
    FOR_EACH (const Copy, original, model) {
        const Copy *own = is_header(original) ? find_copy(draft->copies, original->name) : NULL;
        if (own != NULL) {
            g_ptr_array_extend_and_steal(headers, copies_seen_by(draft, own));
        }
    }
    return headers;
}

static bool is_definition(const Name *name) {
    return name->kind != NAME_TAG || name->is_defined;
}

static Declared find_namesake(const GPtrArray *copies, const Name *wanted) {
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            FOR_EACH (const Name, name, item->names) {
                if (g_str_equal(name->text, wanted->text) && is_definition(name) &&
                    (name->kind == NAME_TAG) == (wanted->kind == NAME_TAG)) {
                    return (Declared){copy->source, item};
                }
            }
        }
    }
    return (Declared){0};
}

/* A type or a constant that the student keeps in a .c file is still the one that the code uses. */
static Declared find_hidden(const Draft *draft, const Name *name) {
    const bool is_code = name->kind == NAME_FUNCTION || name->kind == NAME_VARIABLE;
    return is_code ? (Declared){0} : find_namesake(draft->copies, name);
}

static bool has_word(Declared found, const char *word) {
    for (int i = found.item->first; i <= found.item->last; i++) {
        if (token_is(source_token(found.source, i), word)) {
            return true;
        }
    }
    return false;
}

/* A struct keeps its layout when members take new names; not when two change places. */
static bool differ_only_in_member_names(Declared a, Declared b) {
    const int count = a.item->last - a.item->first;
    for (int i = 0; i <= count && count == b.item->last - b.item->first; i++) {
        const Token *first = source_token(a.source, a.item->first + i);
        const Token *second = source_token(b.source, b.item->first + i);
        const bool is_renamed =
            is_identifier(first) && is_identifier(second) &&
            token_is(source_token(a.source,
                                  find_opening(a.source->tokens, a.item->first + i, a.item->first)),
                     "{") &&
            token_among(source_token(a.source, a.item->first + i + 1), "; , [") &&
            !has_word(a, second->text) && !has_word(b, first->text);
        if (!is_renamed && !token_is(first, second->text)) {
            return false;
        }
    }
    return count == b.item->last - b.item->first && a.item->kind == ITEM_DECLARATION &&
           !has_word(a, "enum") && !has_word(a, "=");
}

static bool are_alike(Declared model, Declared own, const Name *name) {
    if (name->kind != NAME_FUNCTION || model.item->kind != ITEM_DECLARATION ||
        own.item->kind != ITEM_DECLARATION) {
        return items_equal(model.source, model.item, own.source, own.item) ||
               differ_only_in_member_names(model, own);
    }
    g_autofree char *required = type_of(model.source, model.item, name->text);
    g_autofree char *found = type_of(own.source, own.item, name->text);
    return g_str_equal(required, found);
}

/* Whether its items can be taken one by one, with no preprocessor. */
static bool is_straightforward(const Source *source) {
    FOR_EACH (const Item, item, source->items) {
        const Token *first = source_token(source, item->first);
        if (item->kind == ITEM_JUNK || item->damage != DAMAGE_NONE ||
            (item->names->len > 0 && is_conditional(source, first)) ||
            (first->kind == TOKEN_DIRECTIVE && directive_matches(first, "^(undef|pragma pack)"))) {
            return false;
        }
    }
    return true;
}

static bool have_same_tokens(const Source *a, const Source *b) {
    bool are_same = a->items->len == b->items->len;
    for (guint i = 0; are_same && i < a->items->len; i++) {
        are_same = items_equal(a, a->items->pdata[i], b, b->items->pdata[i]);
    }
    return are_same;
}

static bool header_agrees(const Copy *header, const GPtrArray *in_sight, const Draft *draft) {
    const Copy *own = find_copy(draft->copies, header->name);
    if (own == NULL || have_same_tokens(header->source, own->source)) {
        return true;
    }
    bool agrees = is_straightforward(header->source);
    FOR_EACH (const Copy, copy, in_sight) {
        agrees = agrees && is_straightforward(copy->source);
    }
    FOR_EACH (const Item, item, header->source->items) {
        FOR_EACH (const Name, name, item->names) {
            Declared found = find_namesake(in_sight, name);
            found = found.item != NULL ? found : find_hidden(draft, name);
            agrees = agrees && (found.item == NULL || !is_definition(name) ||
                                are_alike((Declared){header->source, item}, found, name));
        }
    }
    return agrees;
}

bool headers_agree(const GPtrArray *model, const Draft *draft) {
    g_autoptr(GPtrArray) in_sight = headers_in_sight(model, draft);
    FOR_EACH (const Copy, header, model) {
        if (is_header(header) && !header_agrees(header, in_sight, draft)) {
            return false;
        }
    }
    return true;
}

static void append_item(GString *text, Declared found, GPtrArray *appended) {
    if (found.item != NULL && !g_ptr_array_find(appended, found.item, NULL)) {
        g_autofree char *words = source_slice(found.source, found.item->first, found.item->last);
        g_string_append_printf(text, "\n%s", words);
        g_ptr_array_add(appended, (Item *)found.item);
    }
}

static void append_if_lacking(GString *text, Declared original, const GPtrArray *in_sight,
                              const Draft *draft, GPtrArray *appended) {
    bool is_lacking = original.item->names->len > 0;
    FOR_EACH (const Name, name, original.item->names) {
        const bool is_seen = find_namesake(in_sight, name).item != NULL;
        const Declared hidden =
            is_seen || !is_definition(name) ? (Declared){0} : find_hidden(draft, name);
        append_item(text, hidden, appended);
        is_lacking &= !is_definition(name) || (!is_seen && hidden.item == NULL);
    }
    append_item(text, is_lacking ? original : (Declared){0}, appended);
}

static void append_includes(GString *text, const Source *source, bool of_system) {
    FOR_EACH (const Token, token, source->tokens) {
        g_autofree char *name = included_name(token);
        if (name != NULL && !is_conditional(source, token) &&
            (strchr(token->text, '<') != NULL) == of_system) {
            g_string_append_printf(text, "\n%s", token->text);
        }
    }
}

char *completed_header(const Copy *header, const GPtrArray *model, const Draft *draft) {
    g_autoptr(GPtrArray) in_sight = headers_in_sight(model, draft);
    g_autoptr(GPtrArray) appended = g_ptr_array_new();
    g_autoptr(GString) own = copy_render(find_copy(draft->copies, header->name));
    GString *text = g_string_new("#pragma once");
    append_includes(text, header->source, true);
    g_string_append_printf(text, "\n#line 1\n%s\n", own->str);
    append_includes(text, header->source, false);
    FOR_EACH (const Item, item, header->source->items) {
        if (!is_conditional(header->source, source_token(header->source, item->first))) {
            append_if_lacking(text, (Declared){header->source, item}, in_sight, draft, appended);
        }
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

char *interface_of(const Copy *file, const Draft *draft) {
    const Copy *own = draft != NULL ? find_copy(draft->copies, file->name) : NULL;
    g_autofree char *of_model = without_definitions(file);
    if (own == NULL) {
        return g_steal_pointer(&of_model);
    }
    g_autoptr(Source) original = source_parse(of_model);
    g_autoptr(GPtrArray) in_sight = copies_seen_by(draft, own);
    g_autoptr(GPtrArray) appended = g_ptr_array_new();
    GString *text = g_string_new(NULL);
    g_autofree char *of_student = without_definitions(own);
    append_includes(text, original, true);
    g_string_append_printf(text, "\n#line 1\n%s\n", of_student);
    FOR_EACH (const Item, item, original->items) {
        append_if_lacking(text, (Declared){original, item}, in_sight, draft, appended);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
