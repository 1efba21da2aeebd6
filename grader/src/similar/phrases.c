#include "base/files.h"
#include "base/list.h"
#include "csource/lexer.h"
#include "similar/likeness.h"

enum { PHRASE_LENGTH = 20, LONGEST_SOURCE = 200000 };

/* What is left of a token once all that is easy to disguise is set aside. */
typedef struct {
    guint kind;
    guint spelling; /* Of a name; 0 for any other token. */
    int line;
} Word;

static GArray *words_of(const char *text) {
    g_autofree char *start = g_strndup(text, MIN(strlen(text), LONGEST_SOURCE));
    g_autoptr(GPtrArray) tokens = lex(start);
    GArray *words = g_array_new(FALSE, FALSE, sizeof(Word));
    FOR_EACH (const Token, token, tokens) {
        if (is_code(token) && !token_among(token, "{ }")) {
            const bool is_name = is_identifier(token);
            const bool is_fixed =
                token->kind == TOKEN_NAME ? !is_name : token->kind == TOKEN_PUNCTUATOR;
            const guint hash = g_str_hash(token->text);
            const Word word = {is_fixed ? hash : token->kind, is_name ? hash : 0, token->line};
            g_array_append_val(words, word);
        }
    }
    return words;
}

/* A name counts as the distance back to its last use, which renaming does not change. */
static guint32 hash_phrase(const Word *words) {
    guint64 hash = 0;
    for (int i = 0; i < PHRASE_LENGTH; i++) {
        int distance = 0;
        for (int j = 0; j < i && words[i].spelling != 0; j++) {
            distance = words[j].spelling == words[i].spelling ? i - j : distance;
        }
        hash = (hash + (guint64)words[i].kind * PHRASE_LENGTH + distance) * 0x9E3779B97F4A7C15U;
    }
    return hash >> 32;
}

GArray *phrases_of(const GPtrArray *sources) {
    GArray *phrases = g_array_new(FALSE, FALSE, sizeof(Phrase));
    FOR_EACH (const SourceFile, source, sources) {
        g_autoptr(GArray) words = words_of(has_c_suffix(source->name) ? source->text : "");
        for (guint i = 0; i + PHRASE_LENGTH <= words->len; i++) {
            const Word *first = &g_array_index(words, Word, i);
            const Phrase phrase = {hash_phrase(first), source_index, first->line,
                                   first[PHRASE_LENGTH - 1].line};
            g_array_append_val(phrases, phrase);
        }
    }
    return phrases;
}
