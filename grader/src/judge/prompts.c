#include "judge/difference.h"

#include "base/list.h"

enum { MOST_PLACES = 32, LONGEST_PROMPT = 500 };

/* ---- What a prompt looks like ---- */

/* Sets of lines, each by its gist. */
typedef struct {
    GHashTable *typed;    /* The input's lines. */
    GHashTable *answers;  /* Those and its words, and the expected output's lines. */
    GHashTable *openings; /* What was printed before the first read. */
} Lines;

/* Without its digits, spaces and capitals, so that "Number 1" is like "number 2". */
static char *gist_of(const char *line) {
    g_autofree char *lower = g_utf8_strdown(line, -1);
    GString *gist = g_string_new(NULL);
    for (const char *byte = lower; *byte != '\0'; byte++) {
        if (!g_ascii_isdigit(*byte) && !g_ascii_isspace(*byte)) {
            g_string_append_c(gist, *byte);
        }
    }
    return g_string_free(gist, FALSE);
}

static GHashTable *add_gists(GHashTable *set, const char *text, const char *separators) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    set = set != NULL ? set : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_TEXT (part, parts) {
        g_hash_table_add(set, gist_of(part));
    }
    return set;
}

static int count_words(const char *line) {
    int words = 0;
    for (bool was_letter = false; *line != '\0'; line = g_utf8_next_char(line)) {
        const bool is_letter = g_unichar_isalpha(g_utf8_get_char(line));
        words += is_letter && !was_letter;
        was_letter = is_letter;
    }
    return words;
}

/* `line` has its line break, if it was printed with one. */
static bool is_prompt(const Lines *lines, const char *line) {
    g_autofree char *gist = gist_of(line);
    const bool has_digit = strpbrk(line, "0123456789") != NULL;
    if (*gist == '\0') {
        return !has_digit;
    }
    if (strchr(":?>=", gist[strlen(gist) - 1]) != NULL) {
        return !g_hash_table_contains(lines->typed, gist);
    }
    if (g_hash_table_contains(lines->answers, gist)) {
        return false;
    }
    return g_hash_table_contains(lines->openings, gist) ||
           (!has_digit && count_words(line) >= (g_str_has_suffix(line, "\n") ? 2 : 1));
}

/* The length of a prompt of the reference's that starts here in the expected output, or 0. Nothing
 * tells where the reference reads, so only its marks show it: and "Sum: 5" is an answer. */
static size_t expected_prompt_length(const Lines *lines, const char *rest) {
    g_autofree char *text = g_strndup(rest, LONGEST_PROMPT);
    const size_t start = strspn(text, " \t\n");
    const size_t mark = start + strcspn(text + start, ":?>\n");
    const size_t end = mark + strspn(text + mark, ":?>");
    if (end == mark) {
        return 0;
    }
    const char *next = text + end + strspn(text + end, " \t");
    g_autofree char *prompt = g_strndup(text + start, end - start);
    g_autofree char *gist = gist_of(prompt);
    const bool is_label = g_str_has_suffix(gist, ":") && count_words(prompt) < 2 && *next != '\n' &&
                          !(g_ascii_isalpha(*next) && strcspn(next, ":?") < strcspn(next, "\n"));
    const bool is_data = g_ascii_isdigit(*prompt) || g_hash_table_contains(lines->typed, gist) ||
                         (g_str_has_suffix(gist, "->") && strlen(gist) > 2);
    return is_label || is_data ? 0 : (size_t)(next - text);
}

/* ---- The comparison: each way of leaving prompts out leads to a place in the expected text ----
 */

typedef struct {
    Lines lines;
    const char *expected;
    Standard standard;
    size_t done;    /* How much of the actual output has been followed. */
    GArray *places; /* size_t: where in `expected` that may have led. */
    Places furthest;
} PromptSearch;

static void add_place(GArray *places, size_t place) {
    guint index = 0;
    while (index < places->len && g_array_index(places, size_t, index) < place) {
        index++;
    }
    if (index == places->len || g_array_index(places, size_t, index) != place) {
        g_array_insert_val(places, index, place);
    }
}

static bool splits_word(const char *text, size_t place) {
    return place > 0 && is_in_word(text[place - 1]) && is_in_word(text[place]);
}

typedef enum { PIECE_ANSWER, PIECE_PROMPT, PIECE_LAST } PieceKind;

static void follow_piece(PromptSearch *search, const char *piece, PieceKind kind) {
    g_autoptr(GArray) before = search->places;
    search->places =
        kind == PIECE_PROMPT ? g_array_copy(before) : g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = MAX(before->len, MOST_PLACES) - MOST_PLACES; i < before->len; i++) {
        const size_t from = g_array_index(before, size_t, i);
        Places at;
        const bool agrees = (kind == PIECE_LAST ? texts_agree : text_begins)(
            piece, search->expected + from, search->standard, &at);
        at = (Places){search->done + at.actual, from + at.expected};
        const bool is_whole = at.expected == from || !splits_word(search->expected, at.expected) ||
                              search->standard.comparison & COMPARE_NUMBERS_ONLY;
        if (agrees && is_whole) {
            add_place(search->places, at.expected);
        } else if (kind != PIECE_PROMPT && at.actual >= search->furthest.actual) {
            search->furthest = at;
        }
    }
    search->done += strlen(piece);
}

/* A turn is an answer, then the lines that are prompts. */
static void follow_turn(PromptSearch *search, const char *turn) {
    g_autoptr(GPtrArray) prompts = LIST_OF(g_free);
    g_autofree char *answer = g_strdup(turn);
    for (size_t end = strlen(turn); end > 0;) {
        const char *line_break = memrchr(answer, '\n', end - 1);
        end = line_break != NULL ? (size_t)(line_break + 1 - answer) : 0;
        if (!is_prompt(&search->lines, answer + end)) {
            break;
        }
        g_ptr_array_add(prompts, g_strdup(answer + end));
        answer[end] = '\0';
    }
    follow_piece(search, answer, PIECE_ANSWER);
    for (guint i = prompts->len; i > 0; i--) {
        follow_piece(search, prompts->pdata[i - 1], PIECE_PROMPT);
    }
}

static void skip_expected_prompts(PromptSearch *search) {
    for (guint i = 0; i < search->places->len; i++) {
        const size_t from = g_array_index(search->places, size_t, i);
        const size_t to = from + expected_prompt_length(&search->lines, search->expected + from);
        add_place(search->places, to);
        add_place(search->places, to + (to > from && search->expected[to] == '\n'));
    }
}

/* What was printed in one word stays one word, though a read came in between. */
static bool runs_on(const Lines *lines, const GString *turn, const char *next) {
    if (turn->len == 0 || !is_in_word(turn->str[turn->len - 1]) || !is_in_word(*next)) {
        return false;
    }
    const char *line_break = strrchr(turn->str, '\n');
    return turn->len > LONGEST_PROMPT ||
           !is_prompt(lines, line_break != NULL ? line_break + 1 : turn->str);
}

bool agree_but_for_prompts(char *const *turns, const char *expected, const char *input,
                           Standard standard, Places *at) {
    g_autoptr(GHashTable) typed = add_gists(NULL, input, "\n");
    g_autoptr(GHashTable) answers = add_gists(add_gists(NULL, input, " \t\n"), input, "\n");
    g_autoptr(GHashTable) openings = add_gists(NULL, turns[0], "\n");
    PromptSearch search = {{typed, add_gists(answers, expected, "\n"), openings},
                           expected,
                           standard,
                           .places = g_array_new(FALSE, FALSE, sizeof(size_t))};
    add_place(search.places, 0);
    g_autoptr(GString) turn = g_string_new(*turns);
    for (; turns[1] != NULL; g_string_append(turn, *++turns)) {
        if (!runs_on(&search.lines, turn, turns[1])) {
            follow_turn(&search, turn->str);
            skip_expected_prompts(&search);
            g_string_truncate(turn, 0);
        }
    }
    follow_piece(&search, turn->str, PIECE_LAST);
    g_autoptr(GArray) ends = search.places;
    *at = search.furthest;
    return ends->len > 0;
}
