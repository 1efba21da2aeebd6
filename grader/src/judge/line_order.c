#include "judge/line_order.h"

#include "base/list.h"

enum { NO_LINE = -1, MOST_ATOMS = 200 };

static const char *usual_label(const char *key) {
    return g_strv_contains(TEXTS("smallest", "lowest", "least"), key)                 ? "min"
           : g_strv_contains(TEXTS("largest", "biggest", "greatest", "highest"), key) ? "max"
                                                                                      : key;
}

bool is_same_label(const char *key, const char *label) {
    enum { SHORTEST = 3 };
    key = usual_label(key);
    label = usual_label(label);
    const size_t shorter = MIN(strlen(key), strlen(label));
    return key == label || (shorter >= SHORTEST && strncmp(key, label, shorter) == 0);
}

static bool labels_one_line(const Lexicon *lexicon, const Example *example, const Atom *atom) {
    return atom->kind == ATOM_WORD && !atom->is_prompt && atom->noun == NULL &&
           count_of(example, atom->key) == 1 && is_label(lexicon, atom);
}

static char *labels_in_order(const Lexicon *lexicon, const Example *example) {
    GString *labels = g_string_new(NULL);
    FOR_EACH_ATOM (atom, example->expected) {
        if (labels_one_line(lexicon, example, atom)) {
            g_string_append_printf(labels, "%s ", atom->key);
        }
    }
    return g_string_free(labels, FALSE);
}

/* If it differs from case to case, as in a ranking, it is a part of the answer. */
static bool is_order_fixed(const Lexicon *lexicon, const Example *example) {
    g_autofree char *own = labels_in_order(lexicon, example);
    bool is_fixed = true;
    FOR_EACH (const Example, other, lexicon->examples) {
        g_autofree char *labels = other->numbers > 0 ? labels_in_order(lexicon, other) : NULL;
        is_fixed &= labels == NULL || g_str_equal(labels, own);
    }
    return is_fixed;
}

typedef struct {
    const Atom *first, *end;
    int expected_line; /* The one that has all its labels; or NO_LINE. */
} PrintedLine;

static int expected_line_of(const Lexicon *lexicon, const Example *example, PrintedLine line) {
    int found = NO_LINE;
    bool has_number = false;
    for (const Atom *atom = line.first; atom < line.end && !atom->is_prompt; atom++) {
        has_number |= atom->kind == ATOM_NUMBER;
        FOR_EACH_ATOM (label, example->expected) {
            if (is_same_label(atom->key, label->key) && labels_one_line(lexicon, example, label)) {
                if (found != NO_LINE && found != label->line) {
                    return NO_LINE;
                }
                found = label->line;
            }
        }
    }
    return has_number ? found : NO_LINE;
}

/* A comma after a number ends one too: "odd: 3, even: 2". */
static GPtrArray *lines_of(const Lexicon *lexicon, const Example *example, const GArray *atoms) {
    GPtrArray *lines = LIST_OF(g_free);
    const Atom *first = (const Atom *)(void *)atoms->data;
    FOR_EACH_ATOM (atom, atoms) {
        if (is_last_on_line(atoms, atom) ||
            (strchr(",;", *atom->text) != NULL && atom > first && atom[-1].kind == ATOM_NUMBER &&
             atom[1].kind == ATOM_WORD)) {
            PrintedLine *line = LIST_ADD(lines, PrintedLine, first, atom + 1, NO_LINE);
            line->expected_line = expected_line_of(lexicon, example, *line);
            first = atom + 1;
        }
    }
    return lines;
}

static int compare_places(const void *first, const void *second) {
    return (*(const PrintedLine *const *)first)->expected_line -
           (*(const PrintedLine *const *)second)->expected_line;
}

bool order_by_labels(const Lexicon *lexicon, const Example *example, GArray *printed) {
    if (example->lines < 2 || example->expected->len > MOST_ATOMS || printed->len > MOST_ATOMS) {
        return false;
    }
    g_autoptr(GArray) written = g_array_copy(printed);
    g_autoptr(GPtrArray) lines = lines_of(lexicon, example, written);
    g_autoptr(GPtrArray) labelled = g_ptr_array_new();
    FOR_EACH (PrintedLine, line, lines) {
        if (line->expected_line != NO_LINE) {
            g_ptr_array_add(labelled, line);
        }
    }
    if (labelled->len < 2 || !is_order_fixed(lexicon, example)) {
        return false;
    }
    g_ptr_array_sort(labelled, compare_places);
    g_array_set_size(printed, 0);
    guint next = 0;
    bool has_moved = false;
    FOR_EACH (const PrintedLine, place, lines) {
        const PrintedLine *line = place->expected_line != NO_LINE ? labelled->pdata[next++] : place;
        has_moved |= line != place;
        for (const Atom *atom = line->first; atom < line->end; atom++) {
            Atom moved = *atom;
            moved.line = place->first->line;
            g_array_append_val(printed, moved);
        }
    }
    return has_moved;
}
