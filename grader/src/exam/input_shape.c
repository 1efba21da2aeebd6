#include "exam/input_shape.h"

#include "base/list.h"

#include <math.h>

static void field_free(InputField *field) {
    g_free(field->gap);
    g_free(field->text);
    g_free(field);
}

static bool is_kept_argument(const Case *origin, const char *word) {
    FOR_EACH (const CaseFile, file, origin->files) {
        if (g_str_equal(file->name, word)) {
            return true;
        }
    }
    FOR_EACH (const CaseFile, file, origin->written) {
        if (g_str_equal(file->name, word)) {
            return true;
        }
    }
    return g_regex_match_simple("^-+[a-zA-Z]|^\\S*[./][a-zA-Z]", word, 0, 0);
}

/* A word is of letters and digits, or of signs that stand alone. `gap` holds what came before. */
static void add_fields(const Input *input, const char *text, GString *gap) {
    g_autoptr(GRegex) field = g_regex_new("((?<![\\w.])-?(?:(?:0|[1-9]\\d{0,8})(?:\\.\\d{1,9})?|\\."
                                          "\\d{1,9})(?!\\w|\\.\\d))|\\w+|(?<!\\S)[^\\s\\w]+(?!\\S)",
                                          0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(field, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(gap, text + done, start - done);
        LIST_ADD(input->fields, InputField, g_strdup(gap->str),
                 g_strndup(text + start, end - start), g_match_info_get_match_count(match) > 1);
        g_string_truncate(gap, 0);
        done = end;
    }
    g_string_append(gap, text + done);
}

Input *input_of_case(const Case *origin) {
    Input *input = g_new(Input, 1);
    *input = (Input){origin, LIST_OF(field_free), NULL};
    GString *gap = g_string_new(NULL);
    FOR_EACH_TEXT (word, origin->arguments) {
        g_string_append(gap, ARGUMENT_SIGN);
        if (is_kept_argument(origin, word)) {
            g_string_append(gap, word);
        } else {
            add_fields(input, word, gap);
        }
    }
    add_fields(input, origin->input, g_string_append(gap, STDIN_SIGN));
    input->ending = g_string_free(gap, FALSE);
    return input;
}

Input *input_copy(const Input *input) {
    const Input copy = {input->origin, LIST_OF(field_free), g_strdup(input->ending)};
    FOR_EACH (const InputField, field, input->fields) {
        LIST_ADD(copy.fields, InputField, g_strdup(field->gap), g_strdup(field->text),
                 field->is_number);
    }
    return g_memdup2(&copy, sizeof copy);
}

void input_free(Input *input) {
    g_ptr_array_unref(input->fields);
    g_free(input->ending);
    g_free(input);
}

char *input_text(const Input *input) {
    GString *text = g_string_new(NULL);
    FOR_EACH (const InputField, field, input->fields) {
        g_string_append(g_string_append(text, field->gap), field->text);
    }
    return g_string_free(g_string_append(text, input->ending), FALSE);
}

Case *case_of_input(const Input *input) {
    g_autofree char *text = input_text(input);
    char *typed = text + strcspn(text, STDIN_SIGN);
    Case *run = case_copy(input->origin);
    g_free(run->input);
    run->input = g_strdup(typed + (*typed != '\0'));
    *typed = '\0';
    g_strfreev(run->arguments);
    run->arguments = g_str_equal(text, ARGUMENT_SIGN)
                         ? g_strdupv((GStrv)TEXTS(""))
                         : g_strsplit(text + (*text != '\0'), ARGUMENT_SIGN, -1);
    return run;
}

InputField *input_field(const Input *input, guint index) {
    return input->fields->pdata[index];
}

double field_value(const InputField *field) {
    return g_ascii_strtod(field->text, NULL);
}

void set_field_text(InputField *field, const char *text) {
    char *copy = g_strdup(text);
    g_free(field->text);
    field->text = copy;
}

void set_field_value(InputField *field, double value) {
    const char *point = strchr(field->text, '.');
    char format[8];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", point != NULL ? (int)strlen(point + 1) : 0);
    g_ascii_formatd(text, sizeof text, format, value);
    set_field_text(field, text + (*text == '-' && g_ascii_strtod(text, NULL) == 0));
}

static bool starts_line(const InputField *field) {
    return strpbrk(field->gap, "\n" STDIN_SIGN) != NULL;
}

guint start_of_line(const Input *input, guint index) {
    while (index > 0 && !starts_line(input_field(input, index))) {
        index--;
    }
    return index;
}

guint end_of_line(const Input *input, guint index) {
    do {
        index++;
    } while (index < input->fields->len && !starts_line(input_field(input, index)));
    return index;
}

void remove_fields(const Input *input, guint first, guint count) {
    InputField *gone = input_field(input, first);
    InputField *next =
        first + count < input->fields->len ? input_field(input, first + count) : NULL;
    for (guint i = first + (next != NULL); i < first + count; i++) {
        if (strstr(input_field(input, i)->gap, STDIN_SIGN) != NULL) {
            return; /* Nothing else would start the input. */
        }
    }
    if (next != NULL && (!starts_line(next) || strstr(gone->gap, STDIN_SIGN) != NULL)) {
        char *gap = next->gap;
        next->gap = gone->gap;
        gone->gap = gap;
    }
    g_ptr_array_remove_range(input->fields, first, count);
}

/* ---- Shapes ---- */

static guint start_of_last_line(const Input *input) {
    return input->fields->len > 0 ? start_of_line(input, input->fields->len - 1) : 0;
}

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

/* Three numbers of which the least is wanted have one range, and a day and a year have two. */
static void join_ranges(const InputShape *shape) {
    enum { MOST_JOINED = 16, WIDEST_RATIO = 20 };
    Range *ranges = (Range *)(void *)shape->ranges->data;
    const guint count = shape->is_fixed && shape->head <= MOST_JOINED ? shape->head : 0;
    for (guint pass = 0; pass < 2 * count * count; pass++) {
        Range *a = &ranges[pass % count];
        Range *b = &ranges[pass / count % count];
        const Range both = {fmin(a->least, b->least), fmax(a->most, b->most)};
        const double narrower = fmin(a->most - a->least, b->most - b->least);
        if (narrower > 0 && both.most - both.least <= WIDEST_RATIO * narrower) {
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

/* The cases are lists of commands if a few words come again and again, among numbers. */
static void find_commands(const InputShape *shape) {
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
    if (shape->is_fixed || words == 0 || 2 * g_hash_table_size(different) > words ||
        4 * numbers < words) {
        return;
    }
    FOR_EACH (const Input, input, shape->inputs) {
        g_autoptr(GPtrArray) commands = commands_of(input);
        FOR_EACH (const char, command, commands) {
            names_add(shape->commands, command);
        }
    }
}

InputShape *input_shape_new(GPtrArray *inputs) {
    InputShape *shape = g_new(InputShape, 1);
    *shape = (InputShape){inputs, .ranges = g_array_new(FALSE, FALSE, sizeof(Range)),
                          .is_sorted = true, .is_distinct = true, .commands = LIST_OF(g_free)};
    find_ends(shape);
    find_digit_strings(shape);
    find_commands(shape);
    for (guint role = 0; role <= shape->head + shape->tail; role++) {
        g_array_append_val(shape->ranges, ((Range){INFINITY, -INFINITY}));
    }
    FOR_EACH (const Input, input, inputs) {
        shape->is_sorted &= visit_lists(shape, input, goes_up);
        shape->is_distinct &= visit_lists(shape, input, has_no_tie);
        FOR_EACH (const InputField, field, input->fields) {
            Range *range = &g_array_index(shape->ranges, Range, role_of(shape, input, field_index));
            const double value = field->is_number ? field_value(field) : NAN;
            *range = (Range){fmin(range->least, value), fmax(range->most, value)};
        }
    }
    join_ranges(shape);
    return shape;
}

void input_shape_free(InputShape *shape) {
    g_ptr_array_unref(shape->inputs);
    g_array_unref(shape->ranges);
    g_ptr_array_unref(shape->commands);
    g_free(shape);
}

static bool is_length_of(const Input *input, guint number, guint word) {
    return input_field(input, number)->is_number && !input_field(input, word)->is_number &&
           field_value(input_field(input, number)) ==
               (double)strlen(input_field(input, word)->text);
}

void restore_lengths(const InputShape *shape, const Input *input) {
    enum { MOST_FIELDS = 8 };
    const guint count = input->fields->len;
    const bool may_have = shape->is_fixed && count == shape->head && count <= MOST_FIELDS;
    for (guint pair = 0; may_have && pair < count * count; pair++) {
        bool holds = input_field(input, pair / count)->is_number;
        FOR_EACH (const Input, given, shape->inputs) {
            holds &= is_length_of(given, pair / count, pair % count);
        }
        if (holds) {
            set_field_value(input_field(input, pair / count),
                            (double)strlen(input_field(input, pair % count)->text));
        }
    }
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
        if (field->is_number &&
            !(field_value(field) >= range.least && field_value(field) <= range.most)) {
            return false;
        }
    }
    return input->fields->len >= fewest && keeps_orders(shape, input) &&
           (!shape->is_distinct || visit_lists(shape, input, has_no_tie)) &&
           (!shape->is_sorted || visit_lists(shape, input, goes_up));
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
        const Range range = range_of(shape, input, field_index);
        if (field->is_number && field_value(field) < 0 && !(range.least < 0)) {
            return false;
        }
    }
    return true;
}
