#include "author/new/new_exam.h"

#include "base/list.h"
#include "base/text.h"
#include "csource/shape.h"

static void append_span(GString *text, const Source *source, int offset, int end) {
    g_string_append_len(text, source->text + offset, end - offset);
}

char *flattened(const Exercise *exercise, const Part *part) {
    GString *text = g_string_new(NULL);
    int copied = 0;
    FOR_EACH (const Token, token, part->source->tokens) {
        const Part *included = included_part(exercise, part, token);
        if (included != NULL) {
            g_autofree char *path = included_name(token);
            const int start = token->offset + (int)strcspn(token->text, "<\"");
            append_span(text, part->source, copied, start);
            g_string_append_printf(text, "\"%s\"", included->name);
            copied = start + (int)strlen(path) + 2;
        }
    }
    g_string_append(text, part->source->text + MIN((size_t)copied, strlen(part->source->text)));
    return g_string_free(text, FALSE);
}

/* ---- One function ---- */

/* What is written in the brackets of `(T){0}`, which is a zero of any type. */
static char *result_type(const Source *source, const Item *item) {
    int first = item->first;
    while (token_among(source_token(source, first), "static extern " INLINE_WORDS)) {
        first++;
    }
    return code_on_one_line(source, first, item_declares(item, item_name(item))->token - 1);
}

static void append_return(GString *text, const Source *source, const Item *item) {
    g_autofree char *type = result_type(source, item);
    if (item->returns_pointer) {
        g_string_append(text, "    return NULL;\n");
    } else if (g_str_equal(type, "bool")) {
        g_string_append(text, "    return false;\n");
    } else if (g_regex_match_simple(
                   "\\b(char|short|int|long|unsigned|float|double|enum|s?size_t|u?int\\d+_t)\\b",
                   type, G_REGEX_RAW, 0)) {
        g_string_append(text, "    return 0;\n");
    } else if (!g_regex_match_simple("\\bvoid$|^$", type, G_REGEX_RAW, 0)) {
        g_string_append_printf(text, "    return (%s){0};\n", type);
    }
}

/* Each parameter is used, so that the template compiles without a warning. */
static void append_stub(GString *text, const Source *source, const Item *item) {
    append_span(text, source, source_token(source, item->first)->offset,
                source_token(source, item->body)->end);
    g_string_append(text, "\n    /* TODO: replace this body. */\n");
    g_autoptr(GPtrArray) parameters = parameter_names(source, item);
    FOR_EACH (const char, name, parameters) {
        g_string_append_printf(text, "    (void)%s;\n", name);
    }
    append_return(text, source, item);
    g_string_append_c(text, '}');
}

/* ---- What is kept ---- */

/* To mention a tag is to declare it. */
static bool is_in_a_header(const Exercise *exercise, const char *name, NameKind kind) {
    FOR_EACH (const Part, part, exercise->parts) {
        const bool is_header = part->role == ROLE_SOLUTION && g_str_has_suffix(part->name, ".h");
        for (guint i = 0; is_header && i < part->source->items->len; i++) {
            const Item *item = part->source->items->pdata[i];
            if (item_declares(item, name) != NULL ||
                (kind == NAME_TAG && list_contains(item->mentions, name))) {
                return true;
            }
        }
    }
    return false;
}

/* A static name that a suite marks, by including its file. */
static bool is_private_answer(const Exercise *exercise, const char *name) {
    return names_have(exercise->functions, name) &&
           !names_have(part_defining(exercise, ROLE_SOLUTION, name)->exports, name);
}

static bool is_to_write(const Exercise *exercise, const Item *item) {
    const char *name = item_name(item);
    return item->kind == ITEM_FUNCTION && (!item->is_static || is_private_answer(exercise, name)) &&
           (suite_marking(exercise, name) != NULL ||
            is_in_a_header(exercise, name, NAME_FUNCTION) || g_str_equal(name, "main"));
}

/* A variable that a header declares is part of the interface, and suites may read it. */
static bool is_interface(const Exercise *exercise, const Source *source, const Item *item) {
    g_autofree char *included = included_name(source_token(source, item->first));
    const Name *name = item->names->len > 0 ? item->names->pdata[0] : NULL;
    return included != NULL || is_to_write(exercise, item) ||
           (name != NULL && name->kind == NAME_VARIABLE &&
            (is_in_a_header(exercise, name->text, NAME_VARIABLE) ||
             is_private_answer(exercise, name->text)));
}

static bool names_any(const Source *source, const Item *user, const Item *item) {
    const int last = user->kind == ITEM_FUNCTION ? user->body : user->last;
    FOR_EACH (const Name, name, item->names) {
        for (int index = user->first; index <= last; index++) {
            if (token_is(source_token(source, index), name->text)) {
                return true;
            }
        }
        if (user->kind == ITEM_DIRECTIVE && list_contains(user->mentions, name->text)) {
            return true;
        }
    }
    return false;
}

/* The Items of a .c file's interface, and the types and macros that those name and no header
 * declares. */
static GPtrArray *kept_items(const Exercise *exercise, const Source *source) {
    GPtrArray *kept = g_ptr_array_new();
    FOR_EACH (Item, item, source->items) {
        if (is_interface(exercise, source, item)) {
            g_ptr_array_add(kept, item);
        }
    }
    FOR_EACH (const Item, user, kept) {
        FOR_EACH (Item, item, source->items) {
            const Name *name = item->names->len > 0 ? item->names->pdata[0] : NULL;
            const bool is_type = name != NULL && name->kind >= NAME_TYPE &&
                                 !is_in_a_header(exercise, name->text, name->kind);
            if (is_type && names_any(source, user, item) && !g_ptr_array_find(kept, item, NULL)) {
                g_ptr_array_add(kept, item);
            }
        }
    }
    return kept;
}

/* Where an item starts, with the comments that stand right above it. */
static int start_of(const Source *source, const Item *item) {
    const Token *first = source_token(source, item->first);
    const Token *before = source_token(source, item->first - 1);
    for (guint i = source->comments->len; i-- > 0;) {
        const Token *comment = source->comments->pdata[i];
        if (comment->end <= first->offset && comment->last_line >= first->line - 1 &&
            (before == NULL || comment->line > before->last_line)) {
            first = comment;
        }
    }
    return first->offset;
}

static void append_item(GString *text, const Exercise *exercise, const Source *source,
                        const Item *item, int start) {
    const int first = source_token(source, item->first)->offset;
    append_span(text, source, start, first);
    if (is_to_write(exercise, item)) {
        append_stub(text, source, item);
    } else {
        append_span(text, source, first, source_token(source, item->last)->end);
    }
}

static void append_header(GString *text, const Exercise *exercise, const Source *source) {
    int copied = 0;
    FOR_EACH (const Item, item, source->items) {
        append_item(text, exercise, source, item, copied);
        copied = source_token(source, item->last)->end;
    }
    g_string_append(text, source->text + copied);
}

/* An #include under an #if is left out with it. */
static void append_interface(GString *text, const Exercise *exercise, const Source *source) {
    g_autoptr(GPtrArray) kept = kept_items(exercise, source);
    const Item *last = NULL;
    FOR_EACH (const Item, item, source->items) {
        const bool is_directive = item->kind == ITEM_DIRECTIVE;
        if (g_ptr_array_find(kept, item, NULL) &&
            !(is_directive && is_conditional(source, source_token(source, item->first)))) {
            g_string_append(text,
                            last && !(is_directive && last->kind == ITEM_DIRECTIVE) ? "\n" : "");
            append_item(text, exercise, source, item, start_of(source, item));
            g_string_append_c(text, '\n');
            last = item;
        }
    }
}

char *stubs_of(const Exercise *exercise, const Part *part) {
    g_autofree char *flat = flattened(exercise, part);
    g_autoptr(Source) source = source_parse(flat);
    GString *text = g_string_new(NULL);
    if (g_str_has_suffix(part->name, ".h")) {
        append_header(text, exercise, source);
        return g_string_free(text, FALSE);
    }
    append_interface(text, exercise, source);
    if (strstr(text->str, "NULL") != NULL &&
        !g_regex_match_simple("<(std(def|lib|io)|string)\\.h>", text->str, G_REGEX_RAW, 0)) {
        g_string_prepend(text, "#include <stddef.h>\n");
    }
    return g_string_free(text, FALSE);
}
