#include "exam/input_shape.h"

#include "base/list.h"

#include <math.h>

/* The first line and the last have a meaning of their own if their length never changes. Otherwise
 * the first field may still be a count, and the last a mark of the end. */
static void find_ends(InputShape *shape) {
    const Input *first = shape->inputs->pdata[0];
    const guint count = first->fields->len;
    bool has_head = true;
    bool has_tail = true;
    bool ends_alike = count > 0;
    shape->is_fixed = true;
    FOR_EACH (const Input, input, shape->inputs) {
        const guint own = input->fields->len;
        shape->is_fixed &= own == count;
        has_head &= own == 0 || end_of_line(input, 0) == end_of_line(first, 0);
        has_tail &= own - start_of_last_line(input) == count - start_of_last_line(first) &&
                    start_of_last_line(input) > end_of_line(input, 0);
        ends_alike =
            ends_alike && own > 0 &&
            g_str_equal(input_field(input, own - 1)->text, input_field(first, count - 1)->text);
    }
    shape->head = shape->is_fixed ? count : has_head ? end_of_line(first, 0) : 1;
    shape->tail = shape->is_fixed ? 0 : has_tail ? count - start_of_last_line(first) : ends_alike;
}

guint role_of(const InputShape *shape, const Input *input, guint index) {
    const guint from_end = input->fields->len - 1 - index;
    return from_end < shape->tail ? shape->head + from_end
           : index < shape->head  ? index
                                  : shape->head + shape->tail;
}

Range range_of(const InputShape *shape, const Input *input, guint index) {
    return g_array_index(shape->ranges, Range, role_of(shape, input, index));
}

/* Such as the colon before the minutes. */
static bool follows_mark(const InputShape *shape, guint index) {
    return strpbrk(input_field(shape->inputs->pdata[0], index)->gap, ":/") != NULL;
}

/* The reference may also treat a day and a year alike, if it refuses both. */
void join_ranges(const InputShape *shape, const bool *are_alike) {
    enum { WIDEST_RATIO = 20 };
    Range *ranges = (Range *)(void *)shape->ranges->data;
    const guint count = shape->head;
    for (guint pass = 0; pass < 2 * count * count; pass++) {
        Range *a = &ranges[pass % count];
        Range *b = &ranges[pass / count % count];
        const Range both = {fmin(a->least, b->least), fmax(a->most, b->most)};
        const double narrower = fmin(a->most - a->least, b->most - b->least);
        if (are_alike[pass % (count * count)] && narrower > 0 &&
            both.most - both.least <= WIDEST_RATIO * narrower &&
            follows_mark(shape, pass % count) == follows_mark(shape, pass / count % count)) {
            *a = *b = both;
        }
    }
}

/* Calls `visit` on each line's numbers, from the first that has no role of its own. */
static bool visit_lists(const InputShape *shape, const Input *input,
                        bool (*visit)(InputField **fields, guint count)) {
    const guint end = input->fields->len - MIN(shape->tail, input->fields->len);
    bool holds = true;
    for (guint start = shape->head, stop; start < end; start = stop) {
        stop = MIN(end_of_line(input, start), end);
        holds &= visit((InputField **)input->fields->pdata + start, stop - start);
    }
    return holds;
}

static bool goes_up(InputField **fields, guint count) {
    bool holds = true;
    for (guint i = 1; i < count; i++) {
        holds &= fields[i]->is_number && field_value(fields[i - 1]) <= field_value(fields[i]);
    }
    return holds;
}

static bool has_no_tie(InputField **fields, guint count) {
    bool holds = true;
    for (guint pair = 0; pair < count * count; pair++) {
        holds &= pair / count == pair % count ||
                 !g_str_equal(fields[pair / count]->text, fields[pair % count]->text);
    }
    return holds;
}

static bool sort_list(InputField **fields, guint count) {
    for (guint i = 1; i < count; i++) {
        for (guint j = i; j > 0 && !goes_up(fields + j - 1, 2) && fields[j]->is_number &&
                          fields[j - 1]->is_number;
             j--) {
            char *text = fields[j]->text;
            fields[j]->text = fields[j - 1]->text;
            fields[j - 1]->text = text;
        }
    }
    return true;
}

void sort_lists(const InputShape *shape, const Input *input) {
    if (shape->is_sorted) {
        visit_lists(shape, input, sort_list);
    }
}

static bool always_has_two_digits(const InputShape *shape, guint index) {
    bool has_two = true;
    FOR_EACH (const Input, input, shape->inputs) {
        const char *text = input_field(input, index)->text;
        has_two &= strlen(text) == 2 && strspn(text, G_CSET_DIGITS) == 2;
    }
    return has_two;
}

void pad_numbers(const InputShape *shape, const Input *input) {
    for (guint i = 0; shape->is_padded && input->fields->len == shape->head && i < shape->head;
         i++) {
        InputField *field = input_field(input, i);
        if (always_has_two_digits(shape, i)) {
            field->is_number = true;
            g_autofree char *padded =
                g_strconcat(strlen(field->text) == 1 ? "0" : "", field->text, NULL);
            set_field_text(field, padded);
        }
    }
}

static void find_padding(InputShape *shape) {
    for (guint i = 0; shape->is_fixed && i < shape->head; i++) {
        FOR_EACH (const Input, input, shape->inputs) {
            shape->is_padded |=
                *input_field(input, i)->text == '0' && always_has_two_digits(shape, i);
        }
    }
    FOR_EACH (const Input, input, shape->inputs) {
        pad_numbers(shape, input);
    }
}

/* Where one case has 0110, the 1101 of another is a word too; but not its -2 or its 0.5. */
static void find_digit_strings(const InputShape *shape) {
    for (guint i = 0; shape->is_fixed && i < shape->head; i++) {
        bool has_word = false;
        FOR_EACH (const Input, input, shape->inputs) {
            has_word |= !input_field(input, i)->is_number;
        }
        FOR_EACH (const Input, input, shape->inputs) {
            InputField *field = input_field(input, i);
            field->is_number &= !has_word || strpbrk(field->text, "-.") != NULL;
        }
    }
}

/* Names: each word with a # for each number up to the next, laid out on lines as they are. The last
 * is marked, since it may be the one that ends the input. */
static GPtrArray *commands_of(const Input *input) {
    GPtrArray *commands = LIST_OF(g_free);
    g_autoptr(GString) form = g_string_new(NULL);
    FOR_EACH (const InputField, field, input->fields) {
        if (!field->is_number) {
            names_add(commands, form->str);
            g_string_truncate(form, 0);
        }
        g_string_append_printf(form, "%c%s", starts_line(field) ? '\n' : ' ',
                               field->is_number ? "#" : field->text);
    }
    names_add(commands, g_string_append_c(form, '.')->str);
    return commands;
}

/* The cases are lists of commands if a few words come again and again, among numbers. Where all
 * have the same few fields, such words are the choices of a menu, even on their own. */
static void find_commands(const InputShape *shape) {
    enum { LONGEST_ORDER = 4 };
    g_autoptr(GHashTable) different = g_hash_table_new(g_str_hash, g_str_equal);
    guint words = 0;
    guint numbers = 0;
    FOR_EACH (const Input, input, shape->inputs) {
        FOR_EACH (const InputField, field, input->fields) {
            numbers += field->is_number;
            if (!field->is_number) {
                g_hash_table_add(different, field->text);
                words++;
            }
        }
    }
    const guint kinds = g_hash_table_size(different);
    const bool is_menu = shape->head <= LONGEST_ORDER && 3 * kinds <= words;
    if (words == 0 || !(shape->is_fixed ? is_menu : 2 * kinds <= words && 4 * numbers >= words)) {
        return;
    }
    FOR_EACH (const Input, input, shape->inputs) {
        g_autoptr(GPtrArray) commands = commands_of(input);
        FOR_EACH (const char, command, commands) {
            names_add(shape->commands, command);
        }
    }
}

static bool has_wide_gap(const Input *input) {
    FOR_EACH (const InputField, field, input->fields) {
        if (strstr(field->gap, "  ") != NULL) {
            return true;
        }
    }
    return false;
}

InputShape *input_shape_new(GPtrArray *inputs) {
    InputShape *shape = g_new(InputShape, 1);
    *shape = (InputShape){inputs,
                          .ranges = g_array_new(FALSE, FALSE, sizeof(Range)),
                          .is_sorted = true,
                          .is_distinct = true,
                          .commands = LIST_OF(g_free),
                          .foreseen = g_string_new(NULL),
                          .letters = g_string_new(NULL)};
    find_ends(shape);
    find_padding(shape);
    find_digit_strings(shape);
    find_commands(shape);
    shape->layout = input_layout_new(inputs, !shape->is_fixed);
    for (guint role = 0; role <= shape->head + shape->tail; role++) {
        g_array_append_val(shape->ranges, ((Range){INFINITY, -INFINITY}));
    }
    FOR_EACH (const Input, input, inputs) {
        shape->is_sorted &= visit_lists(shape, input, goes_up);
        shape->is_distinct &= visit_lists(shape, input, has_no_tie);
        shape->has_wide_gap |= has_wide_gap(input);
        FOR_EACH (const InputField, field, input->fields) {
            Range *range = &g_array_index(shape->ranges, Range, role_of(shape, input, field_index));
            const double value = field->is_number ? field_value(field) : NAN;
            *range = (Range){fmin(range->least, value), fmax(range->most, value)};
            for (const char *letter = field->text; !field->is_number && *letter != '\0'; letter++) {
                if (strchr(shape->letters->str, *letter) == NULL) {
                    g_string_append_c(shape->letters, *letter);
                }
            }
        }
    }
    return shape;
}

void input_shape_free(InputShape *shape) {
    g_ptr_array_unref(shape->inputs);
    g_array_unref(shape->ranges);
    g_ptr_array_unref(shape->commands);
    input_layout_free(shape->layout);
    g_string_free(shape->foreseen, TRUE);
    g_string_free(shape->letters, TRUE);
    g_free(shape);
}

/* Which way one field lies from another, or 0. */
static int order_of(const Input *input, guint a, guint b) {
    const double gap = field_value(input_field(input, a)) - field_value(input_field(input, b));
    return input_field(input, a)->is_number && input_field(input, b)->is_number
               ? (gap > 0) - (gap < 0)
               : 0;
}

/* Where enough cases have one number below another, as a left edge is below a right one. */
static bool keeps_orders(const InputShape *shape, const Input *input) {
    enum { FEWEST_CASES = 6, MOST_FIELDS = 12 };
    const guint count = MIN(MIN(shape->head, input->fields->len), MOST_FIELDS);
    for (guint pair = 0; shape->inputs->len >= FEWEST_CASES && pair < count * count; pair++) {
        bool holds = true;
        FOR_EACH (const Input, given, shape->inputs) {
            holds &= given->fields->len >= count && order_of(given, pair / count, pair % count) < 0;
        }
        if (holds && order_of(input, pair / count, pair % count) >= 0) {
            return false;
        }
    }
    return true;
}

bool is_near_cases(const InputShape *shape, const Input *input) {
    guint fewest = G_MAXUINT;
    FOR_EACH (const Input, given, shape->inputs) {
        fewest = MIN(fewest, given->fields->len);
    }
    FOR_EACH (const InputField, field, input->fields) {
        const Range range = range_of(shape, input, field_index);
        if (field->is_number
                ? !(field_value(field) >= range.least && field_value(field) <= range.most)
                : field->text[strspn(field->text, shape->letters->str)] != '\0') {
            return false;
        }
    }
    return input->fields->len >= fewest && (shape->has_wide_gap || !has_wide_gap(input)) &&
           keeps_orders(shape, input) &&
           (!shape->is_distinct || visit_lists(shape, input, has_no_tie)) &&
           (!shape->is_sorted || visit_lists(shape, input, goes_up));
}

bool may_be_negative(const InputShape *shape, const Input *input, guint index) {
    return range_of(shape, input, index).least < 0 ||
           (!shape->is_fixed && shape->commands->len == 0 &&
            role_of(shape, input, index) == shape->head + shape->tail);
}

bool is_plausible(const InputShape *shape, const Input *input) {
    if (shape->commands->len > 0) {
        g_autoptr(GPtrArray) commands = commands_of(input);
        FOR_EACH (const char, command, commands) {
            if (!names_have(shape->commands, command)) {
                return false;
            }
        }
    }
    FOR_EACH (const InputField, field, input->fields) {
        if (field->is_number && field_value(field) < 0 &&
            !may_be_negative(shape, input, field_index)) {
            return false;
        }
    }
    return fits_layout(shape->layout, input);
}
