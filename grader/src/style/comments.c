#include "style/comments.h"

#include "base/list.h"
#include "style/prose.h"

/* Fewer words in a row than this may be the template's by chance, unless they are a sentence. */
enum { LONG_PHRASE = 6, WORDS_NEEDED = 2 };

static const Word *word_at(const GPtrArray *words, guint index) {
    return words->pdata[index];
}

static char *phrase_of(const GPtrArray *words, guint first, guint count) {
    GString *phrase = g_string_new(NULL);
    for (guint i = first; i < first + count; i++) {
        g_string_append(g_string_append(phrase, word_at(words, i)->text), " ");
    }
    return g_string_free(phrase, FALSE);
}

static void add_phrases(GHashTable *phrases, const GPtrArray *words) {
    for (guint i = 0, start = 0; i < words->len; i++) {
        if (i + LONG_PHRASE <= words->len) {
            g_hash_table_add(phrases, phrase_of(words, i, LONG_PHRASE));
        }
        if (word_at(words, i)->ends_sentence || i + 1 == words->len) {
            g_hash_table_add(phrases, phrase_of(words, start, i + 1 - start));
            start = i + 1;
        }
    }
}

/* The text of the comments from `*next` on that no code separates. Those past `end` are left. */
static char *take_run(const Source *source, guint *next, int end) {
    GString *run = g_string_new(NULL);
    for (const Token *before = NULL; *next < source->comments->len; ++*next) {
        const Token *comment = source->comments->pdata[*next];
        const char *gap = source->text + (before != NULL ? before->end : comment->offset);
        if (comment->offset >= end || gap + strspn(gap, " \t\n") < source->text + comment->offset) {
            break;
        }
        g_string_append(g_string_append(run, comment->text), "\n");
        before = comment;
    }
    return g_string_free(run, FALSE);
}

GHashTable *collect_phrases(const GPtrArray *templates) {
    GHashTable *phrases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Source, source, templates) {
        for (guint next = 0; next < source->comments->len;) {
            g_autofree char *run = take_run(source, &next, G_MAXINT);
            g_autoptr(GPtrArray) words = read_words(run);
            add_phrases(phrases, words);
        }
    }
    return phrases;
}

/* The length of the longest known phrase that starts at a word. */
static guint known_length(const GPtrArray *words, guint first, GHashTable *phrases) {
    guint count = MIN(LONG_PHRASE, words->len - first);
    for (; count > 0; count--) {
        g_autofree char *phrase = phrase_of(words, first, count);
        if (g_hash_table_contains(phrases, phrase)) {
            break;
        }
    }
    return count;
}

static bool is_own(const char *run, GHashTable *phrases) {
    g_autoptr(GPtrArray) words = read_words(run);
    int own = 0;
    bool has_letters = false;
    for (guint i = 0, known_until = 0; i < words->len; i++) {
        const guint known = known_length(words, i, phrases);
        known_until = MAX(known_until, i + known);
        if (i >= known_until && !word_at(words, i)->is_code) {
            own++;
            has_letters |= g_unichar_isalpha(g_utf8_get_char(word_at(words, i)->text));
        }
    }
    return own >= WORDS_NEEDED && has_letters;
}

/* Where the text that goes with a token ends: a comment that follows on its line is part of it. */
static int reach_of(const Source *source, int index) {
    const Token *token = source_token(source, index);
    const Token *next = source_token(source, index + 1);
    if (token == NULL) {
        return 0;
    }
    const int line_end = token->end + strcspn(source->text + token->end, "\n");
    return next != NULL ? MIN(line_end, next->offset) : line_end;
}

bool has_own_comment(const Source *source, const Item *item, GHashTable *phrases) {
    const int start = reach_of(source, item->first - 1);
    const int end = reach_of(source, item->last);
    for (guint next = 0; next < source->comments->len;) {
        const Token *comment = source->comments->pdata[next];
        if (comment->offset < start || comment->offset >= end) {
            next++;
            continue;
        }
        g_autofree char *run = take_run(source, &next, end);
        if (is_own(run, phrases)) {
            return true;
        }
    }
    return false;
}
