#include "exam/input_layout.h"

#include "base/list.h"

#include <math.h>

/* Counts and words are looked for among the first few fields of the first few lines. */
enum { FEW = 4, PLACES = FEW * FEW, NO_COUNT = -1, LARGEST_ITEM = 4 };

typedef enum { ALL_FIELDS, ALL_LINES, LAST_LINE, ONE_LINE, ONE_WORD } MeasuredPart;

/* What is measured, and how it follows from a count: `factor` times that, and `extra`. */
typedef struct {
    MeasuredPart part;
    guint index; /* Of the line, or the word's place. */
    int count;   /* Its place, or NO_COUNT for a length that is always `extra`. */
    double factor, extra;
} Length;

struct InputLayout {
    GPtrArray *choices; /* For each thing measured, the Lengths that hold in every case. */
};

/* The first field of a line; or the number of fields, if there is no such line. */
static guint find_line(const Input *input, guint line) {
    guint start = 0;
    for (; line > 0 && start < input->fields->len; line--) {
        start = end_of_line(input, start);
    }
    return start;
}

static guint width_from(const Input *input, guint start) {
    return start < input->fields->len ? end_of_line(input, start) - start : 0;
}

/* NULL if there is none. */
static InputField *field_at(const Input *input, guint place) {
    const guint start = find_line(input, place / FEW);
    return place % FEW < width_from(input, start) ? input_field(input, start + place % FEW) : NULL;
}

static guint count_lines(const Input *input) {
    guint lines = 0;
    for (guint start = 0; start < input->fields->len; start = end_of_line(input, start)) {
        lines++;
    }
    return lines;
}

/* NAN for a word that is not there. */
static double measure(const Input *input, const Length *length) {
    const guint fields = input->fields->len;
    const InputField *word = length->part == ONE_WORD ? field_at(input, length->index) : NULL;
    switch (length->part) {
    case ALL_FIELDS:
        return fields;
    case ALL_LINES:
        return count_lines(input);
    case LAST_LINE:
        return fields - start_of_last_line(input);
    case ONE_LINE:
        return width_from(input, find_line(input, length->index));
    default:
        return word != NULL ? (double)strlen(word->text) : NAN;
    }
}

/* NAN if no number stands there. */
static double count_in(const Input *input, const Length *length) {
    const InputField *count = length->count != NO_COUNT ? field_at(input, length->count) : NULL;
    return length->count == NO_COUNT           ? 0
           : count != NULL && count->is_number ? field_value(count)
                                               : NAN;
}

static bool holds(const Input *input, const Length *length) {
    return measure(input, length) == length->factor * count_in(input, length) + length->extra;
}

static bool always_holds(const GPtrArray *inputs, const Length *length) {
    FOR_EACH (const Input, input, inputs) {
        if (!holds(input, length)) {
            return false;
        }
    }
    return true;
}

static Length as_in_first(const GPtrArray *inputs, Length length) {
    const Input *first = inputs->pdata[0];
    length.extra = measure(first, &length) - length.factor * count_in(first, &length);
    return length;
}

static bool never_changes(const GPtrArray *inputs, MeasuredPart part, guint index) {
    const Length fixed = as_in_first(inputs, (Length){part, index, .count = NO_COUNT});
    return always_holds(inputs, &fixed);
}

/* Any number that never changes would fit a length that does not, so it must be equal. A list may
 * be one item short of its count, as the gaps between n posts are. */
static void learn(const InputLayout *layout, const GPtrArray *inputs, MeasuredPart part,
                  guint index, bool may_be_fixed) {
    GPtrArray *choice = list_add(layout->choices, LIST_OF(g_free));
    const bool is_fixed = part != ONE_WORD && never_changes(inputs, part, index);
    const bool is_exact = part == ONE_WORD || is_fixed;
    for (int place = NO_COUNT; place < PLACES && (may_be_fixed || !is_fixed); place++) {
        for (int factor = 1; factor <= (is_exact ? 1 : LARGEST_ITEM); factor++) {
            const Length length =
                as_in_first(inputs, (Length){part, index, place, .factor = factor});
            const bool is_natural = place == NO_COUNT ? is_fixed
                                    : is_exact        ? length.extra == 0
                                                      : length.extra >= -factor;
            if (is_natural && always_holds(inputs, &length)) {
                g_ptr_array_add(choice, g_memdup2(&length, sizeof length));
            }
        }
    }
}

InputLayout *input_layout_new(const GPtrArray *inputs, bool differ_in_size) {
    InputLayout *layout = g_new(InputLayout, 1);
    layout->choices = LIST_OF(g_ptr_array_unref);
    const bool has_set_lines = never_changes(inputs, ALL_LINES, 0);
    learn(layout, inputs, ALL_FIELDS, 0, false);
    learn(layout, inputs, ALL_LINES, 0, false);
    if (!has_set_lines) {
        learn(layout, inputs, LAST_LINE, 0, differ_in_size);
    }
    for (guint line = 0; line < (has_set_lines ? FEW : 2); line++) {
        learn(layout, inputs, ONE_LINE, line, differ_in_size);
    }
    for (guint place = 0; place < PLACES; place++) {
        const InputField *field = field_at(inputs->pdata[0], place);
        if (field != NULL && !field->is_number) {
            learn(layout, inputs, ONE_WORD, place, false);
        }
    }
    return layout;
}

void input_layout_free(InputLayout *layout) {
    g_ptr_array_unref(layout->choices);
    g_free(layout);
}

void restore_counts(const InputLayout *layout, const Input *input) {
    FOR_EACH (const GPtrArray, choice, layout->choices) {
        const Length *length = choice->len == 1 ? choice->pdata[0] : NULL;
        if (length != NULL && length->count != NO_COUNT && !isnan(count_in(input, length)) &&
            !isnan(measure(input, length))) {
            set_field_value(field_at(input, length->count),
                            (measure(input, length) - length->extra) / length->factor);
        }
    }
}

bool fits_layout(const InputLayout *layout, const Input *input) {
    FOR_EACH (const GPtrArray, choice, layout->choices) {
        bool is_kept = choice->len == 0;
        FOR_EACH (const Length, length, choice) {
            is_kept |= holds(input, length);
        }
        if (!is_kept) {
            return false;
        }
    }
    return true;
}
