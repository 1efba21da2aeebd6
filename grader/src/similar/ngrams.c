#include "similar/similarity.h"

#include "base/files.h"
#include "base/list.h"
#include "compile/draft.h"
#include "csource/lexer.h"
#include "similar/live.h"

/* Up to about ten lines, a function often has one obvious form. */
enum { SHORT_PASSAGE = 60, LONGEST_SOURCE = 200000 };

/* What is left of a token once all that is easy to disguise is set aside. */
typedef struct {
    guint kind;
    guint spelling; /* Of a name; 0 for any other token. */
    int line;
} HashedToken;

static GArray *words_of(const Passage *passage) {
    GArray *words = g_array_new(FALSE, FALSE, sizeof(HashedToken));
    FOR_EACH (const Token, token, passage->tokens) {
        if (!token_among(token, "{ }")) {
            const bool is_name = is_identifier(token);
            const bool is_fixed =
                token->kind == TOKEN_NAME ? !is_name : token->kind == TOKEN_PUNCTUATOR;
            const guint hash = g_str_hash(token->text);
            const HashedToken word = {is_fixed ? hash : token->kind, is_name ? hash : 0,
                                      token->line};
            g_array_append_val(words, word);
        }
    }
    return words;
}

/* A name counts as the distance back to its last use, which renaming does not change. */
static guint32 hash_ngram(const HashedToken *words) {
    guint64 hash = 0;
    for (int i = 0; i < NGRAM_LENGTH; i++) {
        int distance = 0;
        for (int j = 0; j < i && words[i].spelling != 0; j++) {
            distance = words[j].spelling == words[i].spelling ? i - j : distance;
        }
        hash = (hash + (guint64)words[i].kind * NGRAM_LENGTH + distance) * 0x9E3779B97F4A7C15U;
    }
    return hash >> 32;
}

static void add_ngrams(GArray *ngrams, const Passage *passage, guint number) {
    g_autoptr(GArray) words = words_of(passage);
    for (guint i = 0; i + NGRAM_LENGTH <= words->len; i++) {
        const HashedToken *first = &g_array_index(words, HashedToken, i);
        Ngram ngram = {
            hash_ngram(first), passage->source, number, words->len <= SHORT_PASSAGE, {0}};
        for (int j = 0; j < NGRAM_LENGTH; j++) {
            ngram.lines[j] = first[j].line;
        }
        g_array_append_val(ngrams, ngram);
    }
}

GArray *ngrams_of(const GPtrArray *files, GHashTable *wanted, bool keeps_unread) {
    g_autoptr(GPtrArray) copies = LIST_OF(copy_free);
    FOR_EACH (const SourceFile, file, files) {
        const gsize length = has_c_suffix(file->name) ? strnlen(file->text, LONGEST_SOURCE) : 0;
        g_autofree char *start = g_strndup(file->text, length);
        g_ptr_array_add(copies, copy_new(file->name, start));
    }
    g_autoptr(GPtrArray) passages = live_passages(copies, wanted, keeps_unread);
    GArray *ngrams = g_array_new(FALSE, FALSE, sizeof(Ngram));
    FOR_EACH (const Passage, passage, passages) {
        add_ngrams(ngrams, passage, passage_index);
    }
    return ngrams;
}
