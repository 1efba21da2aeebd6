#include "csource/shape.h"

#include "base/list.h"
#include "csource/names.h"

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

static bool is_storage_word(const Token *token) {
    return token_among(token, "static extern register " INLINE_WORDS);
}

/* The last token of the declarator that starts at a name. */
static int declarator_end(const Source *source, const Item *item, const char *name) {
    int end = item_declares(item, name)->token + 1;
    while (end <= item->last && token_among(source_token(source, end), "( [ )")) {
        end = skip_group(source->tokens, end);
    }
    int last = item_declares(item, name)->token;
    while (last + 1 < end && last < item->last &&
           !token_among(source_token(source, last + 1), "; = {")) {
        last++;
    }
    return last;
}

char *declaration_of(const Source *source, const Item *item, const char *name) {
    int first = item->first;
    while (is_storage_word(source_token(source, first))) {
        first++;
    }
    g_autofree char *text = code_on_one_line(source, first, declarator_end(source, item, name));
    const bool is_variable = item_declares(item, name)->kind == NAME_VARIABLE;
    return g_strconcat(is_variable ? "extern " : "", text, NULL);
}

static bool is_parameter_name(const Source *source, int index) {
    const Token *before = source_token(source, index - 1);
    const bool is_type =
        token_among(before, "( , struct enum union") ||
        (token_is(before, "const") && token_among(source_token(source, index - 2), "( ,"));
    return is_identifier(source_token(source, index)) && !is_type &&
           token_among(source_token(source, index + 1), ", ) [");
}

char *type_of(const Source *source, const Item *item, const char *name) {
    const int name_token = item_declares(item, name)->token;
    const int last = declarator_end(source, item, name);
    GString *type = g_string_new(NULL);
    for (int index = item->first; index <= last; index++) {
        const Token *token = source_token(source, index);
        if (is_code(token) && index != name_token && !is_storage_word(token) &&
            !(index > name_token && is_parameter_name(source, index))) {
            g_string_append_printf(type, "%s ", token_is(token, "bool") ? "_Bool" : token->text);
        }
    }
    g_string_replace(type, "( ) ", "( void ) ", 0);
    return g_string_free(type, FALSE);
}

int parameter_count(const Source *source, const Item *item, const char *name) {
    const int open = item_declares(item, name)->token + 1;
    const int end = declarator_end(source, item, name);
    const bool is_empty = token_is(
        source_token(source, open + 1 + token_is(source_token(source, open + 1), "void")), ")");
    if (!token_is(source_token(source, open), "(") || is_empty) {
        return !is_empty;
    }
    int count = 0;
    for (int sign = open; count == 0 || token_is(source_token(source, sign), ","); count++) {
        sign = find_outside(source->tokens, sign + 1, MAX(end, sign + 1), ",");
    }
    return count;
}

GPtrArray *parameter_names(const Source *source, const Item *item) {
    GPtrArray *names = LIST_OF(g_free);
    g_auto(Code) code =
        code_between(source, item_declares(item, item_name(item))->token + 1, item->body);
    const int end = skip_group(code.tokens, 0);
    for (int start = 1; start < end; start = skip_to_separator(&code, start) + 1) {
        const int name = find_declarator(&code, start);
        if (name > start && name < end) {
            names_add(names, code_at(&code, name)->text);
        }
    }
    return names;
}

bool has_initial_value(const Source *source, const Item *item, const Name *name) {
    int index = name->token;
    while (index <= item->last && !token_among(source_token(source, index), "= , ;")) {
        index = skip_group(source->tokens, index);
    }
    return index <= item->last && token_is(source_token(source, index), "=");
}
