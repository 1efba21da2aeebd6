#include "judge/echoes.h"

#include "base/list.h"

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
            g_hash_table_size(example->counts) == 0 ||
            !atoms_agree(lexicon->standard, typed, number)) {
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
