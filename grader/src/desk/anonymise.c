#include "desk/anonymise.h"

#include "base/files.h"
#include "base/list.h"
#include "base/names.h"
#include "csource/lexer.h"
#include "report/wording.h"

enum { SHORTEST_WORD = 3, SHORTEST_PART = 4, SHORTEST_NAME = 5, WIDEST_GAP = 2, MOST_WORDS = 8 };

struct Anonymiser {
    GHashTable *class; /* The full names of everyone: see add_full_names. */
    GHashTable *words; /* And each word of those. */
    GRegex *signature;
};

/* How one student's texts are masked. */
typedef struct {
    const Anonymiser *anonymiser;
    GPtrArray *words; /* Word, of their name and their number. */
    GHashTable *full; /* Their own full names. */
} Veil;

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

/* A full name is kept without its spaces: all of its words, or any two. */
static void add_full_names(GHashTable *names, const GPtrArray *words) {
    g_autoptr(GString) whole = g_string_new(NULL);
    FOR_EACH (const TextWord, first, words) {
        g_string_append(whole, first->folded);
        FOR_EACH (const TextWord, second, words) {
            const gsize shorter = MIN(strlen(first->folded), strlen(second->folded));
            if (first != second && words->len <= MOST_WORDS &&
                (words->len == 2 || shorter >= SHORTEST_WORD)) {
                g_hash_table_add(names, g_strconcat(first->folded, second->folded, NULL));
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

static void add_person(const Veil *veil, const char *name, const char *number) {
    GPtrArray *words = words_of(name);
    add_full_names(veil->full, words);
    g_ptr_array_extend_and_steal(veil->words, words);
    g_ptr_array_extend_and_steal(veil->words, words_of(or_empty(number)));
}

static Veil veil_of(const Anonymiser *anonymiser, const ExamResult *result) {
    const Veil veil = {anonymiser, LIST_OF(word_free), name_set()};
    if (result != NULL) {
        add_person(&veil, result->student, result->participant);
        FOR_EACH (const Member, member, result->hand_in->members) {
            add_person(&veil, member->name, member->number);
        }
    }
    return veil;
}

static void veil_clear(Veil *veil) {
    g_ptr_array_unref(veil->words);
    g_hash_table_unref(veil->full);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Veil, veil_clear)

void anonymiser_learn(Anonymiser *anonymiser, const ExamResult *result) {
    g_auto(Veil) veil = veil_of(anonymiser, result);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(veil.full, NULL);
    FOR_EACH_TEXT (name, names) {
        g_hash_table_add(anonymiser->class, g_strdup(name));
    }
    FOR_EACH (const TextWord, word, veil.words) {
        if (strlen(word->folded) >= SHORTEST_WORD) {
            g_hash_table_add(anonymiser->words, g_strdup(word->folded));
        }
    }
}

/* ---- Texts ---- */

/* Many names are also words. So in code and in the grader's own sentences, a part of a name is
 * hidden only where it is written like one, or lies in a path. */
typedef enum { IN_CODE, IN_PROSE } TextKind;

static bool is_capitalised(const TextWord *word) {
    return g_unichar_isupper(g_utf8_get_char(word->start)) &&
           g_unichar_islower(g_utf8_get_char(g_utf8_next_char(word->start)));
}

static bool is_in_path(const TextWord *word) {
    return *word->end == '/' ||
           (*word->end == '.' && strspn(word->end + 1, "ch") == 1 && !is_in_word(word->end + 2));
}

static bool is_own_name(const Veil *veil, const TextWord *word, TextKind setting) {
    const bool is_suspect = setting == IN_PROSE || is_capitalised(word) || is_in_path(word);
    FOR_EACH (const TextWord, own, veil->words) {
        const gsize length = strlen(own->folded);
        const bool is_same = g_str_equal(word->folded, own->folded);
        if (length >= SHORTEST_PART   ? is_suspect && strstr(word->folded, own->folded) != NULL
            : length >= SHORTEST_WORD ? is_suspect && is_same && !g_ascii_isdigit(*own->folded)
                                      : is_same && is_capitalised(word)) {
            return true;
        }
    }
    return false;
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

static char *without_names(const Veil *veil, const char *text, TextKind setting) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GPtrArray) words = words_of(valid);
    GString *shown = g_string_new(NULL);
    const char *copied = valid;
    for (guint i = 0; i < words->len; i++) {
        const TextWord *word = words->pdata[i];
        const guint full =
            full_name_at(setting == IN_PROSE ? veil->anonymiser->class : veil->full, words, i);
        const bool is_classmate = setting == IN_PROSE && is_capitalised(word) &&
                                  g_hash_table_contains(veil->anonymiser->words, word->folded);
        if (full > 0 || is_classmate || is_own_name(veil, word, setting)) {
            g_string_append_printf(shown, "%.*s" MASKED, (int)(word->start - copied), copied);
            i += MAX(full, 1) - 1;
            copied = ((const TextWord *)words->pdata[i])->end;
        }
    }
    g_string_append(shown, copied);
    return g_string_free(shown, FALSE);
}

/* A signature may spell a name in a way that we do not know. */
static char *without_signature(const Veil *veil, const char *text) {
    g_autofree char *nameless = without_names(veil, text, IN_PROSE);
    char *shown =
        g_regex_replace_literal(veil->anonymiser->signature, nameless, -1, 0, MASKED, 0, NULL);
    return shown != NULL ? shown : g_steal_pointer(&nameless);
}

static void append_code(const Veil *veil, GString *shown, const char *start, const char *end) {
    g_autofree char *code = g_strndup(start, end - start);
    g_autofree char *nameless = without_names(veil, code, IN_CODE);
    g_string_append(shown, nameless);
}

static char *masked_c(const Veil *veil, const char *text) {
    g_autoptr(GPtrArray) tokens = lex(text);
    GString *shown = g_string_new(NULL);
    const char *copied = text;
    FOR_EACH (const Token, token, tokens) {
        if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING) {
            g_autofree char *prose = g_strndup(text + token->offset, token->end - token->offset);
            g_autofree char *nameless = token->kind == TOKEN_COMMENT
                                            ? without_signature(veil, prose)
                                            : without_names(veil, prose, IN_PROSE);
            append_code(veil, shown, copied, text + token->offset);
            g_string_append(shown, nameless);
            copied = text + token->end;
        }
    }
    append_code(veil, shown, copied, strchr(copied, '\0'));
    return g_string_free(shown, FALSE);
}

char *anonymise_prose(const Anonymiser *anonymiser, const ExamResult *about, const char *text) {
    g_auto(Veil) veil = veil_of(anonymiser, about);
    return without_signature(&veil, text);
}

/* ---- Results ---- */

typedef char *Masker(const Veil *veil, const char *text);

static char *masked_message(const Veil *veil, const char *text) {
    return without_names(veil, text, IN_CODE);
}

static void anonymise_text(const Veil *veil, Masker *masker, char **text) {
    g_autofree char *old = *text;
    *text = old != NULL ? masker(veil, old) : NULL;
}

static void anonymise_message(const Veil *veil, Message **message) {
    g_autofree char *text = *message != NULL ? masked_message(veil, (*message)->text) : NULL;
    if (text != NULL && !g_str_equal(text, (*message)->text)) {
        message_unref(*message);
        *message = MESSAGE(MSG_QUOTED, text);
    }
}

static void anonymise_messages(const Veil *veil, GPtrArray *messages) {
    for (guint i = 0; i < messages->len; i++) {
        anonymise_message(veil, (Message **)&messages->pdata[i]);
    }
}

/* Lists share their findings, so each is replaced. A tool's own report quotes whole lines. */
static void anonymise_findings(const Veil *veil, GPtrArray *findings) {
    FOR_EACH (Finding, old, findings) {
        Finding *finding = finding_new(old->kind, old->file, old->line, message_ref(old->what));
        anonymise_text(veil, masked_message, &finding->file);
        anonymise_message(veil, &finding->what);
        finding->raw = old->raw != NULL ? without_signature(veil, old->raw) : NULL;
        findings->pdata[old_index] = finding;
        finding_unref(old);
    }
}

static void anonymise_comments(const Veil *veil, const GPtrArray *comments) {
    FOR_EACH (Comment, comment, comments) {
        anonymise_text(veil, without_signature, &comment->text);
        anonymise_text(veil, masked_message, &comment->file);
    }
}

static void anonymise_mark(const Veil *veil, Mark *mark) {
    anonymise_comments(veil, mark->comments);
    anonymise_messages(veil, mark->rulings);
    anonymise_messages(veil, mark->notes);
    anonymise_findings(veil, mark->findings);
    FOR_EACH (Mend, mend, mark->mends) {
        anonymise_text(veil, masked_message, &mend->file);
        anonymise_text(veil, masked_c, &mend->before);
        anonymise_text(veil, masked_c, &mend->after);
    }
    FOR_EACH (Outcome, outcome, mark->outcomes) {
        anonymise_message(veil, &outcome->message);
        anonymise_findings(veil, outcome->findings);
        anonymise_text(veil, without_signature, &outcome->answer);
        anonymise_text(veil, without_signature, &outcome->dialogue);
        anonymise_text(veil, masked_message, &outcome->grids);
    }
}

void anonymise_result(const Anonymiser *anonymiser, ExamResult *result) {
    g_auto(Veil) veil = veil_of(anonymiser, result);
    anonymise_messages(&veil, result->reasons);
    anonymise_messages(&veil, result->rulings);
    anonymise_comments(&veil, result->comments);
    anonymise_findings(&veil, result->findings);
    FOR_EACH (ReviewItem, item, result->items) {
        anonymise_message(&veil, &item->reason);
        anonymise_text(&veil, masked_message, &item->file);
    }
    FOR_EACH (Mark, mark, result->marks) {
        anonymise_mark(&veil, mark);
    }
    FOR_EACH (SourceFile, source, result->sources) {
        anonymise_text(&veil, has_c_suffix(source->name) ? masked_c : without_signature,
                       &source->text);
        anonymise_text(&veil, masked_message, &source->name);
        g_free(source->origin);
        source->origin = g_strdup(source->name);
    }
}
