#include "judge/lexicon.h"

#include "base/list.h"
#include "base/names.h"
#include "judge/asking.h"
#include "judge/drawing.h"
#include "judge/joined_words.h"

#include <math.h>
#include <stdlib.h>

#define SEPARATORS ".,;:!?'\"()[]{}="
#define NO_TEXT "\uFFFD" /* Stands for a byte that no encoding explains. */

/* ---- Atoms ---- */

static bool is_letter(const char *text) {
    const gunichar character = g_utf8_get_char(text);
    return g_unichar_isalpha(character) || g_unichar_ismark(character);
}

/* The points of 15.3.2023 are no decimal points. */
static size_t length_of_number(const char *text, const char *at) {
    const char *start = at;
    while (start > text && at - start < 8 && strchr(G_CSET_DIGITS ".", start[-1]) != NULL) {
        start--;
    }
    const size_t day = strspn(start, G_CSET_DIGITS);
    const size_t month =
        day > 0 && day <= 2 && start[day] == '.' ? strspn(start + day + 1, G_CSET_DIGITS) : 0;
    const char *rest = start + day + (month > 0) + month;
    const bool is_date =
        month > 0 && month <= 2 && *rest == '.' && strspn(rest + 1, G_CSET_DIGITS) == 4;
    return is_date ? strspn(at, G_CSET_DIGITS) : number_length_at(text, at);
}

static Atom atom_at(const Lexicon *lexicon, const char *text, const char *at, int line) {
    const char *end = at + length_of_number(text, at);
    const AtomKind kind = end > at ? ATOM_NUMBER : is_letter(at) ? ATOM_WORD : ATOM_MARK;
    while (end == at || (kind == ATOM_WORD && is_letter(end))) {
        end = g_utf8_next_char(end);
    }
    g_autofree char *own = g_strndup(at, end - at);
    g_autofree char *key = g_utf8_casefold(own, -1);
    return (Atom){kind, g_string_chunk_insert_const(lexicon->texts, own),
                  g_string_chunk_insert_const(lexicon->texts, key), .line = line};
}

bool is_last_on_line(const GArray *atoms, const Atom *atom) {
    return atom == &g_array_index(atoms, Atom, atoms->len - 1) || atom[1].line != atom->line;
}

static void mark_prompt(const GArray *atoms, int line_of_read) {
    Atom *all = (Atom *)(void *)atoms->data;
    for (guint i = atoms->len; i > 0 && all[i - 1].line == all[atoms->len - 1].line; i--) {
        all[i - 1].is_prompt = true;
        all[i - 1].ends_line = all[i - 1].line < line_of_read;
    }
}

static bool is_word_on(const Atom *atom, int line, size_t fewest_letters) {
    return atom->kind == ATOM_WORD && atom->line == line && strlen(atom->text) >= fewest_letters;
}

static void mark_articles(const GArray *atoms) {
    const Atom *previous = NULL;
    FOR_EACH_ATOM (atom, atoms) {
        const bool follows_word = previous != NULL && is_word_on(previous, atom->line, 2);
        if (g_strv_contains(TEXTS("a", "an", "An", "the", "The"), atom->text) &&
            atom + 1 < atom_end && is_word_on(atom + 1, atom->line, follows_word ? 1 : 2)) {
            atom->noun = atom[1].key;
        }
        previous = atom;
    }
}

GArray *cut_atoms(const Lexicon *lexicon, const char *text) {
    GArray *atoms = g_array_sized_new(FALSE, FALSE, sizeof(Atom), 1);
    int line = 0;
    for (const char *at = text; *at != '\0';) {
        const bool reads = g_str_has_prefix(at, READ_SIGN);
        if (reads && atoms->len > 0 && !g_array_index(atoms, Atom, atoms->len - 1).is_prompt) {
            mark_prompt(atoms, line);
        }
        if (reads || g_unichar_isspace(g_utf8_get_char(at))) {
            line += reads || *at == '\n';
            at = g_utf8_next_char(at);
        } else {
            const Atom atom = atom_at(lexicon, text, at, line);
            g_array_append_val(atoms, atom);
            at += strlen(atom.text);
        }
    }
    mark_articles(atoms);
    return atoms;
}

static int decimals_of(const char *number) {
    const char *point = strchr(number, '.');
    return point != NULL && strpbrk(number, "eE") == NULL ? (int)strlen(point + 1) : 0;
}

bool atoms_agree(const Lexicon *lexicon, const Atom *printed, const Atom *expected) {
    if (printed->kind != ATOM_NUMBER || expected->kind != ATOM_NUMBER) {
        return printed->text == expected->text ||
               (lexicon->standard.comparison & IGNORE_CASE && printed->key == expected->key);
    }
    const Standard standard = lexicon->standard;
    const int found = decimals_of(printed->text);
    const int wanted = decimals_of(expected->text);
    const long double gap = fabsl(strtold(printed->text, NULL) - strtold(expected->text, NULL));
    return printed->text == expected->text ||
           numbers_are_close(printed->text, expected->text,
                             compares_numbers(standard.comparison) ? standard.tolerance : 0) ||
           (found != wanted && MIN(found, wanted) > 0 &&
            gap <= 0.500001L * powl(10, -MIN(found, wanted)));
}

bool differ_by_rounding(const Atom *printed, const Atom *expected) {
    const int decimals = decimals_of(expected->text);
    return printed->kind == ATOM_NUMBER && expected->kind == ATOM_NUMBER && decimals > 0 &&
           decimals_of(printed->text) == decimals &&
           fabsl(strtold(printed->text, NULL) - strtold(expected->text, NULL)) <=
               1.001L * powl(10, -decimals);
}

/* ---- Learning ---- */

int count_of(const Example *example, const char *key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(example->counts, key));
}

/* Adds to how often a key is counted, and returns the sum. */
static int tally(GHashTable *counts, const char *key, int more) {
    const int sum = GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) + more;
    g_hash_table_insert(counts, (char *)key, GINT_TO_POINTER(sum));
    return sum;
}

static GHashTable *keys_of(const GArray *atoms) {
    GHashTable *keys = g_hash_table_new(NULL, NULL);
    FOR_EACH_ATOM (atom, atoms) {
        g_hash_table_add(keys, (char *)atom->key);
    }
    return keys;
}

Example *example_new(const Lexicon *lexicon, const char *typed, const char *expected) {
    Example *example = g_new(Example, 1);
    *example = (Example){g_strdup(expected), cut_atoms(lexicon, typed),
                         cut_atoms(lexicon, expected), .counts = g_hash_table_new(NULL, NULL)};
    example->typed_keys = keys_of(example->typed);
    FOR_EACH_ATOM (atom, example->typed) {
        example->typed_numbers += atom->kind == ATOM_NUMBER;
        if (g_hash_table_contains(lexicon->scaffolding, atom->key)) {
            g_hash_table_remove(example->typed_keys, atom->key);
        }
    }
    mark_expected_prompts(lexicon, example);
    int line = -1;
    FOR_EACH_ATOM (atom, example->expected) {
        if (atom->is_prompt) {
            continue;
        }
        example->numbers += atom->kind == ATOM_NUMBER;
        example->lines += atom->line != line;
        line = atom->line;
        if (atom->kind != ATOM_NUMBER && !g_hash_table_contains(example->typed_keys, atom->key)) {
            tally(example->counts, atom->key, 1);
        }
    }
    return example;
}

void example_free(Example *example) {
    g_free(example->output);
    g_array_unref(example->typed);
    g_array_unref(example->expected);
    g_hash_table_unref(example->counts);
    g_hash_table_unref(example->typed_keys);
    g_free(example);
}

/* The colons of a time, or the stroke of a fraction, are no data though the input has them too. */
static void learn_marks(const Lexicon *lexicon, const char *const *expected) {
    g_autoptr(GPtrArray) sequences = LIST_OF(g_free);
    int cases = 0;
    FOR_EACH_TEXT (text, expected) {
        g_autoptr(GArray) atoms = cut_atoms(lexicon, text);
        g_autoptr(GString) marks = g_string_new(NULL);
        bool has_number = false;
        FOR_EACH_ATOM (atom, atoms) {
            has_number |= atom->kind == ATOM_NUMBER;
            g_string_append(marks, atom->kind == ATOM_MARK ? atom->key : "");
        }
        if (has_number) {
            names_add(sequences, marks->str);
            cases++;
        }
    }
    g_autoptr(GArray) marks =
        cut_atoms(lexicon, cases > 1 && sequences->len == 1 ? sequences->pdata[0] : "");
    FOR_EACH_ATOM (mark, marks) {
        g_hash_table_add(lexicon->scaffolding, (char *)mark->key);
    }
}

/* Nor is the "size" of "size: 3", where it is a command: several cases type it among numbers, and
 * the program's own strings have it. */
static void learn_commands(const Lexicon *lexicon, const char *const *typed, guint count) {
    enum { SHORTEST = 3 };
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GArray) atoms = cut_atoms(lexicon, typed[i]);
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        FOR_EACH_ATOM (atom, atoms) {
            if (atom->kind == ATOM_WORD && strlen(atom->key) >= SHORTEST &&
                strpbrk(typed[i], G_CSET_DIGITS) != NULL &&
                g_hash_table_contains(lexicon->literals, atom->key) &&
                g_hash_table_add(seen, (char *)atom->key) && tally(cases, atom->key, 1) > 1) {
                g_hash_table_add(lexicon->scaffolding, (char *)atom->key);
            }
        }
    }
}

static bool share_word(const Example *one, const Example *other, const char *except) {
    FOR_EACH_ATOM (atom, one->expected) {
        if (atom->kind == ATOM_WORD && atom->key != except && count_of(one, atom->key) > 0 &&
            count_of(other, atom->key) > 0) {
            return true;
        }
    }
    return false;
}

/* The "Grade" of "Grade: A" comes with three verdicts that have no other word in common, and with
 * none of the words of the cases that lack it, such as "Invalid". */
static bool is_caption(const Lexicon *lexicon, const char *key) {
    enum { FEWEST_VERDICTS = 3 };
    int verdicts = 0;
    FOR_EACH (const Example, one, lexicon->examples) {
        bool is_new = count_of(one, key) == 1 && share_word(one, one, key);
        FOR_EACH (const Example, other, lexicon->examples) {
            const bool shares = count_of(one, key) > 0 && share_word(one, other, key);
            if (shares && count_of(other, key) == 0) {
                return false;
            }
            is_new &= !shares || other_index >= one_index;
        }
        verdicts += is_new;
    }
    return verdicts >= FEWEST_VERDICTS;
}

static void learn_captions(const Lexicon *lexicon) {
    enum { MOST_CASES = 50, MOST_ATOMS = 12 };
    bool are_short = !lexicon->has_numbers && lexicon->examples->len <= MOST_CASES;
    FOR_EACH (const Example, example, lexicon->examples) {
        are_short &= example->expected->len <= MOST_ATOMS;
    }
    for (guint i = 0; are_short && i < lexicon->examples->len; i++) {
        FOR_EACH_ATOM (atom, ((const Example *)lexicon->examples->pdata[i])->expected) {
            if (atom->kind == ATOM_WORD && is_caption(lexicon, atom->key)) {
                g_hash_table_add(lexicon->captions, (char *)atom->key);
            }
        }
    }
}

static char *pair_from(const Atom *first) {
    return g_strconcat(first[0].key, " ", first[1].key, NULL);
}

Lexicon *lexicon_new(Standard standard, const char *literals, const char *const *typed,
                     const char *const *expected) {
    Lexicon *lexicon = g_new(Lexicon, 1);
    *lexicon = (Lexicon){standard, g_string_chunk_new(1024), LIST_OF(example_free),
                         g_hash_table_new(NULL, NULL), .prompts = g_hash_table_new(NULL, NULL)};
    g_autoptr(GArray) atoms = cut_atoms(lexicon, literals);
    lexicon->literals = keys_of(atoms);
    lexicon->pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_ATOM (atom, atoms) {
        if (atom + 1 < atom_end) {
            g_hash_table_add(lexicon->pairs, pair_from(atom));
        }
    }
    lexicon->scaffolding = g_hash_table_new(NULL, NULL);
    learn_marks(lexicon, expected);
    learn_commands(lexicon, typed, g_strv_length((GStrv)expected));
    learn_prompts(lexicon, typed, expected);
    for (int i = 0; expected[i] != NULL; i++) {
        const Example *example =
            list_add(lexicon->examples, example_new(lexicon, typed[i], expected[i]));
        lexicon->has_numbers |= example->numbers > 0;
        FOR_EACH_ATOM (atom, example->expected) {
            if (count_of(example, atom->key) > 0) {
                g_hash_table_add(lexicon->vocabulary, (char *)atom->key);
            } else if (atom->kind == ATOM_WORD && !atom->is_prompt) {
                lexicon->has_typed_words = true;
            }
        }
    }
    lexicon->captions = g_hash_table_new(NULL, NULL);
    learn_captions(lexicon);
    return lexicon;
}

void lexicon_free(Lexicon *lexicon) {
    g_string_chunk_free(lexicon->texts);
    g_ptr_array_unref(lexicon->examples);
    g_hash_table_unref(lexicon->vocabulary);
    g_hash_table_unref(lexicon->captions);
    g_hash_table_unref(lexicon->prompts);
    g_array_unref(lexicon->menu);
    g_hash_table_unref(lexicon->scaffolding);
    g_hash_table_unref(lexicon->literals);
    g_hash_table_unref(lexicon->pairs);
    g_free(lexicon);
}

/* ---- What is the same in every case ---- */

/* Outputs with numbers are held against each other, and so are those without: "Sum: 5" has a label
 * even if another case says "invalid". A word may also come with each line or each number, and a
 * mark or the x of a product between them. Where one case alone has no number, its words may be
 * worked out, as FF is, unless the program has them. */
static bool is_fixed(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    const int count = count_of(example, atom->key);
    bool is_level = count > 0;
    bool follows_lines = is_level && atom->kind == ATOM_WORD;
    bool follows_numbers = is_level;
    bool has_peer = false;
    bool is_shown_fixed = atom->kind != ATOM_WORD || example->numbers > 0 ||
                          lexicon->examples->len == 1 ||
                          g_hash_table_contains(lexicon->literals, atom->key);
    FOR_EACH (const Example, other, lexicon->examples) {
        if (other->lines > 0 && (other->numbers > 0) == (example->numbers > 0)) {
            const int more = count_of(other, atom->key) - count;
            has_peer = true;
            is_shown_fixed |= other != example;
            is_level &= more == 0;
            follows_lines &= more == other->lines - example->lines && more > -count;
            follows_numbers &=
                more == other->numbers - example->numbers &&
                (more > -count || atom->kind == ATOM_MARK || g_str_equal(atom->key, "x"));
        }
    }
    return (count == 1 && g_hash_table_contains(lexicon->captions, atom->key)) ||
           (has_peer && is_shown_fixed && (is_level || follows_lines || follows_numbers));
}

bool is_label(const Lexicon *lexicon, const Atom *atom) {
    int labelled = 0;
    FOR_EACH (const Example, example, lexicon->examples) {
        labelled += example->numbers > 0 && is_fixed(lexicon, example, atom);
    }
    return labelled > (atom->kind == ATOM_WORD);
}

static bool may_be_typed(const Example *example, const Atom *atom) {
    return !atom->is_quoted && g_hash_table_contains(example->typed_keys, atom->key);
}

static bool is_separator(const Example *example, const Atom *atom) {
    return atom->kind == ATOM_MARK && !may_be_typed(example, atom) &&
           !g_str_equal(atom->text, NO_TEXT) && !is_of_bar(atom) &&
           (strchr(SEPARATORS, *atom->text) != NULL ||
            (strlen(atom->text) > 1 && g_unichar_ispunct(g_utf8_get_char(atom->text))));
}

bool is_of_bar(const Atom *atom) {
    return is_bar_mark(g_utf8_get_char(atom->key)) && !g_str_equal(atom->text, NO_TEXT);
}

bool is_negation(const Atom *atom) {
    return g_strv_contains(TEXTS("no", "not", "non", "never", "cannot", "t", "pas"), atom->key);
}

bool says_no(const GArray *atoms) {
    FOR_EACH_ATOM (atom, atoms) {
        if (!atom->is_prompt && (is_negation(atom) || g_str_equal(atom->key, "false"))) {
            return true;
        }
    }
    return false;
}

bool is_literal(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    g_autofree char *key = g_utf8_casefold(atom->text, -1);
    return atom->kind != ATOM_NUMBER && !may_be_typed(example, atom) &&
           g_hash_table_contains(lexicon->literals,
                                 g_string_chunk_insert_const(lexicon->texts, key));
}

bool is_foreign(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_WORD && is_literal(lexicon, example, atom) &&
           !g_hash_table_contains(lexicon->vocabulary, atom->key);
}

bool has_foreign(const Lexicon *lexicon, const Example *example, const GArray *atoms) {
    FOR_EACH_ATOM (atom, atoms) {
        if (is_foreign(lexicon, example, atom)) {
            return true;
        }
    }
    return false;
}

/* The "a" of "Enter a word" is not the input "a". Outside a prompt, a word that no other case
 * expects may be, as often as this one expects it. */
static void mark_quoted(const Lexicon *lexicon, const Example *example, const GArray *atoms) {
    g_autoptr(GHashTable) surplus = g_hash_table_new(NULL, NULL);
    FOR_EACH_ATOM (atom, atoms) {
        tally(surplus, atom->key, 1);
    }
    FOR_EACH_ATOM (atom, example->expected) {
        tally(surplus, atom->key, -1);
    }
    FOR_EACH_ATOM (atom, atoms) {
        const bool has_pair = !is_last_on_line(atoms, atom) &&
                              may_be_typed(example, atom) != may_be_typed(example, atom + 1);
        g_autofree char *pair = has_pair ? pair_from(atom) : NULL;
        for (int i = 0; pair != NULL && i < 2 && g_hash_table_contains(lexicon->pairs, pair); i++) {
            if (!atom[i].is_quoted && (atom->is_prompt || tally(surplus, atom[i].key, 0) > 0 ||
                                       g_hash_table_contains(lexicon->vocabulary, atom[i].key))) {
                atom[i].is_quoted = true;
                tally(surplus, atom[i].key, -1);
            }
        }
    }
}

/* Whether a number stands beside a word as it does in the program's own strings. */
static bool is_written_out(const Lexicon *lexicon, const GArray *atoms, const Atom *number) {
    const Atom *all = (const Atom *)(void *)atoms->data;
    bool is_written = false;
    for (const Atom *first = number - (number > all);
         first <= number && first + 1 < all + atoms->len; first++) {
        g_autofree char *pair = pair_from(first);
        is_written |= first[0].line == first[1].line &&
                      (first[0].kind == ATOM_WORD || first[1].kind == ATOM_WORD) &&
                      g_hash_table_contains(lexicon->pairs, pair);
    }
    return is_written;
}

/* Whether the cases expect a word, but only after a negation: "Not a triangle", "No primes". */
static bool is_only_denied(const Lexicon *lexicon, const char *key) {
    FOR_EACH (const Example, example, lexicon->examples) {
        int denied_line = -1;
        FOR_EACH_ATOM (atom, example->expected) {
            if (atom->key == key && atom->line != denied_line) {
                return false;
            }
            denied_line = is_negation(atom) ? atom->line : denied_line;
        }
    }
    return true;
}

/* Where nothing is to be denied, such a word only names what the answer is about. */
static bool names_subject(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_WORD && count_of(example, atom->key) == 0 &&
           g_hash_table_contains(lexicon->vocabulary, atom->key) &&
           is_literal(lexicon, example, atom) && is_only_denied(lexicon, atom->key);
}

GArray *cut_printed(const Lexicon *lexicon, const Example *example, const char *printed) {
    g_autoptr(GArray) atoms = cut_atoms(lexicon, printed);
    part_words(lexicon, example, atoms);
    mark_printed_menu(atoms, printed);
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(Atom), atoms->len + 1);
    int denied_line = -1;
    mark_quoted(lexicon, example, atoms);
    FOR_EACH_ATOM (atom, atoms) {
        if (names_subject(lexicon, example, atom) ||
            (lexicon->ignores_words && atom->kind == ATOM_NUMBER &&
             is_written_out(lexicon, atoms, atom))) {
            continue;
        }
        const bool denies = is_negation(atom) && is_literal(lexicon, example, atom);
        if (!denies || atom->line != denied_line ||
            g_hash_table_contains(lexicon->vocabulary, atom->key)) {
            g_array_append_val(kept, *atom);
        }
        denied_line = denies && atom + 1 < atom_end && strchr(",:.!", *atom[1].text) != NULL
                          ? atom->line
                          : denied_line;
    }
    return kept;
}

/* Choosing one for the word that was typed may be the task. One that was itself typed may be data,
 * unless it is in the sentences of either program. */
static bool is_idle_article(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->noun != NULL && !g_hash_table_contains(example->typed_keys, atom->noun) &&
           (!may_be_typed(example, atom) || g_hash_table_contains(lexicon->vocabulary, atom->key));
}

bool is_datum(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_NUMBER ||
           (lexicon->has_typed_words && atom->kind == ATOM_WORD && may_be_typed(example, atom));
}

static bool may_be_answer(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_NUMBER ||
           (lexicon->ignores_words && is_datum(lexicon, example, atom)) ||
           (!lexicon->ignores_words && !(lexicon->standard.comparison & COMPARE_NUMBERS_ONLY) &&
            !is_separator(example, atom) && !is_idle_article(lexicon, example, atom) &&
            (is_negation(atom) || !is_fixed(lexicon, example, atom)));
}

bool is_expected_answer(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_NUMBER || (!atom->is_prompt && may_be_answer(lexicon, example, atom));
}

static bool expects_only_literals(const Lexicon *lexicon, const Example *example) {
    bool are_literal = example->lines > 0;
    FOR_EACH_ATOM (atom, example->expected) {
        are_literal &= atom->kind != ATOM_WORD || is_literal(lexicon, example, atom);
    }
    return are_literal;
}

/* Where only words are ever expected, a number answers nothing. But if the input mixes the two, and
 * the words are no verdict, the task may be to leave the numbers out. */
static bool takes_numbers(const Lexicon *lexicon, const Example *example) {
    return lexicon->has_numbers || example->numbers > 0 ||
           (example->typed_numbers > 0 && example->typed_numbers < example->typed->len &&
            !expects_only_literals(lexicon, example));
}

bool is_printed_answer(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    if (!may_be_answer(lexicon, example, atom) ||
        (atom->kind == ATOM_NUMBER && !takes_numbers(lexicon, example))) {
        return false;
    }
    return !is_literal(lexicon, example, atom) || count_of(example, atom->key) > 0 ||
           is_negation(atom) ||
           (g_hash_table_contains(lexicon->vocabulary, atom->key) && !is_label(lexicon, atom));
}

/* The first letters tell "valid" from "invalid", and "increase" from "decrease". An ending may be
 * added: "passed". */
static bool is_misspelling(const char *word, const char *right) {
    const size_t length = strlen(right);
    const int most = length >= 8 ? 2 : length >= 4;
    return (*word == *right && length < 40 && labs((long)strlen(word) - (long)length) <= most &&
            edit_distance(word, right) <= most) ||
           (length >= 4 && g_str_has_prefix(word, right) && g_str_equal(word + length, "ed"));
}

void respell_atom(const Lexicon *lexicon, Atom *atom) {
    if (atom->kind != ATOM_WORD || g_hash_table_contains(lexicon->vocabulary, atom->key)) {
        return;
    }
    GHashTableIter words;
    g_hash_table_iter_init(&words, lexicon->vocabulary);
    const char *meant = NULL;
    int count = 0;
    for (void *word; g_hash_table_iter_next(&words, &word, NULL);) {
        if (is_misspelling(atom->key, word)) {
            meant = word;
            count++;
        }
    }
    atom->key = count == 1 ? meant : atom->key;
}

bool goes_with(const Lexicon *lexicon, const Example *example, const Atom *word,
               const char *other) {
    bool is_beside = false;
    FOR_EACH_ATOM (atom, example->expected) {
        is_beside |= atom->key == other && atom->line == word->line;
    }
    bool is_implied = is_beside && word->kind == ATOM_WORD && other != word->key &&
                      !is_negation(word) && count_of(example, word->key) > 0;
    bool is_known = false;
    FOR_EACH (const Example, each, lexicon->examples) {
        is_known |= count_of(each, other) > 0;
        is_implied &=
            count_of(each, other) == 0 || count_of(each, other) == count_of(each, word->key);
    }
    return is_implied && is_known;
}

static const Atom *nth_number(const GArray *atoms, int place) {
    FOR_EACH_ATOM (atom, atoms) {
        if (atom->kind == ATOM_NUMBER && !atom->is_prompt && place-- == 0) {
            return atom;
        }
    }
    return NULL;
}

static bool is_echo_of(const Lexicon *lexicon, int place, int typed_place) {
    const Example *first = NULL;
    bool varies = false;
    FOR_EACH (const Example, example, lexicon->examples) {
        if (example->numbers == 0) {
            continue;
        }
        first = first != NULL ? first : example;
        const Atom *number = nth_number(example->expected, place);
        const Atom *typed = nth_number(example->typed, typed_place);
        if (number == NULL || typed == NULL || example->numbers != first->numbers ||
            g_hash_table_size(example->counts) == 0 || !atoms_agree(lexicon, typed, number)) {
            return false;
        }
        varies |= number->text != nth_number(first->expected, place)->text;
    }
    return varies;
}

/* Whether the cases that have a number there all label a line with the same one: "50: 2". */
static bool is_row_label(const Lexicon *lexicon, int place) {
    const Atom *first = NULL;
    guint cases = 0;
    FOR_EACH (const Example, example, lexicon->examples) {
        const Atom *number = nth_number(example->expected, place);
        first = first != NULL ? first : number;
        if (number != NULL &&
            (number->text != first->text || is_last_on_line(example->expected, number) ||
             *number[1].text != ':' || is_last_on_line(example->expected, number + 1) ||
             (number != (const Atom *)(void *)example->expected->data &&
              number[-1].line == number->line))) {
            return false;
        }
        cases += number != NULL;
    }
    return cases > 2;
}

bool is_expected_echo(const Lexicon *lexicon, int place) {
    enum { MOST_PLACES = 12, MOST_LABELLED = 40 };
    bool is_echo = place < MOST_LABELLED && is_row_label(lexicon, place);
    for (int typed = 0; typed < MOST_PLACES && place < MOST_PLACES; typed++) {
        is_echo |= is_echo_of(lexicon, place, typed);
    }
    return is_echo;
}

bool is_drawing(const Lexicon *lexicon) {
    bool has_prose = false;
    bool has_only_marks = false;
    bool is_laid_out = false;
    FOR_EACH (const Example, example, lexicon->examples) {
        guint marks = 0;
        FOR_EACH_ATOM (atom, example->expected) {
            marks += atom->kind == ATOM_MARK && !is_separator(example, atom);
            has_prose |= atom->kind == ATOM_WORD && strlen(atom->text) > 1 &&
                         (is_literal(lexicon, example, atom) ||
                          (lexicon->examples->len > 1 && is_fixed(lexicon, example, atom)));
            is_laid_out |= example->lines > 1 || atom->kind != ATOM_NUMBER;
        }
        has_only_marks |= example->numbers == 0 && example->expected->len > 1 &&
                          (marks > 0 || example->lines > 1) &&
                          !g_regex_match_simple("\\pL", example->output, 0, 0);
    }
    return lexicon->standard.spaces != SPACES_FREE ||
           (!has_prose &&
            (has_only_marks || (lexicon->standard.comparison & COMPARE_EXACT && is_laid_out)));
}
