/* Picks from a trace's log the one function that is worth a table, and the rows of that table. */
#include "diagnosis/trace.h"

#include "csource/nodes.h"
#include "diagnosis/value_table.h"
#include "host/trace.h"
#include "model/plan.h"

enum {
    MOST_ROWS = 18,
    LAST_ROWS = 5,
    LAST_ROWS_OF_A_FAULT = 12,
    LONGEST_PERIOD = 12,
    DEEPEST_INDENT = 6
};

typedef struct {
    TraceEvent kind;
    int depth;
    const Site *site;
    guint64 call, number;
    char *result;
    GPtrArray *values; /* NamedValue */
} Event;

static void event_free(Event *event) {
    g_free(event->result);
    g_ptr_array_unref(event->values);
    g_free(event);
}

/* ---- Reading ---- */

typedef struct {
    const GPtrArray *sites, *variables;
    GHashTable *pending; /* The NamedValues for the next event, by its depth. */
    GPtrArray *events;
} LogReader;

static GPtrArray *pending_at(const LogReader *reader, int depth) {
    if (!g_hash_table_contains(reader->pending, GINT_TO_POINTER(depth))) {
        g_hash_table_insert(reader->pending, GINT_TO_POINTER(depth), LIST_OF(named_value_free));
    }
    return g_hash_table_lookup(reader->pending, GINT_TO_POINTER(depth));
}

static void read_line(const LogReader *reader, const char *line) {
    const char *text = strchr(line, '\t');
    if (text == NULL || text == line) {
        return;
    }
    char *cursor = (char *)line + 1;
    const int depth = (int)(g_ascii_strtoull(cursor, &cursor, 10) % G_MAXINT);
    const guint64 index = g_ascii_strtoull(cursor, &cursor, 10);
    if (*line == TRACE_VALUE && index < reader->variables->len) {
        const TypedVariable *variable = reader->variables->pdata[index];
        const ValueScope scope = variable->function == NULL ? SCOPE_GLOBAL
                                 : variable->is_parameter   ? SCOPE_PARAMETER
                                                            : SCOPE_LOCAL;
        if (!g_str_has_prefix(variable->name, "__") || g_str_equal(variable->name, OWN_RESULT)) {
            LIST_ADD(pending_at(reader, depth), NamedValue, variable->name, g_strdup(text + 1),
                     scope, (int)index);
        }
    } else if (*line != TRACE_VALUE && index < reader->sites->len) {
        const guint64 call = g_ascii_strtoull(cursor, &cursor, 10);
        LIST_ADD(reader->events, Event, (TraceEvent)*line, depth, reader->sites->pdata[index], call,
                 g_ascii_strtoull(cursor, NULL, 10), g_strdup(text + 1),
                 g_ptr_array_ref(pending_at(reader, depth)));
        g_hash_table_remove(reader->pending, GINT_TO_POINTER(depth));
    }
}

static GPtrArray *read_events(const char *log, const GPtrArray *sites, const GPtrArray *variables) {
    g_autoptr(GHashTable) pending =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    const LogReader reader = {sites, variables, pending, LIST_OF(event_free)};
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        read_line(&reader, line);
    }
    return reader.events;
}

/* ---- Which call to show ---- */

static const char *function_of(const Event *event) {
    return item_name(event->site->parsed->tree->function);
}

static bool is_own_call(const Event *event) {
    return g_str_equal(function_of(event), OWN_FUNCTION);
}

static bool ends_trace(const Event *event) {
    return event->kind == TRACE_CRASH || event->kind == TRACE_MISUSE || event->kind == TRACE_CUT;
}

/* The Events of the call that `start` belongs to, and of the calls that it makes to itself. */
static GPtrArray *rows_of(const GPtrArray *events, const Event *start) {
    GPtrArray *rows = g_ptr_array_new();
    FOR_EACH (Event, event, events) {
        const bool is_it = event->call == start->call;
        if ((is_it || rows->len > 0) && event->site->parsed == start->site->parsed &&
            event->kind != TRACE_OPEN && !ends_trace(event)) {
            g_ptr_array_add(rows, event);
        }
        if (is_it && event->kind == TRACE_RETURN) {
            break;
        }
    }
    return rows;
}

static guint count_repetitions(const GPtrArray *events, const Event *start) {
    g_autoptr(GPtrArray) rows = rows_of(events, start);
    guint count = 0;
    FOR_EACH (const Event, row, rows) {
        count += row->kind == TRACE_TURN || (row->kind == TRACE_CALL && row->call != start->call);
    }
    return count;
}

/* Of the calls that were under way at the end: the busiest if the trace was cut, or else the
 * innermost that has turned. */
static const Event *choose_open_call(const GPtrArray *events, const Event *ending) {
    const Event *chosen = NULL;
    guint most = 0;
    FOR_EACH (const Event, event, events) {
        if (event->kind != TRACE_OPEN || is_own_call(event) ||
            (chosen != NULL && chosen->site->parsed == event->site->parsed)) {
            continue;
        }
        const guint count = count_repetitions(events, event);
        if (most == 0 || count > (ending->kind == TRACE_CUT ? most : 0)) {
            chosen = event;
            most = count;
        }
    }
    return chosen;
}

/* The last call that the test made; or, if that has no turn, the first within it that has. */
static const Event *choose_call(const GPtrArray *events) {
    const int top = is_own_call(events->pdata[0]) ? 2 : 1;
    const Event *root = NULL;
    FOR_EACH (const Event, event, events) {
        root = event->kind == TRACE_CALL && event->depth == top ? event : root;
    }
    FOR_EACH (const Event, event, events) {
        if (root != NULL && event->kind == TRACE_CALL && event->call >= root->call &&
            count_repetitions(events, event) > 0) {
            return event;
        }
    }
    return root;
}

/* ---- Turns that repeat ---- */

static bool are_alike(const Event *a, const Event *b) {
    return a->kind == b->kind && a->site == b->site && values_equal(a->values, b->values);
}

/* Cuts rows that end by repeating themselves down to their first two rounds. Returns how many rows
 * a round has, or 0. */
static guint cut_to_period(GPtrArray *rows) {
    for (guint period = 1; period <= LONGEST_PERIOD && 3 * period <= rows->len; period++) {
        guint start = rows->len - period;
        while (start > 0 && are_alike(rows->pdata[start - 1], rows->pdata[start - 1 + period])) {
            start--;
        }
        if (rows->len - start >= MAX(3 * period, rows->len / 2)) {
            g_ptr_array_set_size(rows, (int)(start + 2 * period));
            return period;
        }
    }
    return 0;
}

static int line_of(const Event *event) {
    const Tree *tree = event->site->parsed->tree;
    const Node *node = event->site->node;
    return node == NULL         ? tree->function->last_line
           : node == tree->body ? tree->function->line
                                : node_line(tree, node);
}

/* Of nested loops, the one that has turned most is the one that does not end. */
static Finding *describe_repeat(const GPtrArray *rows, guint period) {
    const Event *last = rows->pdata[rows->len - 1];
    for (guint i = rows->len - period; i < rows->len; i++) {
        const Event *row = rows->pdata[i];
        const bool goes_on = row->number > ((const Event *)rows->pdata[i - period])->number;
        last = goes_on || (row->kind == TRACE_CALL && last->kind != TRACE_TURN) ? row : last;
    }
    g_autofree char *values = list_values(last->values, true);
    const MessageId what = last->kind == TRACE_TURN ? MSG_TURNS_REPEAT : MSG_CALLS_REPEAT;
    g_autofree char *words = WORDS(what);
    return finding_new(what == MSG_TURNS_REPEAT ? FINDING_TIMEOUT : FINDING_CRASH,
                       last->site->parsed->file, line_of(last),
                       *values != '\0' ? MESSAGE(MSG_EACH_TIME, words, values) : MESSAGE(what));
}

/* ---- The table ---- */

static char *label_of(const Event *row, const Event *start) {
    int indent = row->depth - start->depth;
    for (const Node *node = row->kind == TRACE_TURN ? row->site->node->parent : NULL; node != NULL;
         node = node->parent) {
        indent += loop_body(node) != NULL;
    }
    g_autofree char *words = row->kind == TRACE_TURN
                                 ? WORDS(MSG_ROW_TURN, DIGITS((long long)row->number))
                             : row->kind == TRACE_CALL   ? WORDS(MSG_ROW_CALL)
                             : row->kind == TRACE_LOOP   ? WORDS(MSG_ROW_LOOP)
                             : row->kind == TRACE_RETURN ? WORDS(MSG_ROW_RETURN)
                                                         : WORDS(MSG_ROW_STOP);
    return g_strdup_printf("%*s%s", CLAMP(indent, 0, DEEPEST_INDENT), "", words);
}

static void add_table(GString *out, const GPtrArray *rows, const Event *start, guint last_rows) {
    g_autoptr(GPtrArray) table = LIST_OF(value_row_free);
    FOR_EACH (const Event, row, rows) {
        const bool is_left_out = rows->len > MOST_ROWS + 1 && row_index >= MOST_ROWS - last_rows &&
                                 row_index < rows->len - last_rows;
        LIST_ADD(table, ValueRow, row->kind == TRACE_OPEN ? 0 : line_of(row), label_of(row, start),
                 row->values, row->result, is_left_out);
    }
    append_value_table(out, table);
}

/* A first call says nothing that the row before its loop does not. */
static void drop_idle_rows(GPtrArray *rows) {
    bool recurses = false;
    for (guint i = rows->len; i-- > 0;) {
        const Event *row = rows->pdata[i];
        const bool is_before_loop =
            i + 1 < rows->len && ((const Event *)rows->pdata[i + 1])->kind == TRACE_LOOP;
        recurses |= row->kind == TRACE_CALL && i > 0;
        if ((row->kind == TRACE_CALL && is_before_loop && !recurses) ||
            (row->kind == TRACE_TURN && row->site->node == NULL)) {
            g_ptr_array_remove_index(rows, i);
        }
    }
}

/* The innermost call that was under way at the end: of one function, or of any for NULL. */
static Event *open_call(const GPtrArray *events, const ParsedFunction *parsed) {
    Event *found = NULL;
    FOR_EACH (Event, event, events) {
        found = event->kind == TRACE_OPEN && (parsed == NULL || event->site->parsed == parsed)
                    ? event
                    : found;
    }
    return found;
}

static void add_ending(GString *out, const GPtrArray *events, const Event *start,
                       const Event *ending) {
    const Event *innermost = open_call(events, NULL);
    if (ending->kind == TRACE_CUT) {
        add_line(out, MSG_TRACE_CUT);
        return;
    }
    add_line(out, ending->kind == TRACE_CRASH ? MSG_TRACE_CRASH : MSG_TRACE_MISUSE);
    if (innermost != NULL && innermost->site->parsed != start->site->parsed) {
        g_autofree char *values = list_values(innermost->values, true);
        const MessageId id = *values != '\0' ? MSG_TRACE_WITHIN_WITH : MSG_TRACE_WITHIN;
        add_line(out, id, function_of(innermost), *values != '\0' ? values : NULL);
    }
}

static char *own_result(const GPtrArray *events) {
    const Event *last = events->pdata[events->len - 1];
    FOR_EACH (const NamedValue, value, last->values) {
        if (g_str_equal(value->name, OWN_RESULT) && last->kind == TRACE_RETURN &&
            !g_str_equal(value->text, "...")) {
            return g_strdup(value->text);
        }
    }
    return NULL;
}

TraceTable read_trace(const char *log, const GPtrArray *sites, const GPtrArray *variables) {
    g_autoptr(GPtrArray) events = read_events(log, sites, variables);
    if (events->len == 0) {
        return (TraceTable){0};
    }
    TraceTable trace = {.result = own_result(events)};
    const Event *ending =
        ends_trace(events->pdata[events->len - 1]) ? events->pdata[events->len - 1] : NULL;
    const Event *start = ending != NULL ? choose_open_call(events, ending) : choose_call(events);
    if (start == NULL) {
        return trace;
    }
    g_autoptr(GPtrArray) rows = rows_of(events, start);
    drop_idle_rows(rows);
    const bool is_cut = ending != NULL && ending->kind == TRACE_CUT;
    const guint period = is_cut ? cut_to_period(rows) : 0;
    if (ending != NULL && !is_cut) {
        g_ptr_array_add(rows, open_call(events, start->site->parsed));
    }
    GString *out = g_string_new(NULL);
    add_line(out, MSG_TRACE_OF, function_of(start), start->site->parsed->file);
    add_table(out, rows, start, ending != NULL && !is_cut ? LAST_ROWS_OF_A_FAULT : LAST_ROWS);
    if (period > 0) {
        add_line(out, MSG_TRACE_REPEATS, DIGITS(period));
        trace.repeat = describe_repeat(rows, period);
    } else if (ending != NULL) {
        add_ending(out, events, start, ending);
    }
    trace.table = g_string_free(out, FALSE);
    return trace;
}
