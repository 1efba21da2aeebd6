/* Habits that are no fault of logic, and so are adapted at no cost. */
#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "mend/mend.h"

/* The Tokens of a file's code, of its directives, and of the words of each #define. */
static GPtrArray *words_of(const Copy *copy) {
    GPtrArray *words = lex(copy->source->text);
    for (guint i = words->len; i-- > 0;) {
        const Token *token = words->pdata[i];
        if (token->kind == TOKEN_COMMENT) {
            g_ptr_array_remove_index(words, i);
        } else if (token->kind == TOKEN_DIRECTIVE && directive_matches(token, "^define ")) {
            g_autoptr(GPtrArray) parts = lex_directive(token);
            while (parts->len > 0) {
                Token *part = g_ptr_array_steal_index(parts, parts->len - 1);
                part->offset += token->offset + 1;
                part->end += token->offset + 1;
                part->line = token->line;
                part->depth = token->depth;
                g_ptr_array_insert(words, (int)i + 1, part);
            }
        }
    }
    return words;
}

static const Token *word_at(const GPtrArray *words, guint index) {
    return index < words->len ? words->pdata[index] : NULL;
}

/* ---- What would switch the checks off. Attributes are renamed by compile/dialect.c. ---- */

#define SWITCH_PRAGMA "(GCC|clang)\\W+(diagnostic|system_header|optimize)"
#define SWITCH_MACRO "undef _*(optimize|Pragma)|(undef|define) _*no_(sanitize|address_safety)"

/* The operand of a _Pragma that is not a plain string could be anything. */
static bool is_switch_operator(const GPtrArray *words, guint index) {
    const Token *operand = word_at(words, index + 2);
    return token_is(word_at(words, index), "_Pragma") &&
           (operand == NULL || operand->kind != TOKEN_STRING ||
            g_regex_match_simple("diagnostic|system_header|optimize|\\\\\n", operand->text,
                                 G_REGEX_RAW, 0));
}

static void disarm(Repair *repair, const Copy *copy) {
    g_autoptr(GPtrArray) words = words_of(copy);
    FOR_EACH (const Token, word, words) {
        const bool is_directive = word->kind == TOKEN_DIRECTIVE;
        if (is_directive ? directive_matches(word, "^(pragma " SWITCH_PRAGMA "|" SWITCH_MACRO ")")
                         : is_switch_operator(words, word_index) || is_check_name(word->text)) {
            g_autofree char *renamed =
                g_strconcat(word->text + is_check_name(word->text), SWITCHED_OFF, NULL);
            g_autofree char *shown = g_strndup(word->text, strcspn(word->text, "\n"));
            replace_token(repair, copy, word, is_directive ? "" : renamed);
            add_review(repair, copy->name, MESSAGE(MSG_SWITCH_IGNORED, DIGITS(word->line), shown));
        }
    }
}

/* ---- inline ---- */

/* Before C99, `extern inline` in a header went with an ordinary definition in a C file. */
static bool is_defined_again(const Draft *draft, const Copy *header, const char *name) {
    FOR_EACH (const Copy, copy, draft->copies) {
        const Item *item = source_definition(copy->source, name);
        if (item != NULL && !item->is_inline && copy_sees(draft, copy, header)) {
            return true;
        }
    }
    return false;
}

/* Whether a token is the keyword, or a macro that stands for it alone. */
static bool means_inline(const Draft *draft, const Token *token) {
    bool is_plain = token_among(token, INLINE_WORDS);
    FOR_EACH (const Copy, copy, draft->copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (item->kind == ITEM_DIRECTIVE && item_declares(item, token->text) != NULL) {
                const Token *directive = source_token(copy->source, item->first);
                if (!directive_matches(directive, "^define \\w+ _*inline_* $")) {
                    return false;
                }
                is_plain = true;
            }
        }
    }
    return is_plain;
}

/* Without optimisation GCC emits no code for a plain inline function, unless it is also extern. */
static void adapt_inline(Repair *repair, const Copy *copy, const Item *item, int keyword) {
    const bool is_extern = token_is(source_token(copy->source, item->first), "extern") ||
                           token_is(source_token(copy->source, keyword + 1), "extern");
    if (item->kind != ITEM_FUNCTION) {
        replace_code(repair, copy, keyword, keyword, "");
    } else if (!is_extern) {
        replace_code(repair, copy, keyword, keyword, "extern inline");
    } else if (is_defined_again(repair->draft, copy, item_name(item))) {
        reduce_to_declaration(repair, copy, item, item_name(item));
    }
}

Repair *make_portable(const Draft *draft) {
    Repair *repair = repair_new(draft, EDIT_ADAPTATION);
    FOR_EACH (const Copy, copy, draft->copies) {
        if (!is_in_use(draft, copy)) {
            continue;
        }
        disarm(repair, copy);
        FOR_EACH (const Item, item, copy->source->items) {
            const int name = item->names->len > 0 ? ((Name *)item->names->pdata[0])->token : 0;
            for (int index = item->first; !item->is_static && index < name; index++) {
                const Token *token = source_token(copy->source, index);
                if (token->kind == TOKEN_NAME && !is_type_keyword(token) &&
                    means_inline(draft, token)) {
                    adapt_inline(repair, copy, item, index);
                }
            }
        }
    }
    return repair;
}

/* ---- Windows. Code under an #if is left alone, since that is how portable code is written. ----
 */

typedef struct {
    Repair *repair;
    const Source *functions, *types;
    GPtrArray *wanted; /* The names that one unit takes from those two. */
} Porting;

/* What takes the place of an #include of a Windows header; NULL for any other token. */
static const char *portable_include(const Draft *draft, const Token *token) {
    g_autofree char *name = included_name(token);
    if (name == NULL || find_copy(draft->copies, name) || find_copy(draft->given, name)) {
        return NULL;
    }
    if (directive_matches(token, "(?i)^include (\"(stdafx|pch)\\.h\"|< (stdafx|pch) \\. h >)")) {
        return "#include <stdio.h>";
    }
    const bool is_windows = g_regex_match_simple(
        "^(windows|conio|tchar|process|dos|io|direct|crtdbg|synchapi|sdkddkver|targetver)\\.h$",
        name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    const bool has_stdlib = directive_matches(token, "(?i)windows|process");
    return !is_windows ? NULL : has_stdlib ? "#include <stdlib.h>" : "";
}

static void note_habit(Repair *repair, const Copy *copy, const Token *token, const char *habit) {
    if (first_try(repair, "note %s in %s", habit, copy->name)) {
        findings_take(repair->findings, finding_new(FINDING_NOTE, copy->name, token->line,
                                                    MESSAGE(MSG_NOT_PORTABLE, habit)));
    }
}

/* Returns whether the file includes a header of Windows. */
static bool adapt_directives(Repair *repair, const Copy *copy) {
    bool found = false;
    FOR_EACH (const Token, token, copy->source->tokens) {
        if (token->kind != TOKEN_DIRECTIVE || is_conditional(copy->source, token)) {
            continue;
        }
        g_autofree char *name = included_name(token);
        const char *portable = portable_include(repair->draft, token);
        if (portable != NULL) {
            found = true;
            note_habit(repair, copy, token, name);
            replace_token(repair, copy, token, portable);
        } else if (directive_matches(token, "^pragma (warning|comment|region|endregion)\\b")) {
            note_habit(repair, copy, token, "This #pragma");
            replace_token(repair, copy, token, "");
        } else if (directive_matches(token, "^define _CRT_SECURE_NO_")) {
            note_habit(repair, copy, token, "This #define");
        }
    }
    return found;
}

/* Whether a word means what `header` defines, and nothing of the student's or the exam's. */
static bool comes_from(const Draft *draft, const Source *header, const GPtrArray *words,
                       guint index) {
    const Token *word = word_at(words, index);
    const Item *item = word->kind == TOKEN_NAME ? source_definition(header, word->text) : NULL;
    return item != NULL && !token_among(word_at(words, index - 1), ". ->") &&
           (item->kind != ITEM_FUNCTION || token_is(word_at(words, index + 1), "(")) &&
           find_declaration(draft->copies, word->text) == NULL &&
           find_declaration(draft->given, word->text) == NULL &&
           exam_question_defining(draft->exam, word->text) == NULL;
}

/* A getch() whose result is thrown away only keeps the window open, and must not eat the input. */
static bool is_pause(const GPtrArray *words, guint index) {
    return token_among(word_at(words, index), "getch _getch getche _getche") &&
           token_among(word_at(words, index - 1), "; { } ) else") &&
           !token_among(word_at(words, index - 2), "char int unsigned") &&
           token_is(word_at(words, index + 3), ";");
}

static void adapt_words(Porting *porting, const Copy *copy, bool has_header) {
    Repair *repair = porting->repair;
    g_autoptr(GPtrArray) words = words_of(copy);
    FOR_EACH (const Token, word, words) {
        if (is_conditional(copy->source, word)) {
            continue;
        }
        if (comes_from(repair->draft, porting->functions, words, word_index)) {
            note_habit(repair, copy, word, word->text);
            const bool pauses = is_pause(words, word_index);
            names_add(porting->wanted, pauses ? "__pause" : word->text);
            if (pauses) {
                replace_token(repair, copy, word, "__pause");
            }
        } else if (has_header && comes_from(repair->draft, porting->types, words, word_index)) {
            names_add(porting->wanted, word->text);
        } else if (has_header && token_is(word, "_tmain")) {
            replace_token(repair, copy, word, "main");
        } else if (word->kind == TOKEN_STRING && strstr(word->text, "%I64") != NULL) {
            g_autoptr(GString) format = g_string_new(word->text);
            g_string_replace(format, "%I64", "%ll", 0);
            note_habit(repair, copy, word, "%I64");
            replace_token(repair, copy, word, format->str);
        }
    }
}

/* An item may use those above it, so the header is read from its end. */
static void supply_wanted(Porting *porting, const Unit *unit, const Source *header) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = header->items->len; i-- > 0;) {
        const Item *item = header->items->pdata[i];
        if (names_have(porting->wanted, item_name(item))) {
            g_autofree char *definition = source_slice(header, item->first, item->last);
            g_string_prepend(g_string_prepend_c(text, '\n'), definition);
            FOR_EACH_TEXT (name, item->mentions) {
                names_add(porting->wanted, name);
            }
        }
    }
    if (text->len > 0) {
        add_to_prelude(porting->repair, unit, text->str);
    }
}

static Source *read_windows_header(const char *name, GError **error) {
    g_autofree char *folder = home_path("grader/templates/student/windows");
    g_autofree char *path = join_path(folder, name);
    g_autofree char *text = read_text(path, error);
    return text != NULL ? source_parse(text) : NULL;
}

Repair *adapt_windows(const Draft *draft, GError **error) {
    g_autoptr(Source) functions = read_windows_header("functions.h", error);
    g_autoptr(Source) types = functions != NULL ? read_windows_header("types.h", error) : NULL;
    if (types == NULL) {
        return NULL;
    }
    Repair *repair = repair_new(draft, EDIT_ADAPTATION);
    FOR_EACH (const Unit, unit, draft->units) {
        g_autoptr(GPtrArray) wanted = LIST_OF(g_free);
        g_autoptr(GPtrArray) seen = copies_seen_by(draft, unit->copy);
        Porting porting = {repair, functions, types, wanted};
        bool has_header = false;
        if (unit->probe_of != NULL) {
            g_ptr_array_remove_index(seen, 0);
        }
        FOR_EACH (const Copy, copy, seen) {
            has_header |= adapt_directives(repair, copy);
        }
        FOR_EACH (const Copy, copy, seen) {
            adapt_words(&porting, copy, has_header);
        }
        supply_wanted(&porting, unit, types);
        supply_wanted(&porting, unit, functions);
    }
    return repair;
}

/* ---- A function without its return ---- */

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

static void close_ending(Repair *repair, const Copy *copy, const Location *place) {
    const Item *item = item_at(copy, place);
    if (item == NULL || item->kind != ITEM_FUNCTION ||
        item->last != source_token_at(copy->source, place->line, place->column)) {
        return;
    }
    g_autofree char *type = return_type_of(copy->source, item);
    if (type != NULL) {
        g_autofree char *ending = g_strdup_printf("; %s__unset; return __unset; ", type);
        insert_before(repair, copy, item->last, ending);
    }
}

Repair *close_open_endings(const Draft *draft) {
    Repair *repair = repair_new(draft, EDIT_ADAPTATION);
    FOR_EACH (const Unit, unit, draft->units) {
        FOR_EACH (const Diagnostic, diagnostic, unit->object->diagnostics) {
            const Location *place = diagnostic_place(diagnostic);
            if (unit->object->is_compiled && diagnostic->kind == DIAGNOSTIC_OPEN_ENDING &&
                g_str_equal(place->file, unit->copy->name)) {
                close_ending(repair, unit->copy, place);
            }
        }
    }
    return repair;
}
