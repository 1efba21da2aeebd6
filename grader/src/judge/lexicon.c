#include "judge/lexicon.h"

#include "base/list.h"
#include "base/names.h"
#include "judge/asking.h"

/* ---- Learning ---- */

int count_of(const Example *example, const char *key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(example->counts, key));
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
    *example =
        (Example){g_strdup(expected), cut_atoms(lexicon->texts, typed),
                  cut_atoms(lexicon->texts, expected), .counts = g_hash_table_new(NULL, NULL)};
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
        g_autoptr(GArray) atoms = cut_atoms(lexicon->texts, text);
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
        cut_atoms(lexicon->texts, cases > 1 && sequences->len == 1 ? sequences->pdata[0] : "");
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
        g_autoptr(GArray) atoms = cut_atoms(lexicon->texts, typed[i]);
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

static void learn_words(Lexicon *lexicon, const Example *example) {
    int denied_line = -1;
    FOR_EACH_ATOM (atom, example->expected) {
        if (count_of(example, atom->key) > 0) {
            g_hash_table_add(lexicon->vocabulary, (char *)atom->key);
        } else if (atom->kind == ATOM_WORD && !atom->is_prompt) {
            lexicon->has_typed_words = true;
        }
        if (atom->line != denied_line) {
            g_hash_table_add(lexicon->affirmed, (char *)atom->key);
        }
        denied_line = is_negation(atom) ? atom->line : denied_line;
    }
}

static char *pair_from(const Atom *first) {
    return g_strconcat(first[0].key, " ", first[1].key, NULL);
}

Lexicon *lexicon_new(Standard standard, const char *literals, const char *const *typed,
                     const char *const *expected) {
    Lexicon *lexicon = g_new(Lexicon, 1);
    *lexicon = (Lexicon){standard,
                         g_string_chunk_new(1024),
                         LIST_OF(example_free),
                         g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL),
                         .prompts = g_hash_table_new(NULL, NULL)};
    g_autoptr(GArray) atoms = cut_atoms(lexicon->texts, literals);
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
        learn_words(lexicon, example);
    }
    lexicon->captions = g_hash_table_new(NULL, NULL);
    learn_captions(lexicon);
    return lexicon;
}

void lexicon_free(Lexicon *lexicon) {
    g_string_chunk_free(lexicon->texts);
    g_ptr_array_unref(lexicon->examples);
    g_hash_table_unref(lexicon->vocabulary);
    g_hash_table_unref(lexicon->affirmed);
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

bool may_be_typed(const Example *example, const Atom *atom) {
    return !atom->is_quoted && g_hash_table_contains(example->typed_keys, atom->key);
}

static bool is_separator(const Example *example, const Atom *atom) {
    return is_punctuation(atom) && !may_be_typed(example, atom);
}

bool is_literal(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    g_autofree char *key = g_utf8_casefold(atom->text, -1);
    return atom->kind != ATOM_NUMBER && !may_be_typed(example, atom) &&
           g_hash_table_contains(lexicon->literals,
                                 g_string_chunk_insert_const(lexicon->texts, key));
}

bool is_literal_pair(const Lexicon *lexicon, const Atom *first) {
    g_autofree char *pair = pair_from(first);
    return g_hash_table_contains(lexicon->pairs, pair);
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
