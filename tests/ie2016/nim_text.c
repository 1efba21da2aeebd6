#include "nim_text.h"

#include "base/list.h"

#include <string.h>

/* Of a flood of output, only this many bytes at the end are read. */
enum { LONGEST_TEXT = 20000, LONGEST_NUMBER = 6, WIDEST_STRIDE = 6 };

#define PLAYER "(player|joueur|joueuse|jugador|jogador|giocatore|spieler|speler|j|p)"
#define HUMAN "(you|vous|tu|toi|human|humain|user|utilisateur|(?!.$)" PLAYER ")"
#define COMPUTER "([ck]omput\\w*|ordi\\w*|ordenador|rechner|machine|robot|bot|cpu|pc|ai|ia|i|je)"
#define WINS "\\bw[io]n(s|ner)?\\b|gagn|vainq|vi[ct]tor|victoire|remport|\\bgan[aoóh]|gew[io]nn"
#define LOSES "\\blos(e|es|t|er)\\b|\\bperd|pierde|verl(ier|or)|d[eé]fait|defeated"

static const GRegex *regex_of(const char *pattern) {
    static GHashTable *compiled;
    compiled = compiled != NULL ? compiled : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern)) {
        g_hash_table_insert(compiled, (void *)pattern,
                            g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
    }
    return g_hash_table_lookup(compiled, pattern);
}

bool says(const char *pattern, const char *text) {
    return g_regex_match(regex_of(pattern), text, 0, NULL);
}

static GStrv split_text(const char *text, const char *separators) {
    const size_t length = strlen(text);
    const char *tail =
        length > LONGEST_TEXT ? g_utf8_find_next_char(text + length - LONGEST_TEXT, NULL) : text;
    return g_strsplit_set(tail, separators, -1);
}

/* Up to `end`, or all of them if it is NULL. */
static const char *letters_of(const char *start, const char *end) {
    g_autoptr(GString) letters = g_string_new(NULL);
    for (; start != end && *start != '\0'; start = g_utf8_next_char(start)) {
        if (g_unichar_isalpha(g_utf8_get_char(start))) {
            g_string_append_unichar(letters, g_unichar_tolower(g_utf8_get_char(start)));
        }
    }
    return g_intern_string(letters->str);
}

const char *last_words(const char *text) {
    g_auto(GStrv) lines = split_text(text, "\n");
    const char *words = g_intern_string("");
    for (guint i = g_strv_length(lines); i > 0 && *words == '\0'; i--) {
        words = letters_of(lines[i - 1], NULL);
    }
    return words;
}

/* ---- The heaps ---- */

typedef struct {
    int value;
    int line;
    const char *before; /* The letters since the previous number, or the start of the line. */
    bool follows_heaps; /* That word is earlier on the line. */
    bool ends_line;     /* No letter or digit follows. */
} Number;

static void read_numbers(GArray *numbers, const char *line, int line_index) {
    bool follows_heaps = false;
    for (const char *rest = line, *digits; (digits = strpbrk(rest, "0123456789")) != NULL;) {
        const size_t length = strspn(digits, "0123456789");
        const bool is_negative = digits > line + 1 && strncmp(digits - 2, " -", 2) == 0;
        const int size = length > LONGEST_NUMBER ? G_MAXINT16 : (int)g_ascii_strtoll(digits, 0, 10);
        Number number = {is_negative ? -size : size, line_index, letters_of(rest, digits), 0, 0};
        rest = digits + length;
        follows_heaps |= strstr(number.before, "heaps") != NULL;
        number.follows_heaps = follows_heaps;
        number.ends_line = strpbrk(rest, "0123456789") == NULL && *letters_of(rest, NULL) == '\0';
        g_array_append_val(numbers, number);
    }
}

/* A place among all the numbers of a text, where `count` heaps may start. */
typedef struct {
    const Number *at;
    int before; /* How many numbers there are on each side; `after` includes this one. */
    int after;
    int count;
} Place;

static bool starts_line(Place place, int offset) {
    return offset == -place.before || offset == place.after ||
           place.at[offset].line != place.at[offset - 1].line;
}

static bool starts_run(Place place, int offset) {
    return starts_line(place, offset) || *place.at[offset].before != '\0';
}

/* "heaps: 12 5 3", with no word between the values. */
static bool is_row(Place place) {
    bool fits = starts_run(place, place.count);
    for (int i = 1; i < place.count; i++) {
        fits &= !starts_run(place, i);
    }
    return fits;
}

/* "A=12, B=5 and C=3" on one line if `is_column` is false; or one value on each line. */
static bool fills_lines(Place place, bool is_column) {
    bool fits = starts_line(place, 0) && starts_line(place, place.count);
    for (int i = 1; i < place.count; i++) {
        fits &= starts_line(place, i) == is_column;
    }
    return fits;
}

/* "heap 0: 12, heap 1: 5", where each heap takes `stride` numbers. */
static bool is_numbered(Place place, int stride) {
    bool fits = place.after >= stride * (place.count - 1) + 2 &&
                (place.at->value == 0 || place.at->value == 1);
    for (int i = 0; fits && i < place.count; i++) {
        const int label = i * stride;
        fits = place.at[label].value == place.at->value + i && !starts_line(place, label + 1);
    }
    return fits;
}

static void add_display(GArray *displays, Place place, int stride, const char *layout) {
    g_autofree char *shape = g_strdup_printf("%s %d %s", layout, stride, place.at->before);
    const Number *last = &place.at[place.count - 1];
    Display display = {.state.count = place.count,
                       .shape = g_intern_string(shape),
                       .as_asked = g_str_equal(layout, "row") && place.at->follows_heaps &&
                                   last->ends_line};
    for (int i = 0; i < place.count; i++) {
        display.state.heaps[i] = place.at[i * stride + (stride > 1)].value;
    }
    g_array_append_val(displays, display);
}

GArray *find_displays(const char *text, int count) {
    g_auto(GStrv) lines = split_text(text, "\n");
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(Number));
    for (int i = 0; lines[i] != NULL; i++) {
        read_numbers(numbers, lines[i], i);
    }
    GArray *displays = g_array_new(FALSE, FALSE, sizeof(Display));
    for (int i = 0; count > 0 && i + count <= (int)numbers->len; i++) {
        const Place place = {&g_array_index(numbers, Number, i), i, (int)numbers->len - i, count};
        if (is_row(place)) {
            add_display(displays, place, 1, "row");
        } else if (fills_lines(place, false)) {
            add_display(displays, place, 1, "sentence");
        } else if (fills_lines(place, true)) {
            add_display(displays, place, 1, "column");
        }
        for (int stride = 2; stride <= WIDEST_STRIDE; stride++) {
            if (is_numbered(place, stride)) {
                add_display(displays, place, stride, "numbered");
            }
        }
    }
    return displays;
}

static bool could_start_game(const Display *display) {
    bool could = says("^(row|numbered 2)", display->shape);
    for (int i = 0; i < display->state.count; i++) {
        could &= display->state.heaps[i] > 0 && display->state.heaps[i] < 100;
    }
    return could;
}

Heaps guess_heaps(const char *text) {
    for (int count = MAX_HEAPS; count >= 2; count--) {
        g_autoptr(GArray) displays = find_displays(text, count);
        for (guint i = displays->len; i > 0; i--) {
            if (could_start_game(&g_array_index(displays, Display, i - 1))) {
                return g_array_index(displays, Display, i - 1).state;
            }
        }
    }
    return (Heaps){0};
}

/* ---- The players ---- */

/* Interned and in lower case. A word keeps the digit or capital that follows it: "Player #1" gives
 * "player1", and "joueur B" gives "joueurb". */
static GPtrArray *words_of(const char *text) {
    GPtrArray *words = g_ptr_array_new();
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex_of("(\\pL+)(?:[^\\pL\\d\\n]*(?:(?:n[oº]?|num\\pL+)[^\\pL\\d\\n]*)?"
                           "(\\d(?!\\d))| ((?-i)[AB])\\b)?"),
                  text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_expand_references(match, "\\1\\2\\3", NULL);
        g_autofree char *lower = g_utf8_strdown(word, -1);
        g_ptr_array_add(words, (void *)g_intern_string(lower));
    }
    return words;
}

/* The last word that comes before every move of one player, and none of the other's. */
static const char *own_word(const GPtrArray *turns, guint parity) {
    const char *found = NULL;
    FOR_EACH (const char, word, (const GPtrArray *)turns->pdata[2 + parity]) {
        bool is_own = true;
        for (guint i = 1; i < turns->len; i++) { /* The first may hold a welcome to both. */
            is_own &= g_ptr_array_find(turns->pdata[i], word, NULL) == (i % 2 == parity);
        }
        found = is_own && (found == NULL || !says("\\d", found)) ? word : found;
    }
    return found;
}

static Names names_in_last_lines(const GPtrArray *prompts, guint count) {
    g_autoptr(GPtrArray) turns = LIST_OF(g_ptr_array_unref);
    FOR_EACH (const char, prompt, prompts) {
        g_autofree char *text = g_strchomp(g_strdup(prompt));
        g_auto(GStrv) lines = split_text(text, "\n");
        const guint length = g_strv_length(lines);
        g_autofree char *end = g_strjoinv("\n", lines + length - MIN(count, length));
        g_ptr_array_add(turns, words_of(end));
    }
    return (Names){own_word(turns, 0), own_word(turns, 1), false};
}

/* It looks ever further back from the question, since a report of the last move names the other. */
Names learn_names(const GPtrArray *prompts) {
    for (guint lines = 1; prompts->len >= 4 && lines <= 2 * MAX_HEAPS; lines += 1 + lines / 4) {
        const Names names = names_in_last_lines(prompts, lines);
        if (names.first != NULL && names.second != NULL) {
            const bool second_starts = says("2$", names.first) && says("1$", names.second);
            return second_starts ? (Names){names.second, names.first, false} : names;
        }
    }
    return (Names){0};
}

static Player player_called(const char *word, Names names) {
    if (word == names.first || word == names.second) {
        return word == names.first ? FIRST_PLAYER : SECOND_PLAYER;
    }
    if (says("^" PLAYER "2$", word) || (names.has_computer && says("^" COMPUTER "\\d?$", word))) {
        return SECOND_PLAYER;
    }
    return says("^" PLAYER "1$", word) || (names.has_computer && says("^" HUMAN "\\d?$", word))
               ? FIRST_PLAYER
               : NOBODY;
}

typedef struct {
    Player first;
    Player last;
} Mentions;

static Mentions mentions_in(const char *line, Names names) {
    Mentions mentions = {NOBODY, NOBODY};
    g_autoptr(GPtrArray) words = words_of(line);
    FOR_EACH (const char, word, words) {
        const Player player = player_called(word, names);
        mentions.first = mentions.first != NOBODY ? mentions.first : player;
        mentions.last = player != NOBODY ? player : mentions.last;
    }
    return mentions;
}

/* A report of the last move comes before the question, and a title or a score names both. */
Player asked_player(const char *prompt, Names names) {
    g_auto(GStrv) parts = split_text(prompt, "\n");
    Player alone = NOBODY;
    Player last = NOBODY;
    FOR_EACH_TEXT (part, parts) {
        const Mentions mentions = mentions_in(part, names);
        if (mentions.last != NOBODY) {
            last = strchr(part, '(') != NULL ? mentions.first : mentions.last;
            alone = mentions.first == mentions.last ? last : alone;
        }
    }
    return alone != NOBODY ? alone : last;
}

char *new_lines(const char *ending, const GPtrArray *prompts) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_hash_table_add(known, (void *)g_intern_string(""));
    FOR_EACH (const char, prompt, prompts) {
        g_auto(GStrv) lines = split_text(prompt, "\n");
        FOR_EACH_TEXT (line, lines) {
            g_hash_table_add(known, (void *)letters_of(line, NULL));
        }
    }
    GString *news = g_string_new(NULL);
    g_auto(GStrv) lines = split_text(ending, "\n");
    FOR_EACH_TEXT (line, lines) {
        if (!g_hash_table_contains(known, letters_of(line, NULL))) {
            g_string_append_printf(news, "%s\n", line);
        }
    }
    return g_string_free(news, FALSE);
}

bool speaks_of_winning(const char *text) {
    return says(WINS "|" LOSES, text);
}

/* In "the winner is 2", the number is enough. */
static Player subject_of(const char *part, Names names) {
    const Player named = mentions_in(part, names).first;
    if (named != NOBODY) {
        return named;
    }
    return says("^\\D*1\\D*$", part)   ? FIRST_PLAYER
           : says("^\\D*2\\D*$", part) ? SECOND_PLAYER
                                       : NOBODY;
}

static Player winners_in(const char *news, const char *separators, Names names) {
    g_auto(GStrv) parts = split_text(news, separators);
    Player winners = NOBODY;
    FOR_EACH_TEXT (part, parts) {
        const Player subject = speaks_of_winning(part) ? subject_of(part, names) : NOBODY;
        const bool loses = says("^(?:(?!" WINS ").)*(?:" LOSES ")", part);
        winners |= subject != NOBODY && loses ? BOTH_PLAYERS - subject : subject;
    }
    return winners;
}

Player named_winner(const char *news, Names names) {
    Player winner = winners_in(news, "\n,;.!", names);
    winner = winner != NOBODY ? winner : winners_in(news, "\n", names);
    if (winner != NOBODY) {
        return winner;
    }
    g_auto(GStrv) lines = split_text(news, "\n");
    FOR_EACH_TEXT (line, lines) {
        const Player named = mentions_in(line, names).first;
        winner = named != NOBODY ? named : winner;
    }
    if (winner == NOBODY && names.has_computer && speaks_of_winning(news)) {
        return says(LOSES, news) ? SECOND_PLAYER : FIRST_PLAYER; /* It is said to the person. */
    }
    return winner;
}
