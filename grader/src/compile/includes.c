#include "compile/includes.h"

char *included_name(const Token *token) {
    if (token->kind != TOKEN_DIRECTIVE) {
        return NULL;
    }
    g_autoptr(GPtrArray) words = lex_directive(token);
    if (words->len < 2 || !token_among(words->pdata[0], "include include_next import embed")) {
        return NULL;
    }
    const char *opening = token->text + 1 + ((const Token *)words->pdata[1])->offset;
    if (*opening != '"' && *opening != '<') {
        return g_strdup("");
    }
    return g_strndup(opening + 1, strcspn(opening + 1, *opening == '"' ? "\"" : ">"));
}

static Copy *included_copy(const Workshop *shop, const Token *token) {
    g_autofree char *name = included_name(token);
    return name != NULL ? find_copy(shop->copies, name) : NULL;
}

GPtrArray *copies_seen_by(const Workshop *shop, Copy *copy) {
    GPtrArray *seen = g_ptr_array_new();
    g_ptr_array_add(seen, copy);
    FOR_EACH (const Copy, file, seen) {
        FOR_EACH (const Token, token, file->source->tokens) {
            Copy *included = included_copy(shop, token);
            if (included != NULL && !g_ptr_array_find(seen, included, NULL)) {
                g_ptr_array_add(seen, included);
            }
        }
    }
    return seen;
}

bool is_included(const Workshop *shop, const Copy *copy) {
    FOR_EACH (const Copy, file, shop->copies) {
        FOR_EACH (const Token, token, file->source->tokens) {
            if (token->kind == TOKEN_DIRECTIVE && strstr(token->text, copy->name) != NULL &&
                included_copy(shop, token) == copy) {
                return true;
            }
        }
    }
    return false;
}

static const char *last_component(const char *path) {
    for (const char *separator; (separator = strpbrk(path, "/\\")) != NULL;) {
        path = separator + 1;
    }
    return path;
}

static const Copy *find_in_any_case(const GPtrArray *copies, const char *name) {
    const Copy *found = find_copy(copies, name);
    FOR_EACH (const Copy, copy, copies) {
        found = found == NULL && g_ascii_strcasecmp(copy->name, name) == 0 ? copy : found;
    }
    return found;
}

/* Folders are gone by now, so "../src/a.h" means a.h. A system header keeps its folder. */
static const Copy *file_meant(const Workshop *shop, const Token *token, const char *name) {
    const char *file = last_component(name);
    const Copy *given = find_in_any_case(shop->given, file);
    if (strchr(token->text, '"') == NULL) {
        return file == name ? given : NULL;
    }
    return given != NULL ? given : find_in_any_case(shop->copies, file);
}

static void vet_include(Workshop *shop, Copy *copy, const Token *token, const char *name) {
    const Copy *meant = file_meant(shop, token, name);
    if (meant != NULL && !g_str_equal(meant->name, name)) {
        g_autofree char *directive = g_strdup_printf("#include \"%s\"", meant->name);
        copy_replace(copy, token, directive);
        if (!g_str_equal(meant->name, last_component(name))) {
            note_repair(shop, copy->name, token->line, "%s was read as %s.", name, meant->name);
        }
    } else if (*name == '/' || strstr(name, "..") != NULL) {
        copy_replace(copy, token, "");
        note_repair(shop, copy->name, token->line,
                    "The #include of %s was dropped: it leads outside the submission.", name);
    }
}

/* A line mark would make the compiler name places that do not exist. */
static bool is_line_mark(const Token *token) {
    if (token->kind != TOKEN_DIRECTIVE) {
        return false;
    }
    g_autoptr(GPtrArray) words = lex_directive(token);
    const Token *verb = words->len > 0 ? words->pdata[0] : NULL;
    return verb != NULL && (token_is(verb, "line") || verb->kind == TOKEN_NUMBER);
}

void vet_includes(Workshop *shop, Copy *copy) {
    FOR_EACH (const Token, token, copy->source->tokens) {
        g_autofree char *name = included_name(token);
        if (name != NULL) {
            vet_include(shop, copy, token, name);
        } else if (is_line_mark(token)) {
            copy_replace(copy, token, "");
        }
        if (name != NULL && g_str_has_prefix(name, "valgrind/")) {
            add_sentence(shop->reviews, "%s includes <%s>, with which it can hide memory errors.",
                         copy->name, name);
        }
    }
    copy_commit(copy);
}
