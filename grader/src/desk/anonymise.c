#include "desk/anonymise.h"

#include "base/files.h"
#include "base/list.h"
#include "base/names.h"
#include "csource/lexer.h"
#include "report/wording.h"

enum { SHORTEST_WORD = 3, SHORTEST_NAME = 5, WIDEST_GAP = 2, MOST_WORDS = 8, LONGEST_PART = 30 };

struct Anonymiser {
    GHashTable *class; /* The full names of everyone: see add_full_names. */
    GHashTable *words; /* And each word of those. */
    GRegex *signature;
};

typedef struct {
    const char *start, *end;
    char *folded; /* Without case or accents. */
} TextWord;

static void word_free(TextWord *word) {
    g_free(word->folded);
    g_free(word);
}

static bool is_in_word(const char *at) {
    return g_unichar_isalnum(g_utf8_get_char(at)) || g_unichar_ismark(g_utf8_get_char(at));
}

static GPtrArray *words_of(const char *text) {
    GPtrArray *words = LIST_OF(word_free);
    for (const char *start = text, *end; *start != '\0'; start = end) {
        for (end = start; is_in_word(end);) {
            end = g_utf8_next_char(end);
        }
        if (end > start) {
            LIST_ADD(words, TextWord, start, end, fold_word(start, end));
        } else {
            end = g_utf8_next_char(end);
        }
    }
    return words;
}

/* A full name is kept without its spaces: all of its words, any two, or one after an initial. */
static void add_full_names(const Anonymiser *anonymiser, const GPtrArray *words) {
    GHashTable *names = anonymiser->class;
    g_autoptr(GString) whole = g_string_new(NULL);
    FOR_EACH (const TextWord, first, words) {
        g_string_append(whole, first->folded);
        FOR_EACH (const TextWord, second, words) {
            const gsize shorter = MIN(strlen(first->folded), strlen(second->folded));
            if (first != second && words->len <= MOST_WORDS &&
                (words->len == 2 || shorter >= SHORTEST_WORD)) {
                g_hash_table_add(names, g_strconcat(first->folded, second->folded, NULL));
            }
            if (first != second && strlen(second->folded) >= SHORTEST_WORD &&
                words->len <= MOST_WORDS) {
                g_autofree char *initial = g_utf8_substring(first->folded, 0, 1);
                g_hash_table_add(anonymiser->words, g_strconcat(initial, second->folded, NULL));
            }
        }
    }
    if (whole->len >= SHORTEST_NAME) {
        g_hash_table_add(names, g_strdup(whole->str));
    }
}

static GHashTable *name_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Anonymiser *anonymiser_new(void) {
    GRegex *signature = g_regex_new(
        "(?:^[^\\w\\n]*(?:Names?|NAMES?|(?i:authors?|auteurs?|students?|nom|prénom|étudiante?s?)"
        "(?: \\w+)?) *:|@author|(?i:written|made) by) "
        "*\\K[^\\n*]+|(?<![\\w.+-])[\\w.+-]+@\\w[\\w.-]+",
        G_REGEX_MULTILINE, 0, NULL);
    return g_memdup2(&(Anonymiser){name_set(), name_set(), signature}, sizeof(Anonymiser));
}

void anonymiser_free(Anonymiser *anonymiser) {
    g_hash_table_unref(anonymiser->class);
    g_hash_table_unref(anonymiser->words);
    g_regex_unref(anonymiser->signature);
    g_free(anonymiser);
}

/* A short number is in many an output. */
static void learn_name(const Anonymiser *anonymiser, const char *name) {
    g_autofree char *own = g_strndup(or_empty(name), strcspn(or_empty(name), "@"));
    g_autoptr(GPtrArray) words = words_of(own);
    add_full_names(anonymiser, words);
    FOR_EACH (const TextWord, word, words) {
        const bool is_number = word->folded[strspn(word->folded, G_CSET_DIGITS)] == '\0';
        if (strlen(word->folded) >= (is_number ? SHORTEST_NAME : 2)) {
            g_hash_table_add(anonymiser->words, g_strdup(word->folded));
        }
    }
}

void anonymiser_learn(Anonymiser *anonymiser, const ExamResult *result) {
    learn_name(anonymiser, result->student);
    learn_name(anonymiser, result->participant);
    FOR_EACH (const Member, member, result->hand_in->members) {
        learn_name(anonymiser, member->name);
        learn_name(anonymiser, member->number);
        learn_name(anonymiser, member->email);
    }
}

/* ---- Texts ---- */

/* Many names are also words. So in code, a part of a name is hidden only where it is written like
 * one, or lies in a path. */
typedef enum { IN_CODE, IN_PROSE } TextKind;

static bool is_capitalised(const TextWord *word) {
    return g_unichar_isupper(g_utf8_get_char(word->start)) &&
           g_unichar_islower(g_utf8_get_char(g_utf8_next_char(word->start)));
}

static bool is_in_path(const TextWord *word) {
    return *word->end == '/' ||
           (*word->end == '.' && strspn(word->end + 1, "ch") == 1 && !is_in_word(word->end + 2));
}

/* Whether it is a word of someone's name, numbered or not; or starts or ends with a long one. */
static bool names_someone(const Anonymiser *anonymiser, const TextWord *word) {
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(word->folded), G_CSET_DIGITS, ' '));
    const size_t length = strlen(bare);
    bool names = (strlen(word->folded) >= SHORTEST_WORD || is_capitalised(word)) &&
                 g_hash_table_contains(anonymiser->words, word->folded);
    names |= length >= SHORTEST_WORD && (g_hash_table_contains(anonymiser->words, bare) ||
                                         g_hash_table_contains(anonymiser->class, bare));
    for (size_t cut = SHORTEST_NAME; !names && cut < MIN(length, LONGEST_PART); cut++) {
        g_autofree char *start = g_strndup(bare, cut);
        names = g_hash_table_contains(anonymiser->words, start) ||
                g_hash_table_contains(anonymiser->words, bare + length - cut);
    }
    return names;
}

/* How many words, from this one on, spell a full name; or 0. Two may come in either order. */
static guint full_name_at(GHashTable *names, const GPtrArray *words, guint at) {
    g_autoptr(GString) joined = g_string_new(NULL);
    guint longest = 0;
    for (guint i = at; i < MIN(words->len, at + MOST_WORDS); i++) {
        const TextWord *word = words->pdata[i];
        const char *gap = i > at ? ((const TextWord *)words->pdata[i - 1])->end : word->start;
        if (word->start - gap > WIDEST_GAP || gap + strspn(gap, " _-.,'") < word->start) {
            break;
        }
        g_autofree char *reversed = g_strconcat(word->folded, joined->str, NULL);
        g_string_append(joined, word->folded);
        if (g_hash_table_contains(names, joined->str) || g_hash_table_contains(names, reversed)) {
            longest = i - at + 1;
        }
    }
    return longest;
}

static char *without_names(const Anonymiser *anonymiser, const char *text, TextKind setting) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GPtrArray) words = words_of(valid);
    GString *shown = g_string_new(NULL);
    const char *copied = valid;
    for (guint i = 0; i < words->len; i++) {
        const TextWord *word = words->pdata[i];
        const guint full = full_name_at(anonymiser->class, words, i);
        const bool is_variable = setting == IN_CODE && !is_capitalised(word) && !is_in_path(word);
        if (full > 0 || (!is_variable && names_someone(anonymiser, word))) {
            g_string_append_printf(shown, "%.*s" MASKED, (int)(word->start - copied), copied);
            i += MAX(full, 1) - 1;
            copied = ((const TextWord *)words->pdata[i])->end;
        }
    }
    g_string_append(shown, copied);
    return g_string_free(shown, FALSE);
}

/* A signature may spell a name in a way that we do not know. */
static char *without_signature(const Anonymiser *anonymiser, const char *text) {
    g_autofree char *nameless = without_names(anonymiser, text, IN_PROSE);
    char *shown = g_regex_replace_literal(anonymiser->signature, nameless, -1, 0, MASKED, 0, NULL);
    return shown != NULL ? shown : g_steal_pointer(&nameless);
}

static void append_code(const Anonymiser *anonymiser, GString *shown, const char *start,
                        const char *end) {
    g_autofree char *code = g_strndup(start, end - start);
    g_autofree char *nameless = without_names(anonymiser, code, IN_CODE);
    g_string_append(shown, nameless);
}

static char *masked_c(const Anonymiser *anonymiser, const char *text) {
    g_autoptr(GPtrArray) tokens = lex(text);
    GString *shown = g_string_new(NULL);
    const char *copied = text;
    FOR_EACH (const Token, token, tokens) {
        if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING) {
            g_autofree char *prose = g_strndup(text + token->offset, token->end - token->offset);
            g_autofree char *nameless = token->kind == TOKEN_COMMENT
                                            ? without_signature(anonymiser, prose)
                                            : without_names(anonymiser, prose, IN_PROSE);
            append_code(anonymiser, shown, copied, text + token->offset);
            g_string_append(shown, nameless);
            copied = text + token->end;
        }
    }
    append_code(anonymiser, shown, copied, strchr(copied, '\0'));
    return g_string_free(shown, FALSE);
}

char *anonymise_prose(const Anonymiser *anonymiser, const char *text) {
    return without_signature(anonymiser, text);
}

/* ---- Results ---- */

typedef char *Masker(const Anonymiser *anonymiser, const char *text);

static char *masked_words(const Anonymiser *anonymiser, const char *text) {
    return without_names(anonymiser, text, IN_PROSE);
}

static void anonymise_text(const Anonymiser *anonymiser, Masker *masker, char **text) {
    g_autofree char *old = *text;
    *text = old != NULL ? masker(anonymiser, old) : NULL;
}

static void anonymise_message(const Anonymiser *anonymiser, Message **message) {
    g_autoptr(Message) old = *message;
    if (old == NULL) {
        return;
    }
    g_auto(GStrv) arguments = g_strdupv(old->arguments);
    g_autofree char *file = g_strdup(old->file);
    for (GStrv argument = arguments; *argument != NULL; argument++) {
        anonymise_text(anonymiser, masked_words, argument);
    }
    anonymise_text(anonymiser, masked_words, &file);
    g_autoptr(Message) masked = message_new(old->id, (const char *const *)arguments);
    *message = message_about(masked, file);
}

static void anonymise_receipt(const Anonymiser *anonymiser, const GPtrArray *receipt) {
    FOR_EACH (ReceiptLine, line, receipt) {
        anonymise_message(anonymiser, &line->what);
    }
}

static void anonymise_messages(const Anonymiser *anonymiser, GPtrArray *messages) {
    for (guint i = 0; i < messages->len; i++) {
        anonymise_message(anonymiser, (Message **)&messages->pdata[i]);
    }
}

/* Lists share their findings, so each is replaced. A tool's own report quotes whole lines. */
static void anonymise_findings(const Anonymiser *anonymiser, GPtrArray *findings) {
    FOR_EACH (Finding, old, findings) {
        Finding *finding = finding_new(old->kind, old->file, old->line, message_ref(old->what));
        anonymise_text(anonymiser, masked_words, &finding->file);
        anonymise_message(anonymiser, &finding->what);
        finding->raw = old->raw != NULL ? without_signature(anonymiser, old->raw) : NULL;
        findings->pdata[old_index] = finding;
        finding_unref(old);
    }
}

static void anonymise_comments(const Anonymiser *anonymiser, const GPtrArray *comments) {
    FOR_EACH (Comment, comment, comments) {
        anonymise_text(anonymiser, without_signature, &comment->text);
        anonymise_text(anonymiser, masked_words, &comment->file);
    }
}

static void anonymise_mark(const Anonymiser *anonymiser, Mark *mark) {
    anonymise_comments(anonymiser, mark->comments);
    anonymise_receipt(anonymiser, mark->receipt);
    anonymise_text(anonymiser, without_signature, &mark->override_comment);
    anonymise_messages(anonymiser, mark->notes);
    anonymise_findings(anonymiser, mark->findings);
    FOR_EACH (Mend, mend, mark->mends) {
        anonymise_text(anonymiser, masked_words, &mend->file);
        anonymise_text(anonymiser, masked_c, &mend->before);
        anonymise_text(anonymiser, masked_c, &mend->after);
    }
    FOR_EACH (Outcome, outcome, mark->outcomes) {
        anonymise_message(anonymiser, &outcome->message);
        anonymise_findings(anonymiser, outcome->findings);
        anonymise_text(anonymiser, without_signature, &outcome->answer);
        anonymise_text(anonymiser, without_signature, &outcome->dialogue);
        anonymise_text(anonymiser, masked_words, &outcome->grids);
    }
}

void anonymise_result(const Anonymiser *anonymiser, ExamResult *result) {
    anonymise_messages(anonymiser, result->reasons);
    anonymise_receipt(anonymiser, result->receipt);
    FOR_EACH (const OwnTotal, own, result->own_totals) {
        anonymise_receipt(anonymiser, own->receipt);
    }
    anonymise_comments(anonymiser, result->comments);
    anonymise_findings(anonymiser, result->findings);
    FOR_EACH (ReviewItem, item, result->items) {
        anonymise_message(anonymiser, &item->reason);
        anonymise_text(anonymiser, masked_words, &item->file);
    }
    FOR_EACH (Mark, mark, result->marks) {
        anonymise_mark(anonymiser, mark);
    }
    FOR_EACH (SourceFile, source, result->sources) {
        anonymise_text(anonymiser, has_c_suffix(source->name) ? masked_c : without_signature,
                       &source->text);
        anonymise_text(anonymiser, masked_words, &source->name);
        g_free(source->origin);
        source->origin = g_strdup(source->name);
    }
}
