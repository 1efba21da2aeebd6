/* Reads what an item declares and what it mentions. */
#include "csource/names.h"

#include "base/list.h"

static void add_name(Item *item, const char *text, NameKind kind, int token, bool is_defined) {
    Name *name = g_new(Name, 1);
    *name = (Name){g_strdup(text), kind, token, is_defined};
    g_ptr_array_add(item->names, name);
}

static void declare(Item *item, const Code *code, int position, NameKind kind, bool is_defined) {
    add_name(item, code_at(code, position)->text, kind, code->indexes[position], is_defined);
}

int skip_to_separator(const Code *code, int position) {
    while (position < code->count && !token_among(code_at(code, position), ", ; }")) {
        position = skip_group(code->tokens, position);
    }
    return position;
}

/* Returns the position where the list ends. */
static int read_enumerators(Item *item, const Code *code, int brace) {
    int position = brace;
    do {
        if (is_identifier(code_at(code, ++position))) {
            declare(item, code, position, NAME_ENUMERATOR, true);
        }
        position = skip_to_separator(code, position);
    } while (token_among(code_at(code, position), ", ;"));
    return position;
}

/* Tags and enumerators have file scope even inside a struct. */
static void read_tags(Item *item, const Code *code) {
    for (int position = 0; position < code->count; position++) {
        if (!token_among(code_at(code, position), "struct union enum")) {
            continue;
        }
        const int tag = skip_attribute(code, position + 1);
        const int next = tag + is_identifier(code_at(code, tag));
        const bool has_members = token_is(code_at(code, next), "{");
        if (next > tag && (has_members || token_is(code_at(code, next), ";"))) {
            declare(item, code, tag, NAME_TAG, has_members);
        }
        if (has_members && token_is(code_at(code, position), "enum")) {
            position = read_enumerators(item, code, next);
        }
    }
}

int find_declarator(const Code *code, int position) {
    int name = -1;
    while (position < code->count && !token_among(code_at(code, position), ", ; = )")) {
        const Token *token = code_at(code, position);
        const bool groups = token_is(token, "(") && token_is(code_at(code, position + 1), "*");
        if (skip_attribute(code, position) > position) {
            position = skip_attribute(code, position);
        } else if (token_is(token, "(") && !groups) {
            break;
        } else {
            const bool is_tag = token_among(code_at(code, position - 1), "struct union enum");
            name = is_identifier(token) && !is_tag ? position : name;
            position = groups ? position + 1 : skip_group(code->tokens, position);
        }
    }
    return name;
}

static bool has_specifier(const Code *code, const char *words) {
    for (int i = 0; i < code->count && !token_among(code_at(code, i), "{ = ["); i++) {
        if (token_among(code_at(code, i), words)) {
            return true;
        }
    }
    return false;
}

static bool has_initialiser(const Code *code, int first, int end) {
    while (first < end && !token_is(code_at(code, first), "=")) {
        first++;
    }
    return first < end;
}

static void read_declarators(Item *item, const Code *code) {
    const bool is_type = has_specifier(code, "typedef");
    const bool is_extern = has_specifier(code, "extern");
    for (int start = 0; start < code->count; start = skip_to_separator(code, start) + 1) {
        const int name = find_declarator(code, start);
        if (name < 0 || (name == 0 && !token_is(code_at(code, 1), "("))) {
            continue;
        }
        if (is_type) {
            declare(item, code, name, NAME_TYPE, true);
        } else if (token_is(code_at(code, name + 1), "(")) {
            declare(item, code, name, NAME_FUNCTION, false);
            item->returns_pointer = token_is(code_at(code, name - 1), "*");
        } else {
            declare(item, code, name, NAME_VARIABLE,
                    !is_extern || has_initialiser(code, name, skip_to_separator(code, start)));
        }
    }
}

static void read_function(Item *item, const Code *code) {
    const int name = read_header(code, 0).name;
    declare(item, code, name, NAME_FUNCTION, true);
    for (int position = 0; position < name; position++) {
        item->returns_pointer |= token_is(code_at(code, position), "*");
    }
}

static void read_macro(Item *item, const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    if (words->len > 1 && token_is(words->pdata[0], "define")) {
        add_name(item, ((const Token *)words->pdata[1])->text, NAME_MACRO, item->first, true);
    }
}

static void add_mentions(const GPtrArray *tokens, int first, int last, GHashTable *seen,
                         GStrvBuilder *mentions) {
    for (int index = first; index <= last; index++) {
        const Token *token = tokens->pdata[index];
        const bool is_member = index > 0 && token_among(tokens->pdata[index - 1], ". ->");
        if (token->kind == TOKEN_DIRECTIVE) {
            g_autoptr(GPtrArray) words = lex_directive(token);
            if (words->len > 0 && token_is(words->pdata[0], "define")) {
                add_mentions(words, 1, (int)words->len - 1, seen, mentions);
            }
        } else if (is_identifier(token) && !is_member &&
                   g_hash_table_add(seen, g_strdup(token->text))) {
            g_strv_builder_add(mentions, token->text);
        }
    }
}

static GStrv find_mentions(const Source *source, const Item *item) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) mentions = g_strv_builder_new();
    FOR_EACH (const Name, name, item->names) {
        g_hash_table_add(seen, g_strdup(name->text));
    }
    add_mentions(source->tokens, item->first, item->last, seen, mentions);
    return g_strv_builder_end(mentions);
}

void describe_item(const Source *source, Item *item) {
    g_auto(Code) code = code_between(source, item->first, item->last);
    if (item->kind == ITEM_FUNCTION) {
        read_function(item, &code);
    } else if (item->kind == ITEM_DECLARATION) {
        read_declarators(item, &code);
        read_tags(item, &code);
    } else if (source_token(source, item->first)->kind == TOKEN_DIRECTIVE) {
        read_macro(item, source_token(source, item->first));
    }
    item->is_static = has_specifier(&code, "static");
    item->is_inline = has_specifier(&code, INLINE_WORDS);
    item->mentions = find_mentions(source, item);
}
