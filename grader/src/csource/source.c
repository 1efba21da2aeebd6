#include "csource/source.h"

#include "base/list.h"

void source_free(Source *source) {
    g_free(source->text);
    g_ptr_array_unref(source->tokens);
    g_ptr_array_unref(source->comments);
    g_ptr_array_unref(source->items);
    g_free(source);
}

const Token *source_token(const Source *source, int index) {
    return nth_token(source->tokens, index);
}

const Item *source_definition(const Source *source, const char *name) {
    FOR_EACH (const Item, item, source->items) {
        const Name *declared = item_declares(item, name);
        if (declared != NULL && declared->is_defined) {
            return item;
        }
    }
    return NULL;
}

int source_token_at(const Source *source, int line, int column) {
    int low = MIN(0, (int)source->tokens->len - 1);
    for (int high = (int)source->tokens->len - 1; low < high;) {
        const int middle = (low + high + 1) / 2;
        const Token *token = source_token(source, middle);
        if (token->line < line || (token->line == line && token->column <= column)) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

const Item *source_item_of(const Source *source, int token) {
    FOR_EACH (const Item, item, source->items) {
        if (item->first <= token && token <= item->last) {
            return item;
        }
    }
    return NULL;
}

bool is_conditional(const Source *source, const Token *token) {
    const Token *last = source_token(source, (int)source->tokens->len - 1);
    const bool is_guarded = g_str_has_prefix(source_token(source, 0)->text, "#ifndef") &&
                            g_str_has_prefix(last->text, "#endif");
    return token->depth > (is_guarded ? 1 : 0);
}

char *source_slice(const Source *source, int first, int last) {
    const int offset = source_token(source, first)->offset;
    return g_strndup(source->text + offset, source_token(source, last)->end - offset);
}

const char *item_name(const Item *item) {
    return item->names->len > 0 ? ((const Name *)item->names->pdata[0])->text : "";
}

const Name *item_declares(const Item *item, const char *name) {
    FOR_EACH (const Name, declared, item->names) {
        if (declared->kind != NAME_TAG && g_str_equal(declared->text, name)) {
            return declared;
        }
    }
    return NULL;
}

static bool directives_equal(const Token *a, const Token *b) {
    g_autoptr(GPtrArray) in_a = lex_directive(a);
    g_autoptr(GPtrArray) in_b = lex_directive(b);
    bool equal = in_a->len == in_b->len;
    for (guint i = 0; equal && i < in_a->len; i++) {
        equal = token_is(in_a->pdata[i], ((const Token *)in_b->pdata[i])->text);
    }
    return equal;
}

bool items_equal(const Source *a, const Item *in_a, const Source *b, const Item *in_b) {
    bool equal = in_a->last - in_a->first == in_b->last - in_b->first;
    for (int i = 0; equal && in_a->first + i <= in_a->last; i++) {
        const Token *left = source_token(a, in_a->first + i);
        const Token *right = source_token(b, in_b->first + i);
        const bool are_directives = left->kind == TOKEN_DIRECTIVE && right->kind == TOKEN_DIRECTIVE;
        equal = are_directives ? directives_equal(left, right) : token_is(left, right->text);
    }
    return equal;
}
