#include "csource/lexer.h"

#include "base/list.h"

typedef struct {
    const char *text;
    const char *last_comment_end; /* The last star and slash of the text, or NULL. */
    int offset, line, line_start;
    bool at_line_start;
    GPtrArray *tokens;
} Lexer;

void token_free(void *data) {
    Token *token = data;
    g_free(token->text);
    g_free(token);
}

/* The length of a backslash that ends its line, or 0. */
static int continuation_length(const char *text) {
    if (*text != '\\') {
        return 0;
    }
    const int spaces = strspn(text + 1, " \t\r");
    return text[1 + spaces] == '\n' ? spaces + 2 : 0;
}

static int line_length(const char *text) {
    int length = 0;
    while (text[length] != '\0' && text[length] != '\n') {
        length += MAX(1, continuation_length(text + length));
    }
    return length;
}

static int comment_length(const Lexer *lexer, const char *text, bool *unclosed) {
    if (text[1] == '/') {
        return line_length(text);
    }
    *unclosed = lexer->last_comment_end == NULL || lexer->last_comment_end < text + 2;
    if (*unclosed) {
        return line_length(text);
    }
    int length = 4;
    while (text[length - 2] != '*' || text[length - 1] != '/') {
        length++;
    }
    return length;
}

static int literal_length(const char *text, bool *unclosed) {
    int length = 1;
    while (text[length] != text[0] && text[length] != '\0' && text[length] != '\n') {
        const bool escapes = text[length] == '\\' && text[length + 1] != '\0';
        length += escapes ? MAX(2, continuation_length(text + length)) : 1;
    }
    *unclosed = text[length] != text[0];
    return *unclosed ? length : length + 1;
}

/* The length of the letter, digit or underscore here, accented ones too; or 0. */
static int letter_length(const char *text) {
    if ((guchar)*text < 0x80) {
        return g_ascii_isalnum(*text) || *text == '_' || *text == '$';
    }
    const gunichar character = g_utf8_get_char_validated(text, -1);
    const bool is_letter = g_unichar_validate(character) && g_unichar_isalnum(character);
    return is_letter ? g_utf8_next_char(text) - text : 0;
}

static int name_length(const char *text) {
    int length = 0;
    while (letter_length(text + length) > 0) {
        length += letter_length(text + length);
    }
    return length;
}

static int number_length(const char *text) {
    int length = 1;
    while (g_ascii_isalnum(text[length]) || text[length] == '.' ||
           ((text[length] == '+' || text[length] == '-') && strchr("eEpP", text[length - 1]))) {
        length++;
    }
    return length;
}

static int punctuator_length(const char *text) {
    static const char *const long_ones[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                            "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                            "*=",  "/=",  "%=",  "&=", "|=", "^=", "##", NULL};
    FOR_EACH_TEXT (punctuator, long_ones) {
        if (*text == *punctuator && strncmp(text, punctuator, strlen(punctuator)) == 0) {
            return strlen(punctuator);
        }
    }
    return 1;
}

static int stray_length(const char *text) {
    int length = 1;
    while ((text[length] & 0xC0) == 0x80) {
        length++;
    }
    return length;
}

/* Sets the kind of the token that starts here, and returns its length. */
static int measure(const Lexer *lexer, const char *text, Token *token) {
    if (text[0] == '/' && (text[1] == '*' || text[1] == '/')) {
        token->kind = TOKEN_COMMENT;
        return comment_length(lexer, text, &token->unclosed);
    }
    if (*text == '"' || *text == '\'') {
        token->kind = *text == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        return literal_length(text, &token->unclosed);
    }
    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
        token->kind = TOKEN_NUMBER;
        return number_length(text);
    }
    if (letter_length(text) > 0) {
        token->kind = TOKEN_NAME;
        return name_length(text);
    }
    const bool is_known = g_ascii_ispunct(*text) && strchr("@`\\", *text) == NULL;
    token->kind = is_known ? TOKEN_PUNCTUATOR : TOKEN_STRAY;
    return is_known ? punctuator_length(text) : stray_length(text);
}

static void advance(Lexer *lexer, int length) {
    for (; length > 0; length--) {
        if (lexer->text[lexer->offset++] == '\n') {
            lexer->line++;
            lexer->line_start = lexer->offset;
        }
    }
}

/* Returns whether there is a token to read. */
static bool skip_spaces(Lexer *lexer) {
    for (const char *text; *(text = lexer->text + lexer->offset) != '\0';) {
        if (!g_ascii_isspace(*text) && *text != '\v' && continuation_length(text) == 0) {
            return true;
        }
        lexer->at_line_start |= *text == '\n';
        advance(lexer, MAX(1, continuation_length(text)));
    }
    return false;
}

/* The token's text is filled in last, since directives grow. */
static Token *read_token(Lexer *lexer) {
    Token *token = g_new0(Token, 1);
    token->offset = lexer->offset;
    token->line = lexer->line;
    token->column = lexer->offset - lexer->line_start + 1;
    token->starts_line = lexer->at_line_start;
    advance(lexer, measure(lexer, lexer->text + lexer->offset, token));
    token->end = lexer->offset;
    token->last_line = lexer->line;
    lexer->at_line_start &= token->kind == TOKEN_COMMENT;
    return token;
}

static void absorb(Token *whole, Token *part) {
    whole->end = part->end;
    whole->last_line = part->last_line;
    token_free(part);
}

static void read_directive(Lexer *lexer, Token *directive) {
    directive->kind = TOKEN_DIRECTIVE;
    while (skip_spaces(lexer) && !lexer->at_line_start) {
        Token *part = read_token(lexer);
        if (part->kind == TOKEN_COMMENT) {
            g_ptr_array_add(lexer->tokens, part);
        } else {
            absorb(directive, part);
        }
    }
}

static GPtrArray *read_tokens(const char *text, bool reads_directives) {
    Lexer lexer = {.text = text, .line = 1, .at_line_start = true};
    lexer.last_comment_end = g_strrstr(text, "*/");
    lexer.tokens = g_ptr_array_new_with_free_func(token_free);
    while (skip_spaces(&lexer)) {
        Token *token = read_token(&lexer);
        g_ptr_array_add(lexer.tokens, token);
        const bool is_hash =
            text[token->offset] == '#' || strncmp(text + token->offset, "%:", 2) == 0;
        if (reads_directives && token->starts_line && is_hash) {
            read_directive(&lexer, token);
        }
    }
    FOR_EACH (Token, token, lexer.tokens) {
        token->text = g_strndup(text + token->offset, token->end - token->offset);
    }
    return lexer.tokens;
}

GPtrArray *lex_directive(const Token *directive) {
    GPtrArray *words = read_tokens(directive->text + 1, false);
    for (guint i = words->len; i-- > 0;) {
        if (((const Token *)words->pdata[i])->kind == TOKEN_COMMENT) {
            g_ptr_array_remove_index(words, i);
        }
    }
    return words;
}

/* Follows the conditionals whose outcome is plain to see. */
typedef struct {
    int depth;
    int disabled_at; /* The depth of the conditional that switches the text off, or 0. */
    int enabled_at;  /* The depth of the innermost #if 1, or 0. */
} Conditionals;

static void follow(Conditionals *state, const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    const Token *verb = words->len > 0 ? words->pdata[0] : NULL;
    const Token *condition = words->len == 2 && token_is(verb, "if") ? words->pdata[1] : NULL;
    if (token_among(verb, "if ifdef ifndef")) {
        state->depth++;
        const bool is_false =
            token_is(condition, "0") ||
            (strstr(directive->text, "__cplusplus") != NULL &&
             directive_matches(directive, "^(ifdef|if defined( \\()?) __cplusplus( \\))? $"));
        if (state->disabled_at == 0 && (is_false || token_is(condition, "1"))) {
            *(is_false ? &state->disabled_at : &state->enabled_at) = state->depth;
        }
    } else if (token_among(verb, "else elif") && state->enabled_at == state->depth) {
        state->disabled_at = state->depth;
    } else if (token_among(verb, "else elif endif") && state->depth > 0) {
        state->disabled_at = state->disabled_at == state->depth ? 0 : state->disabled_at;
        state->enabled_at = state->enabled_at == state->depth ? 0 : state->enabled_at;
        state->depth -= token_is(verb, "endif");
    }
}

static void add_disabled(GPtrArray *tokens, Token *token) {
    Token *last = tokens->pdata[tokens->len - 1];
    if (last->kind == TOKEN_DISABLED && token->end > last->end) {
        absorb(last, token);
    } else if (last->kind == TOKEN_DISABLED) {
        token_free(token);
    } else {
        token->kind = token->kind == TOKEN_COMMENT ? TOKEN_COMMENT : TOKEN_DISABLED;
        token->unclosed &= token->kind == TOKEN_COMMENT;
        g_ptr_array_add(tokens, token);
    }
}

GPtrArray *lex(const char *text) {
    g_autoptr(GPtrArray) all = read_tokens(text, true);
    g_ptr_array_set_free_func(all, NULL);
    GPtrArray *tokens = g_ptr_array_new_with_free_func(token_free);
    Conditionals state = {0};
    FOR_EACH (Token, token, all) {
        const bool was_disabled = state.disabled_at > 0;
        token->depth = state.depth;
        if (token->kind == TOKEN_DIRECTIVE) {
            follow(&state, token);
        }
        if (was_disabled && state.disabled_at > 0) {
            add_disabled(tokens, token);
        } else {
            g_ptr_array_add(tokens, token);
        }
    }
    FOR_EACH (Token, token, tokens) {
        if (token->kind == TOKEN_DISABLED) {
            g_free(token->text);
            token->text = g_strndup(text + token->offset, token->end - token->offset);
        }
    }
    return tokens;
}

bool directive_matches(const Token *directive, const char *pattern) {
    g_autoptr(GString) text = g_string_new(directive->text + (*directive->text == '%'));
    g_string_replace(text, "\\\n", "", 0);
    g_autoptr(GPtrArray) words = lex_directive(&(Token){.text = text->str});
    g_string_truncate(text, 0);
    FOR_EACH (const Token, word, words) {
        g_string_append_printf(text, "%s ", word->text);
    }
    return g_regex_match_simple(pattern, text->str, G_REGEX_RAW, 0);
}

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

bool token_is(const Token *token, const char *text) {
    return token != NULL && strcmp(token->text, text) == 0;
}

bool token_among(const Token *token, const char *words) {
    if (token == NULL) {
        return false;
    }
    const size_t length = token->end - token->offset;
    for (const char *word = words; *word != '\0';) {
        const char *end = strchrnul(word, ' ');
        if ((size_t)(end - word) == length && memcmp(word, token->text, length) == 0) {
            return true;
        }
        word = *end == ' ' ? end + 1 : end;
    }
    return false;
}

bool is_type_keyword(const Token *token) {
    return token_among(token, "int void char double float long short unsigned signed struct enum "
                              "union _Bool _Complex __int128");
}

bool is_specifier_keyword(const Token *token) {
    return is_type_keyword(token) ||
           token_among(token, "const static extern typedef inline volatile register restrict auto "
                              "_Noreturn _Atomic _Thread_local __thread __inline __inline__ "
                              "__restrict __restrict__ __extension__");
}

bool is_keyword(const Token *token) {
    return is_specifier_keyword(token) ||
           token_among(token, "if else for while do return switch case default break continue goto "
                              "sizeof typeof __typeof__ asm __asm__ __asm __attribute__ _Alignas "
                              "_Alignof _Generic _Static_assert");
}

bool is_identifier(const Token *token) {
    return token != NULL && token->kind == TOKEN_NAME && !is_keyword(token);
}

bool is_code(const Token *token) {
    return token != NULL && token->kind < TOKEN_DIRECTIVE;
}

const Token *nth_token(const GPtrArray *tokens, int index) {
    return index >= 0 && index < (int)tokens->len ? tokens->pdata[index] : NULL;
}

static int nesting_change(const Token *token) {
    return token_among(token, "( [ {") - token_among(token, ") ] }");
}

int find_outside(const GPtrArray *tokens, int index, int end, const char *words) {
    for (int depth = 0; index < end; index++) {
        const Token *token = nth_token(tokens, index);
        if (depth == 0 && (token_among(token, words) || nesting_change(token) < 0)) {
            return index;
        }
        depth += nesting_change(token);
    }
    return end;
}

int skip_group(const GPtrArray *tokens, int index) {
    const bool opens = nesting_change(nth_token(tokens, index)) > 0;
    return 1 +
           (opens ? find_outside(tokens, index + 1, MAX(index, (int)tokens->len - 1), "") : index);
}

int find_opening(const GPtrArray *tokens, int index, int first) {
    for (int depth = 0; --index >= first;) {
        depth += nesting_change(nth_token(tokens, index));
        if (depth > 0) {
            return index;
        }
    }
    return -1;
}
