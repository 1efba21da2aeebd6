#include "exam/statement.h"

#include "base/encoding.h"
#include "base/list.h"
#include "base/text.h"

enum { DEEPEST = 6, LONGEST = 3000 };

typedef struct {
    char *title;   /* In lower case. */
    char *numbers; /* The first of its own and of each heading above it: " 1 2". */
    GString *text;
} Heading;

static void heading_free(Heading *heading) {
    g_free(heading->title);
    g_free(heading->numbers);
    g_string_free(heading->text, TRUE);
    g_free(heading);
}

/* Appends the first number of a text, and returns what follows it. */
static const char *take_number(GString *numbers, const char *text) {
    text += strcspn(text, G_CSET_DIGITS);
    const size_t length = strspn(text, G_CSET_DIGITS);
    g_string_append_printf(numbers, "%s%.*s", length > 0 ? " " : "", (int)length, text);
    return text + length;
}

/* A line of prose goes on from the one before. */
static void append_line(GString *text, const char *line, bool is_fenced) {
    const bool is_prose =
        g_unichar_isalpha(g_utf8_get_char(line)) || (line[0] == '`' && line[1] != '`');
    if (is_prose && !is_fenced && text->len > 1 && !g_str_has_suffix(text->str, "\n\n") &&
        !g_str_has_suffix(text->str, "```\n")) {
        text->str[text->len - 1] = ' ';
    }
    g_string_append_printf(text, "%s\n", line);
}

static GPtrArray *read_headings(const char *markdown) {
    GPtrArray *headings = LIST_OF(heading_free);
    g_auto(GStrv) lines = g_strsplit(markdown, "\n", -1);
    const char *above[DEEPEST + 1] = {""};
    Heading *last = NULL;
    bool is_fenced = false;
    FOR_EACH_TEXT (line, lines) {
        const size_t level = strspn(line, "#");
        is_fenced ^= g_str_has_prefix(line, "```");
        if (is_fenced || level == 0 || level > DEEPEST || line[level] != ' ') {
            if (last != NULL) {
                append_line(last->text, line, is_fenced);
            }
            continue;
        }
        g_autofree char *words = g_strndup(line, strcspn(line, "("));
        GString *numbers = g_string_new(above[level - 1]);
        take_number(numbers, last == NULL && level == 1 ? "" : words); /* Not the title's year. */
        last = LIST_ADD(headings, Heading, g_utf8_casefold(line, -1), g_string_free(numbers, FALSE),
                        g_string_new(NULL));
        for (size_t below = level; below <= DEEPEST; below++) {
            above[below] = last->numbers;
        }
    }
    return headings;
}

/* Whether they end alike; and start alike, if the question has several. */
static bool has_numbers(const Heading *heading, const char *numbers) {
    const char *last = strrchr(numbers, ' ');
    return last != NULL && g_str_has_suffix(heading->numbers, last) &&
           (last == numbers || (strrchr(heading->numbers, ' ') != heading->numbers &&
                                strtol(heading->numbers, NULL, 10) == strtol(numbers, NULL, 10)));
}

/* NULL unless just one has these words in its title; or, without words, has these numbers. */
static const Heading *only_heading(const GPtrArray *headings, const char *words,
                                   const char *numbers) {
    g_autofree char *lower = words != NULL ? g_utf8_casefold(words, -1) : NULL;
    const Heading *found = NULL;
    int count = 0;
    FOR_EACH (const Heading, heading, headings) {
        if (lower != NULL ? strstr(heading->title, lower) != NULL : has_numbers(heading, numbers)) {
            found = heading;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

char *statement_of(const Exam *exam, const Question *question) {
    g_autofree char *path = exam_path(exam, "subject", "README.md");
    g_autofree char *markdown = read_text(path, NULL);
    g_autoptr(GPtrArray) headings = read_headings(markdown != NULL ? markdown : "");
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (const char *rest = question->id; *rest != '\0';) {
        rest = take_number(numbers, rest);
    }
    const Heading *found = only_heading(headings, question->id, "");
    found = found != NULL ? found : only_heading(headings, question->title, "");
    found = found != NULL ? found : only_heading(headings, NULL, numbers->str);
    return found != NULL ? g_strstrip(shorten(found->text->str, LONGEST)) : NULL;
}
