#include "checks/style.h"

#include "base/list.h"
#include "csource/lexer.h"

#include <glib.h>
#include <stdbool.h>

/* The words of a comment, in any language and script. */

typedef struct {
    char *text;   /* In lower case. In a script without spaces, each character is a word. */
    bool is_code; /* It is part of commented-out code. */
    bool ends_sentence;
} CommentWord;

/* A fragment could be either a formula in an explanation or the middle of a statement. */
typedef enum { LINE_PROSE, LINE_FRAGMENT, LINE_CODE } LineKind;

typedef struct {
    LineKind kind;
    int end; /* Where a message after the code starts. */
} Line;

static bool stands_alone(gunichar character) {
    const GUnicodeBreakType type = g_unichar_break_type(character);
    return g_unichar_isalpha(character) &&
           (type == G_UNICODE_BREAK_IDEOGRAPHIC || type == G_UNICODE_BREAK_COMPLEX_CONTEXT);
}

static bool is_in_word(gunichar character) {
    return g_unichar_isalnum(character) || g_unichar_ismark(character) || character == '_';
}

static const Token *token_at(const GPtrArray *tokens, int index) {
    return index >= 0 && (guint)index < tokens->len ? tokens->pdata[index] : NULL;
}

/* C puts two names side by side only as a type and what it declares. */
static bool reads_as_prose(const GPtrArray *tokens, int index) {
    const Token *token = token_at(tokens, index);
    const Token *before = token_at(tokens, index - 1);
    const Token *after = token_at(tokens, index + 2);
    if (token->kind == TOKEN_CHARACTER) {
        return token->unclosed || is_identifier(before);
    }
    if (token->kind == TOKEN_STRAY || stands_alone(g_utf8_get_char(token->text))) {
        return true;
    }
    const bool declares =
        (before == NULL || token_among(before, "( , ; { } const static struct")) &&
        token_among(after, "; , = [ ( )");
    return is_identifier(token) && is_identifier(token_at(tokens, index + 1)) && !declares;
}

static bool is_statement(const GPtrArray *tokens) {
    const Token *first = token_at(tokens, 0);
    const Token *second = token_at(tokens, 1);
    const Token *last = token_at(tokens, (int)tokens->len - 1);
    const bool is_call = is_identifier(first) && token_is(second, "(") &&
                         second->offset == first->end && token_among(last, ") ,");
    const bool is_control = token_among(first, "if else for while switch }") && token_is(last, ")");
    return is_call || is_control || token_among(last, "; { }");
}

static bool is_directive(const char *line) {
    return g_regex_match_simple("^#\\s*(include|define|undef|if|ifn?def|endif|pragma)\\b", line, 0,
                                0);
}

static Line classify(const char *text) {
    g_autoptr(GPtrArray) tokens = lex(text);
    Line line = {LINE_FRAGMENT, strlen(text)};
    for (const Token *last;
         (last = token_at(tokens, (int)tokens->len - 1)) && last->kind == TOKEN_COMMENT;) {
        line.end = last->offset;
        g_ptr_array_remove_index(tokens, tokens->len - 1);
    }
    for (guint i = 0; i < tokens->len; i++) {
        if (reads_as_prose(tokens, i)) {
            return (Line){LINE_PROSE, 0};
        }
    }
    line.kind = is_statement(tokens) || is_directive(text) ? LINE_CODE : LINE_FRAGMENT;
    return line;
}

static void word_free(void *data) {
    g_free(((CommentWord *)data)->text);
    g_free(data);
}

static const char *word_end(const char *start) {
    const char *end = g_utf8_next_char(start);
    while (!stands_alone(g_utf8_get_char(start)) && is_in_word(g_utf8_get_char(end)) &&
           !stands_alone(g_utf8_get_char(end))) {
        end = g_utf8_next_char(end);
    }
    return end;
}

static void add_words(GPtrArray *words, const char *line, int code_end) {
    for (const char *at = line; *at != '\0';) {
        if (is_in_word(g_utf8_get_char(at))) {
            const char *end = word_end(at);
            const CommentWord word = {g_utf8_casefold(at, end - at), at - line < code_end, false};
            g_ptr_array_add(words, g_memdup2(&word, sizeof word));
            at = end;
            continue;
        }
        if (words->len > 0 && strchr(".:!?", *at) != NULL && (at[1] == ' ' || at[1] == '\0')) {
            ((CommentWord *)words->pdata[words->len - 1])->ends_sentence = true;
        }
        at = g_utf8_next_char(at);
    }
}

static void strip_delimiters(char *line) {
    const size_t start = strspn(line, " \t/*!");
    memmove(line, line + start, strlen(line + start) + 1);
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t/*", line[length - 1]) != NULL) {
        line[--length] = '\0';
    }
}

/* The Words of one or more comments, with their delimiters, on lines of their own. */
static GPtrArray *read_words(const char *comments) {
    g_autofree char *valid = g_utf8_make_valid(comments, -1);
    g_auto(GStrv) texts = g_strsplit(valid, "\n", -1);
    bool has_code = false;
    for (int i = 0; texts[i] != NULL; i++) {
        strip_delimiters(texts[i]);
        has_code |= classify(texts[i]).kind == LINE_CODE;
    }
    GPtrArray *words = g_ptr_array_new_with_free_func(word_free);
    for (int i = 0; texts[i] != NULL; i++) {
        add_words(words, texts[i], has_code ? classify(texts[i]).end : 0);
    }
    return words;
}

/* Fewer words in a row than this may be the template's by chance, unless they are a sentence. */
enum { LONG_PHRASE = 6, WORDS_NEEDED = 2 };

static const CommentWord *word_at(const GPtrArray *words, guint index) {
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
