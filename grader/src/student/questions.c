#include "student/questions.h"

#include "base/error.h"
#include "base/list.h"
#include "base/names.h"
#include "base/text.h"
#include "report/terminal.h"

enum { MOST_SUGGESTIONS = 3, LONGEST_WORD = 80 };

char *in_words(const GPtrArray *names, const char *last) {
    GString *text = g_string_new(NULL);
    FOR_EACH (const char, name, names) {
        if (name_index > 0 && name_index + 1 == names->len) {
            g_string_append_printf(text, " %s %s", last, name);
        } else {
            g_string_append_printf(text, "%s%s", name_index > 0 ? ", " : "", name);
        }
    }
    return g_string_free(text, FALSE);
}

/* ---- What a word means ---- */

static const char *ending_of(const char *id) {
    return strrchr(id, '.') != NULL ? strrchr(id, '.') + 1 : id;
}

/* "part1" starts part1.q2 and part1b, but not part10. */
static bool starts_id(const char *word, const char *id) {
    const size_t length = strlen(word);
    return length > 0 && g_ascii_strncasecmp(word, id, length) == 0 &&
           !(g_ascii_isdigit(id[length - 1]) && g_ascii_isdigit(id[length])) &&
           !(g_ascii_isalpha(id[length - 1]) && g_ascii_isalpha(id[length]));
}

static bool is_only_ending(const Exam *exam, const Question *question, const char *word) {
    FOR_EACH (const Question, other, exam->questions) {
        if ((g_ascii_strcasecmp(word, ending_of(other->id)) == 0) != (other == question)) {
            return false;
        }
    }
    return true;
}

static bool is_an_id(const GPtrArray *exams, const char *word) {
    FOR_EACH (const Exam, exam, exams) {
        if (exam_question(exam, word) != NULL) {
            return true;
        }
    }
    return false;
}

static bool means(const GPtrArray *exams, const char *word, const Exam *exam,
                  const Question *question) {
    if (is_an_id(exams, word)) {
        return exam_question(exam, word) == question;
    }
    return starts_id(word, question->id) || is_only_ending(exam, question, word) ||
           list_contains(question->defines, word) || g_strcmp0(question->file, word) == 0;
}

/* ---- What a word was meant to be ---- */

typedef struct {
    char *typed;
    int distance;
    GPtrArray *names; /* What to type instead: all that lie at that distance. */
} Nearest;

/* In lower case, without punctuation. */
static char *letters_of(const char *text) {
    GString *letters = g_string_new(NULL);
    for (; *text != '\0' && letters->len < LONGEST_WORD; text++) {
        if (g_ascii_isalnum(*text)) {
            g_string_append_c(letters, g_ascii_tolower(*text));
        }
    }
    return g_string_free(letters, FALSE);
}

static void consider(Nearest *nearest, const char *spelling, const char *name) {
    g_autofree char *letters = letters_of(spelling);
    const int distance = edit_distance(nearest->typed, letters);
    if (distance < nearest->distance) {
        nearest->distance = distance;
        g_ptr_array_set_size(nearest->names, 0);
    }
    if (distance == nearest->distance && nearest->names->len < MOST_SUGGESTIONS) {
        names_add(nearest->names, name);
    }
}

/* "" if more than half of the word would have to change. */
static char *suggest(const GPtrArray *exams, const char *word) {
    g_autofree char *typed = letters_of(word);
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    Nearest nearest = {typed, (int)(strlen(typed) + 1) / 2, names};
    FOR_EACH (const Exam, exam, exams) {
        FOR_EACH (const Question, question, exam->questions) {
            g_autofree char *start = g_strndup(question->id, strcspn(question->id, "."));
            consider(&nearest, question->id, question->id);
            consider(&nearest, ending_of(question->id), question->id);
            consider(&nearest, start, start);
            FOR_EACH_TEXT (name, question->defines) {
                consider(&nearest, name, question->id);
            }
        }
    }
    g_autofree char *choices = in_words(names, "or");
    return names->len > 0 ? g_strdup_printf(" Did you mean %s?", choices) : g_strdup("");
}

static bool refuse(const GPtrArray *exams, const char *word, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    FOR_EACH (const Exam, exam, exams) {
        g_string_append_printf(known, "\n  %s:", exam->name);
        FOR_EACH (const Question, question, exam->questions) {
            g_string_append_printf(known, " %s", question->id);
        }
    }
    g_autofree char *suggestion = suggest(exams, word);
    g_autofree char *list = fold_lines(known->str, SCREEN_COLUMNS);
    return set_error(error, "there is no question \"%s\".%s\nThe questions are:%s", word,
                     suggestion, list);
}

/* ---- The list ---- */

static bool add_meant(const GPtrArray *exams, const char *word, GHashTable *meant,
                      const Exam **owner, GError **error) {
    bool is_known = false;
    FOR_EACH (const Exam, exam, exams) {
        FOR_EACH (Question, question, exam->questions) {
            if (!means(exams, word, exam, question)) {
                continue;
            }
            if (*owner != NULL && *owner != exam) {
                return set_error(error,
                                 "that names questions of both %s and %s: add EXAM=%s or EXAM=%s",
                                 (*owner)->name, exam->name, (*owner)->name, exam->name);
            }
            *owner = exam;
            is_known = true;
            g_hash_table_add(meant, question);
        }
    }
    return is_known || refuse(exams, word, error);
}

GPtrArray *choose_questions(const GPtrArray *exams, const char *typed, const Exam **owner,
                            GError **error) {
    g_autoptr(GHashTable) meant = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) words = split_list(typed);
    *owner = NULL;
    FOR_EACH_TEXT (word, words) {
        if (!add_meant(exams, word, meant, owner, error)) {
            return NULL;
        }
    }
    if (*owner == NULL) {
        refuse(exams, typed, error);
        return NULL;
    }
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (Question, question, (*owner)->questions) {
        if (g_hash_table_contains(meant, question)) {
            g_ptr_array_add(chosen, question);
        }
    }
    return chosen;
}
