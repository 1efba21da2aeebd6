#include "exam/variations.h"

#include "base/list.h"

#include <math.h>

/* ---- Lists that a number counts ---- */

typedef enum { CUT_FIELD, CUT_PAIR, CUT_LINE, CUT_COLUMN, CUT_BOTH, CUTS } Cut;

static bool may_count(const Input *input, guint index) {
    const InputField *field = input_field(input, index);
    return field->is_number && strchr(field->text, '.') == NULL && field_value(field) >= 1 &&
           field_value(field) < input->fields->len - index;
}

/* Takes the last field from each line of several, from `start` on. */
static void cut_column(const Input *input, guint start) {
    while (start < input->fields->len) {
        if (end_of_line(input, start) > start + 1) {
            remove_fields(input, end_of_line(input, start) - 1, 1);
        }
        start = end_of_line(input, start);
    }
}

/* Takes `items` out of a list, from a field on. `counter` is the field that counts them, or -1. */
static void cut_items(const Input *input, int counter, Cut cut, guint at, guint items) {
    const guint rows = counter >= 0 ? end_of_line(input, counter) : 0;
    for (guint i = 0; i < items && at + (cut == CUT_PAIR) < input->fields->len; i++) {
        if (cut <= CUT_PAIR) {
            remove_fields(input, at, cut == CUT_PAIR ? 2 : 1);
        } else if (at < rows) {
            return;
        } else if (cut != CUT_COLUMN) {
            at = start_of_line(input, at);
            remove_fields(input, at, end_of_line(input, at) - at);
        }
        if (cut >= CUT_COLUMN) {
            cut_column(input, rows);
        }
        if (counter >= 0) {
            InputField *count = input_field(input, counter);
            set_field_value(count, field_value(count) - 1);
        }
    }
}

/* ---- Changes at random ---- */

typedef struct {
    const InputShape *shape;
    const GPtrArray *constants;
    GRand *random;
    Input *input;
    guint at; /* The field to change. */
} Variation;

static guint below(const Variation *variation, guint count) {
    return g_rand_int_range(variation->random, 0, (gint32)MAX(count, 1));
}

static InputField *chosen(const Variation *variation) {
    return input_field(variation->input, variation->at);
}

/* A field of the same sort, most often with the same range; or else the chosen one. */
static InputField *find_partner(const Variation *variation, const Input *input) {
    enum { TRIES = 8 };
    const Range range = range_of(variation->shape, variation->input, variation->at);
    for (int i = 0; i < TRIES && input->fields->len > 0; i++) {
        const guint index = below(variation, input->fields->len);
        const Range other = range_of(variation->shape, input, index);
        InputField *field = input_field(input, index);
        if (field != chosen(variation) && field->is_number == chosen(variation)->is_number &&
            ((other.least == range.least && other.most == range.most) || i == TRIES - 1)) {
            return field;
        }
    }
    return chosen(variation);
}

static const Input *any_case(const Variation *variation) {
    return variation->shape->inputs->pdata[below(variation, variation->shape->inputs->len)];
}

/* A number keeps its decimals, since the program may read a whole one there. */
static void copy_field(InputField *to, const InputField *from) {
    if (to->is_number) {
        set_field_value(to, field_value(from));
    } else {
        set_field_text(to, from->text);
    }
}

static void copy_neighbour(const Variation *variation) {
    copy_field(chosen(variation), find_partner(variation, variation->input));
}

static void copy_from_case(const Variation *variation) {
    const Input *other = any_case(variation);
    const bool has_twin =
        variation->at < MIN(variation->shape->head, other->fields->len) &&
        input_field(other, variation->at)->is_number == chosen(variation)->is_number;
    copy_field(chosen(variation),
               has_twin ? input_field(other, variation->at) : find_partner(variation, other));
}

static void swap_fields(const Variation *variation) {
    InputField *other = find_partner(variation, variation->input);
    g_autofree char *text = g_strdup(other->text);
    copy_field(other, chosen(variation));
    copy_field(chosen(variation), &(InputField){.text = text});
}

static void step_number(const Variation *variation) {
    set_field_value(chosen(variation),
                    field_value(chosen(variation)) + (below(variation, 2) ? 1 : -1));
}

/* Small numbers come more often: they have more in common. */
static void draw_number(const Variation *variation) {
    const Range range = range_of(variation->shape, variation->input, variation->at);
    const double share = pow(g_rand_double(variation->random), 1 + 2 * below(variation, 2));
    const double start = CLAMP(0, range.least, range.most);
    const bool goes_down = start == range.most || (start > range.least && below(variation, 2));
    if (range.least <= range.most) {
        set_field_value(chosen(variation),
                        start + share * ((goes_down ? range.least : range.most) - start));
    }
}

static void draw_all_numbers(const Variation *variation) {
    FOR_EACH (const InputField, field, variation->input->fields) {
        Variation each = *variation;
        each.at = field_index;
        if (field->is_number &&
            (variation->shape->is_fixed || field_index >= variation->shape->head)) {
            draw_number(&each);
        }
    }
}

/* A program may know only the first few primes, or only numbers of three digits. But a number that
 * is one of several, the lesser of two, or always small, is likely to have a limit: a month, a
 * base, the height of a drawing. */
static void enlarge_number(const Variation *variation) {
    enum { MOST_FIELDS = 2, LEAST_LARGE = 10, LARGEST_FACTOR = 4 };
    const InputShape *shape = variation->shape;
    const double most = range_of(shape, variation->input, variation->at).most;
    if (shape->has_loop && shape->is_fixed && shape->head <= MOST_FIELDS && most >= LEAST_LARGE &&
        most >= range_of(shape, variation->input, shape->head - 1 - variation->at).most) {
        set_field_value(chosen(variation),
                        most * g_rand_double_range(variation->random, 1, LARGEST_FACTOR));
    } else {
        draw_number(variation);
    }
}

static void take_limit(const Variation *variation) {
    const GPtrArray *constants = variation->constants;
    const guint index = below(variation, constants->len + 3 * below(variation, 2));
    const double limit = index < constants->len ? g_ascii_strtod(constants->pdata[index], NULL)
                                                : index - constants->len;
    const double value = field_value(chosen(variation));
    const bool is_divisor = limit > 2 && value > limit && below(variation, 3) > 0;
    set_field_value(chosen(variation),
                    is_divisor ? limit * (round(value / limit) + below(variation, 3) - 1) : limit);
}

static void negate(const Variation *variation) {
    const bool is_all = below(variation, 2);
    FOR_EACH (InputField, field, variation->input->fields) {
        if (field->is_number && (is_all || field_index == variation->at) &&
            may_be_negative(variation->shape, variation->input, field_index)) {
            set_field_value(field, is_all ? -fabs(field_value(field)) : -field_value(field));
        }
    }
}

/* Drops, repeats, replaces, exchanges or mirrors letters. New ones come from the teacher's cases,
 * or from the reference. */
static void change_word(const Variation *variation) {
    g_autoptr(GString) word = g_string_new(chosen(variation)->text);
    const char *other = find_partner(variation, any_case(variation))->text;
    const guint at = below(variation, word->len);
    if (!g_str_is_ascii(word->str) || !g_str_is_ascii(other)) {
        return;
    }
    if (variation->shape->has_letter_case && g_ascii_isalpha(word->str[at]) &&
        below(variation, 3) == 0) {
        chosen(variation)->text[at] ^= 'a' ^ 'A';
        return;
    }
    const GString *foreseen = variation->shape->foreseen;
    if (foreseen->len > 0 && below(variation, 3) == 0) {
        chosen(variation)->text[at] = foreseen->str[below(variation, foreseen->len)];
        return;
    }
    g_autofree char *half = g_strreverse(g_strndup(word->str, word->len / 2));
    const char next = (char)(word->str[at] + (below(variation, 2) ? 1 : -1));
    switch (below(variation, word->len > 1 ? 7 : 2)) {
    case 0:
        word->str[at] = other[below(variation, strlen(other))];
        break;
    case 1:
        word->str[at] =
            g_ascii_isalnum(next) && g_ascii_isalnum(word->str[at]) ? next : word->str[at];
        break;
    case 2:
        g_string_erase(word, at, 1);
        break;
    case 3:
        g_string_insert_c(word, at, word->str[at]);
        break;
    case 4:
        g_string_truncate(word, MAX(at, 1));
        break;
    case 5:
        word->str[at] = word->str[(at + 1) % word->len];
        word->str[(at + 1) % word->len] = chosen(variation)->text[at];
        break;
    default:
        g_string_overwrite(word, word->len - strlen(half), half);
    }
    set_field_text(chosen(variation), word->str);
}

/* Two records tie: the chosen line takes the numbers of the one before it. */
static void copy_record(const Variation *variation) {
    const Input *input = variation->input;
    const guint start = start_of_line(input, variation->at);
    const guint width = end_of_line(input, start) - start;
    if (start < variation->shape->head + width ||
        start_of_line(input, start - 1) != start - width) {
        copy_neighbour(variation);
        return;
    }
    for (guint i = start; i < start + width; i++) {
        if (input_field(input, i)->is_number && input_field(input, i - width)->is_number) {
            copy_field(input_field(input, i), input_field(input, i - width));
        }
    }
}

/* Only a free text may have two spaces between its words. */
static void widen_gap(const Variation *variation) {
    InputField *field = chosen(variation);
    if (variation->at > 0 && g_str_equal(field->gap, " ") && !variation->shape->is_fixed &&
        variation->shape->commands->len == 0 &&
        !input_field(variation->input, variation->at - 1)->is_number) {
        g_free(field->gap);
        field->gap = g_strdup("  ");
    } else {
        change_word(variation);
    }
}

/* A field before the chosen one that may count it; or -1. */
static int find_counter(const Variation *variation) {
    for (int tries = 0; tries < 3 && variation->at > 0; tries++) {
        const guint index =
            tries == 0 && start_of_line(variation->input, variation->at) > 0 && below(variation, 2)
                ? start_of_line(variation->input, variation->at) - 1
                : below(variation, MIN(variation->at, MAX(variation->shape->head, 1)));
        if (may_count(variation->input, index)) {
            return (int)index;
        }
    }
    return -1;
}

static void shorten_list(const Variation *variation) {
    const int counter = below(variation, 4) > 0 ? find_counter(variation) : -1;
    cut_items(variation->input, counter, below(variation, 2) ? CUT_FIELD : below(variation, CUTS),
              variation->at, 1 + below(variation, 3));
}

static void lengthen_list(const Variation *variation) {
    const int counter = below(variation, 4) > 0 ? find_counter(variation) : -1;
    const InputField *field = chosen(variation);
    const guint next = variation->at + 1;
    const bool is_last = end_of_line(variation->input, variation->at) == next;
    const char *gap = is_last ? field->gap : input_field(variation->input, next)->gap;
    if (variation->at > 0 && strstr(gap, STDIN_SIGN) == NULL) {
        const InputField twin = {g_strdup(gap), g_strdup(field->text), field->is_number};
        g_ptr_array_insert(variation->input->fields, (int)next, g_memdup2(&twin, sizeof twin));
        if (counter >= 0) {
            InputField *count = input_field(variation->input, counter);
            set_field_value(count, field_value(count) + 1);
        }
    }
}

typedef void Variator(const Variation *variation);

static void change_field(Variation *variation) {
    static Variator *const OF_NUMBERS[] = {
        copy_neighbour, copy_record,    copy_from_case,   swap_fields, step_number, step_number,
        draw_number,    enlarge_number, draw_all_numbers, take_limit,  take_limit,  negate};
    static Variator *const OF_WORDS[] = {copy_neighbour, copy_from_case, swap_fields,
                                         change_word,    change_word,    widen_gap};
    variation->at = below(variation, variation->input->fields->len);
    if (!variation->shape->is_fixed && below(variation, 3) == 0) {
        (below(variation, 4) > 0 ? shorten_list : lengthen_list)(variation);
    } else if (chosen(variation)->is_number) {
        OF_NUMBERS[below(variation, G_N_ELEMENTS(OF_NUMBERS))](variation);
    } else {
        OF_WORDS[below(variation, G_N_ELEMENTS(OF_WORDS))](variation);
    }
}

/* Takes over the input, and keeps it if it is new and may make sense. */
static void keep_new(const InputShape *shape, GPtrArray *kept, GHashTable *seen, Input *input) {
    restore_counts(shape->layout, input);
    pad_numbers(shape, input);
    if (g_hash_table_add(seen, input_text(input)) && is_plausible(shape, input)) {
        g_ptr_array_add(kept, input);
    } else {
        input_free(input);
    }
}

GPtrArray *vary_inputs(const InputShape *shape, const GPtrArray *constants, guint count) {
    enum { SEED = 1, TRIES_FOR_EACH = 6, MOST_CHANGES = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *inputs = LIST_OF(input_free);
    FOR_EACH (const Input, given, shape->inputs) {
        g_hash_table_add(seen, input_text(given));
    }
    for (guint i = 0; i < TRIES_FOR_EACH * count && inputs->len < count; i++) {
        Variation variation = {shape, constants, random,
                               .input = input_copy(shape->inputs->pdata[i % shape->inputs->len])};
        for (guint changes = 1 + below(&variation, MOST_CHANGES);
             changes > 0 && variation.input->fields->len > 0; changes--) {
            change_field(&variation);
        }
        if (below(&variation, 4) > 0) {
            sort_lists(shape, variation.input);
        }
        keep_new(shape, inputs, seen, variation.input);
    }
    return inputs;
}

/* ---- Smaller inputs ---- */

int compare_sizes(const Input *a, const Input *b) {
    double sizes[2][3] = {{a->fields->len}, {b->fields->len}};
    for (int side = 0; side < 2; side++) {
        FOR_EACH (const InputField, field, (side == 0 ? a : b)->fields) {
            sizes[side][1] += (double)strlen(field->text);
            sizes[side][2] += field->is_number ? fabs(field_value(field)) : 0;
        }
    }
    int part = 0;
    while (part < 2 && sizes[0][part] == sizes[1][part]) {
        part++;
    }
    return (sizes[0][part] > sizes[1][part]) - (sizes[0][part] < sizes[1][part]);
}

typedef struct {
    const InputShape *shape;
    const Input *input;
    GPtrArray *smaller;
    GHashTable *seen;
} Reduction;

enum { MOST_PLACES = 12 };

static void offer(const Reduction *reduction, Input *input) {
    keep_new(reduction->shape, reduction->smaller, reduction->seen, input);
}

static void reduce_lists(const Reduction *reduction, int counter) {
    const Input *input = reduction->input;
    const guint first = counter + 1;
    const guint stride = 1 + (input->fields->len - first) / MOST_PLACES;
    const guint length =
        counter >= 0 ? (guint)field_value(input_field(input, counter)) : input->fields->len;
    for (Cut cut = CUT_FIELD; cut < (counter >= 0 ? CUTS : CUT_COLUMN); cut++) {
        for (guint at = first; at < input->fields->len; at += stride) {
            for (guint items = MAX(length / 2, 1); items > 0; items = items > 1) {
                Input *copy = input_copy(input);
                cut_items(copy, counter, cut, at, items);
                offer(reduction, copy);
            }
        }
    }
}

/* The number nearest to 0 that the cases show there; but 1 rather than 0, which is a case apart. */
static double floor_of(const Reduction *reduction, guint index) {
    const Range range = range_of(reduction->shape, reduction->input, index);
    const double value = field_value(input_field(reduction->input, index));
    return value < 0 ? fmax(value, fmin(-1, range.most)) : fmin(value, fmax(1, range.least));
}

/* Equal numbers change together, so that a tie stays one. */
static void reduce_number(const Reduction *reduction, guint index) {
    const Input *input = reduction->input;
    const double value = field_value(input_field(input, index));
    const double lowest = floor_of(reduction, index);
    const double step = value < 0 ? -1 : 1;
    const double targets[] = {lowest, lowest + step, trunc((lowest + value) / 2),
                              trunc(value) - step};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(targets); i++) {
        Input *copy = input_copy(input);
        FOR_EACH (InputField, field, copy->fields) {
            const bool is_twin = i % 2 == 0 && field->is_number && field_value(field) == value;
            if ((field_index == index || is_twin) && fabs(targets[i / 2]) >= fabs(lowest)) {
                set_field_value(field, targets[i / 2]);
            }
        }
        offer(reduction, copy);
    }
}

/* From `first` on, puts the smallest numbers that are in the same order. */
static void reduce_to_ranks(const Reduction *reduction, guint first) {
    const GPtrArray *fields = reduction->input->fields;
    Input *copy = input_copy(reduction->input);
    for (guint i = first; i < fields->len; i++) {
        const double value = field_value(fields->pdata[i]);
        g_autoptr(GPtrArray) lower = LIST_OF(g_free);
        FOR_EACH (const InputField, field, fields) {
            if (field_index >= first && field->is_number && field_value(field) * value > 0 &&
                fabs(field_value(field)) < fabs(value)) {
                names_add(lower, field->text);
            }
        }
        if (input_field(copy, i)->is_number) {
            set_field_value(input_field(copy, i),
                            floor_of(reduction, i) + copysign(lower->len, value));
        }
    }
    offer(reduction, copy);
}

static void reduce_word(const Reduction *reduction, guint index) {
    const char *word = input_field(reduction->input, index)->text;
    const guint length = g_str_is_ascii(word) ? strlen(word) : 0;
    for (guint size = length / 2; size > 0; size = size > 1) {
        for (guint at = 0; at + size <= length && at < MOST_PLACES * size; at += size) {
            g_autofree char *rest = g_strdup_printf("%.*s%s", (int)at, word, word + at + size);
            Input *copy = input_copy(reduction->input);
            set_field_text(input_field(copy, index), rest);
            offer(reduction, copy);
        }
    }
}

/* A list may become shorter than any of the teacher's, but not empty. */
static bool stays_as_near(const InputShape *shape, const Input *smaller, const Input *input) {
    FOR_EACH (const InputField, field, smaller->fields) {
        const Range range = range_of(shape, smaller, field_index);
        const double value = field_value(field);
        bool is_known = !field->is_number || (value >= range.least && value <= range.most) ||
                        (smaller->fields->len < input->fields->len && value >= 1) ||
                        (value > range.most && range.most > 0);
        FOR_EACH (const InputField, old, input->fields) {
            is_known |= g_str_equal(old->text, field->text) &&
                        role_of(shape, input, old_index) == role_of(shape, smaller, field_index);
        }
        if (!is_known) {
            return false;
        }
    }
    return smaller->fields->len > 0;
}

static int smallest_first(const void *a, const void *b) {
    return compare_sizes(*(const Input *const *)a, *(const Input *const *)b);
}

GPtrArray *reduce_input(const InputShape *shape, const Input *input) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Reduction reduction = {shape, input, LIST_OF(input_free), seen};
    int counters = 0;
    for (guint i = 0; i < input->fields->len; i++) {
        const bool is_alone = start_of_line(input, i) + 1 == end_of_line(input, i);
        if (may_count(input, i) && (i < MAX(shape->head, 1) || is_alone) && counters++ < 3) {
            reduce_lists(&reduction, (int)i);
        }
        if (i < 2 * MOST_PLACES) {
            (input_field(input, i)->is_number ? reduce_number : reduce_word)(&reduction, i);
        }
    }
    if (!shape->is_fixed) {
        reduce_lists(&reduction, -1);
    }
    reduce_to_ranks(&reduction, 0);
    reduce_to_ranks(&reduction, shape->is_fixed ? 1 : shape->head);
    for (guint i = reduction.smaller->len; i-- > 0;) {
        const Input *smaller = reduction.smaller->pdata[i];
        if (compare_sizes(smaller, input) >= 0 || !stays_as_near(shape, smaller, input)) {
            g_ptr_array_remove_index(reduction.smaller, i);
        }
    }
    g_ptr_array_sort(reduction.smaller, smallest_first);
    return reduction.smaller;
}
