#include "judge/atoms.h"

#include "base/list.h"
#include "judge/drawing.h"

#include <math.h>
#include <stdlib.h>

#define SEPARATORS ".,;:!?'\"()[]{}="
#define NO_TEXT "\uFFFD" /* Stands for a byte that no encoding explains. */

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

static Atom atom_at(GStringChunk *texts, const char *text, const char *at, int line) {
    const char *end = at + length_of_number(text, at);
    const AtomKind kind = end > at ? ATOM_NUMBER : is_letter(at) ? ATOM_WORD : ATOM_MARK;
    while (end == at || (kind == ATOM_WORD && is_letter(end))) {
        end = g_utf8_next_char(end);
    }
    g_autofree char *own = g_strndup(at, end - at);
    g_autofree char *key = g_utf8_casefold(own, -1);
    return (Atom){kind, g_string_chunk_insert_const(texts, own),
                  g_string_chunk_insert_const(texts, key), .line = line};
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

GArray *cut_atoms(GStringChunk *texts, const char *text) {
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
            const Atom atom = atom_at(texts, text, at, line);
            g_array_append_val(atoms, atom);
            at += strlen(atom.text);
        }
    }
    mark_articles(atoms);
    return atoms;
}

bool is_of_bar(const Atom *atom) {
    return is_bar_mark(g_utf8_get_char(atom->key)) && !g_str_equal(atom->text, NO_TEXT);
}

bool is_negation(const Atom *atom) {
    return g_strv_contains(TEXTS("no", "not", "non", "never", "cannot", "t", "pas"), atom->key);
}

bool is_zero(const Atom *atom) {
    return atom->kind == ATOM_NUMBER && g_ascii_strtod(atom->text, NULL) == 0;
}

bool says_no(const GArray *atoms) {
    FOR_EACH_ATOM (atom, atoms) {
        if (!atom->is_prompt && (is_negation(atom) || g_str_equal(atom->key, "false"))) {
            return true;
        }
    }
    return false;
}

bool is_punctuation(const Atom *atom) {
    return atom->kind == ATOM_MARK && !g_str_equal(atom->text, NO_TEXT) && !is_of_bar(atom) &&
           (strchr(SEPARATORS, *atom->text) != NULL ||
            (strlen(atom->text) > 1 && g_unichar_ispunct(g_utf8_get_char(atom->text))));
}

static int decimals_of(const char *number) {
    const char *point = strchr(number, '.');
    return point != NULL && strpbrk(number, "eE") == NULL ? (int)strlen(point + 1) : 0;
}

bool atoms_agree(Standard standard, const Atom *printed, const Atom *expected) {
    if (printed->kind != ATOM_NUMBER || expected->kind != ATOM_NUMBER) {
        return printed->text == expected->text ||
               (standard.comparison & IGNORE_CASE && printed->key == expected->key);
    }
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

int tally(GHashTable *counts, const char *key, int more) {
    const int sum = GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) + more;
    g_hash_table_insert(counts, (char *)key, GINT_TO_POINTER(sum));
    return sum;
}
