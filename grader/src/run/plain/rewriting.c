#include "run/plain/plain.h"

#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"
#include "csource/standard.h"

static void replace(GPtrArray *edits, const Source *source, const Token *token, const char *text) {
    g_ptr_array_add(edits,
                    edit_new(EDIT_ADAPTATION, "", source->text, token->offset, token->end, text));
}

char *with_flat_includes(const char *text, const GPtrArray *copies) {
    g_autoptr(Source) source = source_parse(text);
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    FOR_EACH (const Token, token, source->tokens) {
        g_autofree char *name = included_file(token);
        if (name != NULL && find_copy(copies, name) != NULL && !includes_system_header(token)) {
            g_autofree char *line = g_strdup_printf("#include \"%s\"", name);
            replace(edits, source, token, line);
        }
    }
    return edits_apply(edits, "", text);
}

static const char *suffix_for(const Token *comparison) {
    static const char *const table[][2] = {{"==", "eq"},  {"!=", "neq"}, {"<", "lt"},
                                           {"<=", "leq"}, {">", "gt"},   {">=", "geq"}};
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (token_is(comparison, table[i][0])) {
            return table[i][1];
        }
    }
    return NULL;
}

static bool binds_looser(const Token *token, const Token *before) {
    const bool is_address = token_is(token, "&") && before->kind == TOKEN_PUNCTUATOR &&
                            !token_among(before, ") ] ++ --");
    return !is_code(token) ||
           (!is_address && token_among(token, "& ^ | && || ? = += -= *= /= %= &= ^= |= <<= >>="));
}

/* The operator, if the argument that starts at `first` is a single comparison; or NULL. */
static const Token *comparison_in(const Source *source, int first) {
    const Token *comparison = NULL;
    for (int i = first; source_token(source, i) != NULL; i = skip_group(source->tokens, i)) {
        const Token *token = source_token(source, i);
        if (token_among(token, ", )")) {
            return comparison;
        }
        if (binds_looser(token, source_token(source, i - 1)) ||
            (comparison != NULL && suffix_for(token) != NULL)) {
            return NULL;
        }
        comparison = suffix_for(token) != NULL ? token : comparison;
    }
    return NULL;
}

char *with_values_shown(const char *text) {
    g_autoptr(Source) source = source_parse(text);
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    FOR_EACH (const Token, token, source->tokens) {
        const bool is_call = token_among(token, "cr_assert cr_expect") &&
                             token_is(source_token(source, (int)token_index + 1), "(");
        const Token *comparison = is_call ? comparison_in(source, (int)token_index + 2) : NULL;
        if (comparison != NULL) {
            g_autofree char *macro = g_strconcat(token->text, "_", suffix_for(comparison), NULL);
            replace(edits, source, token, macro);
            replace(edits, source, comparison, ",");
        }
    }
    return edits_apply(edits, "", text);
}

Edit *set_aside_at(const Copy *copy, int line, const char *error) {
    const Source *source = copy->source;
    const Item *item = item_on_line(source, line);
    if (item == NULL) {
        return NULL;
    }
    const bool keeps_header =
        item->kind == ITEM_FUNCTION && !list_contains(item->mentions, "cri_unfit");
    g_autofree char *quoted = g_strescape(error, NULL);
    g_autofree char *body =
        g_strdup_printf("{ void cri_unfit(const char *); cri_unfit(\"%s\"); }", quoted);
    return edit_new(EDIT_REPAIR, copy->name, source->text,
                    source_token(source, keeps_header ? item->body : item->first)->offset,
                    source_token(source, item->last)->end, keeps_header ? body : "");
}

Edit *declaration_edit(const Copy *copy, const Item *item) {
    g_autofree char *declaration = declaration_of(
        copy->source, item, ((const Name *)item->names->pdata[item->names->len - 1])->text);
    g_autofree char *statement = g_strconcat(declaration, ";", NULL);
    return edit_new(EDIT_ADAPTATION, copy->name, copy->source->text,
                    source_token(copy->source, item->first)->offset,
                    source_token(copy->source, item->last)->end, statement);
}

char *without_definitions(const Copy *copy) {
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    FOR_EACH (const Item, item, copy->source->items) {
        const Name *last = item->names->len > 0 ? item->names->pdata[item->names->len - 1] : NULL;
        if (last != NULL && last->kind <= NAME_VARIABLE && (last->is_defined || item->is_static)) {
            g_ptr_array_add(edits, declaration_edit(copy, item));
        }
    }
    return edits_apply(edits, copy->name, copy->source->text);
}
