/* What kind of word a token is. */
#include "csource/lexer.h"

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
