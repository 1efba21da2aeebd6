#include "sheet_trace.h"

#include <string.h>

enum { U, V, X, Y };

/* Costs are in rows. A habit costs a fifth of the table at most, however many rows show it. */
#define VALUE_COST (2.0 / 3)
#define HABIT_COST (SHEET_ROWS / 5.0)
#define ITEM_COST (HABIT_COST / (SHEET_ROWS - 1))
#define LABELS_COST 0.15

/* Unsigned arithmetic, since a student's row may hold anything. */
static int x_of(TraceState state) {
    return (int)(state.values[Y] + (unsigned)state.values[U] * state.values[V]);
}

static TraceState step(TraceState state, char character) {
    if (g_ascii_isdigit(character)) {
        state.values[V] = (int)(10U * state.values[V] + g_ascii_digit_value(character));
    } else {
        state = (TraceState){{character == '@' ? -1 : 1, 0, 0, state.values[X]}};
    }
    state.values[X] = x_of(state);
    return state;
}

TraceState trace_state(const char *word, size_t length) {
    TraceState state = {{g_ascii_isdigit(word[0])}};
    for (size_t i = 0; i < length; i++) {
        state = step(state, word[i]);
    }
    return state;
}

/* The ways to get a variable wrong again and again. */
typedef enum { LEFT_BLANK, LEFT_UNCHANGED, WRONG_SIGN, NO_HABIT } Habit;

typedef struct {
    const SheetRow *row;
    int index; /* 0 for init. */
    bool prints_v;
    TraceState right;
    TraceState previous;  /* The student's own. */
    TraceState following; /* What follows from it. */
    TraceState own;       /* As written, and `following` in the gaps. */
    double paid[SHEET_VARIABLES][NO_HABIT];
} Marker;

static bool value_counts(const Marker *marker, int column) {
    const int value = marker->own.values[column];
    return marker->row->known[column] &&
           (value == marker->right.values[column] || value == marker->following.values[column] ||
            (column == X && marker->index > 0 && value == x_of(marker->own)));
}

static Habit habit_of(const Marker *marker, int column) {
    const gint64 value = marker->own.values[column];
    const int previous = marker->previous.values[column];
    if (!marker->row->known[column]) {
        return value == previous ? LEFT_BLANK : NO_HABIT;
    }
    return -value == marker->right.values[column] ? WRONG_SIGN
           : value == previous                    ? LEFT_UNCHANGED
                                                  : NO_HABIT;
}

static double cost_of_value(Marker *marker, int column) {
    const Habit habit = habit_of(marker, column);
    if (habit == NO_HABIT) {
        return VALUE_COST;
    }
    double *paid = habit == LEFT_BLANK ? &marker->paid[U][habit] : &marker->paid[column][habit];
    const double cost = MIN(habit == LEFT_BLANK ? ITEM_COST : VALUE_COST, HABIT_COST - *paid);
    *paid += cost;
    return cost;
}

static bool item_shows(const Marker *marker, const DisplayItem *item, int column) {
    return (*item->label == '\0' || g_str_equal(item->label, column == V ? "v" : "fin")) &&
           (item->number == marker->right.values[column] ||
            item->number == marker->own.values[column]);
}

/* Each item that is missing or wrong has its cost; so has anything extra or out of order. */
static double cost_of_display(const Marker *marker) {
    const SheetDisplay *display = &marker->row->display;
    if (marker->index == 0) {
        return display->count > 0 ? ITEM_COST : 0;
    }
    int fin = -1;
    int v = -1;
    bool lacks_label = false;
    for (int i = display->count - 1; i >= 0; i--) {
        const DisplayItem *item = &display->items[i];
        lacks_label |= *item->label == '\0';
        if (fin < 0 && item_shows(marker, item, X)) {
            fin = i;
        } else if (marker->prints_v && item_shows(marker, item, V)) {
            v = i;
        }
    }
    const int missing = (fin < 0) + (marker->prints_v && v < 0);
    const bool is_muddled = display->count > 1 + marker->prints_v || v > fin;
    return missing > 0 ? missing * ITEM_COST : is_muddled ? ITEM_COST : lacks_label * LABELS_COST;
}

static int known_count(const SheetRow *row) {
    return row->known[U] + row->known[V] + row->known[X] + row->known[Y];
}

/* Adds the cells at fault to `wrong`. A wrong row that only repeats the one above traces nothing.
 */
static double share_of_row(Marker *marker, GString *wrong) {
    double cost = 0;
    for (int column = 0; column < SHEET_VARIABLES; column++) {
        if (!value_counts(marker, column)) {
            cost += cost_of_value(marker, column);
            g_string_append_printf(wrong, "%s%c", wrong->len > 0 ? ", " : "", "uvxy"[column]);
        }
    }
    const bool is_copy =
        wrong->len > 0 && memcmp(&marker->own, &marker->previous, sizeof marker->own) == 0;
    if (cost_of_display(marker) > 0) {
        g_string_append(wrong, wrong->len > 0 ? " and the display" : "the display");
    }
    return is_copy ? 0 : MAX(0, 1 - cost - cost_of_display(marker));
}

static void describe_row(GString *faults, const Marker *marker, const char *wrong) {
    const int *right = marker->right.values;
    g_string_append_printf(faults,
                           " (line %d) has %s wrong: expected u = %d, v = %d, x = %d, y = %d",
                           marker->row->line, wrong, right[U], right[V], right[X], right[Y]);
    if (marker->prints_v) {
        g_string_append_printf(faults, " and \"v=%d fin:%d\"", right[V], right[X]);
    } else if (marker->index > 0) {
        g_string_append_printf(faults, " and \"fin:%d\"", right[X]);
    }
}

static void add_fault(GString *faults, const Marker *marker, const char *wrong, bool may_reveal) {
    const SheetRow *row = marker->row;
    const bool is_first = faults->len == 0;
    g_string_append(faults, is_first ? "" : "\n");
    g_string_append_printf(faults, marker->index == 0 ? "the init row" : "the row for i = %d",
                           marker->index - 1);
    if (row->problem != NULL) {
        g_string_append_printf(faults, ": %s", row->problem);
    } else if (known_count(row) == 0) {
        g_string_append(faults, " is not filled in");
    } else if (may_reveal) {
        describe_row(faults, marker, wrong);
    } else {
        g_string_append_printf(faults, " (line %d) is not %s", row->line,
                               known_count(row) < SHEET_VARIABLES ? "complete" : "right");
        if (is_first) {
            g_string_append_printf(faults, ": the first wrong cell is in the column %.*s",
                                   g_str_has_prefix(wrong, "the ") ? (int)strlen("display") : 1,
                                   wrong + (g_str_has_prefix(wrong, "the ") ? strlen("the ") : 0));
        }
    }
}

static void move_to_row(Marker *marker, const AnswerSheet *sheet, const char *word, int index) {
    marker->row = &sheet->rows[index];
    marker->index = index;
    marker->prints_v = index > 0 && g_ascii_isdigit(word[index - 1]);
    marker->right = trace_state(word, index);
    marker->previous = marker->own;
    marker->following = index > 0 ? step(marker->previous, word[index - 1]) : marker->right;
    for (int column = 0; column < SHEET_VARIABLES; column++) {
        marker->own.values[column] = marker->row->known[column] ? marker->row->values[column]
                                                                : marker->following.values[column];
    }
}

static char *doubt_about(const Marker *marker) {
    const SheetRow *row = marker->row;
    if (row->problem == NULL && row->display.has_more && cost_of_display(marker) > 0) {
        return g_strdup_printf("the display cell on line %d of answers.txt could not be read",
                               row->line);
    }
    return g_strdup(row->problem);
}

TraceMark mark_trace(const AnswerSheet *sheet, const char *word, bool may_reveal) {
    TraceMark mark = {.is_blank = true};
    GString *faults = g_string_new(NULL);
    Marker marker = {0};
    for (int index = 0; index <= (int)strlen(word); index++) {
        move_to_row(&marker, sheet, word, index);
        g_autoptr(GString) wrong = g_string_new(NULL);
        const bool is_blank = known_count(marker.row) == 0;
        mark.share += is_blank ? 0 : share_of_row(&marker, wrong);
        mark.is_blank &= is_blank && marker.row->problem == NULL;
        mark.doubt = mark.doubt != NULL ? mark.doubt : doubt_about(&marker);
        if (is_blank || wrong->len > 0) {
            add_fault(faults, &marker, wrong->str, may_reveal);
        }
    }
    mark.share /= (double)strlen(word) + 1;
    mark.faults = g_string_free(faults, FALSE);
    return mark;
}

void trace_mark_clear(TraceMark *mark) {
    g_free(mark->faults);
    g_free(mark->doubt);
}
