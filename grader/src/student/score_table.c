#include "student/score_table.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

static bool has_row(const Mark *mark, const Mark *urgent, TableSize size) {
    const bool falls_short = !earned_everything(mark) && mark->state != MARK_TODO;
    return size == TABLE_WHOLE || mark == urgent || (size == TABLE_TRIED && falls_short);
}

/* "to do: q3 q4", and so on for each label. */
static char *list_by_label(const GPtrArray *marks) {
    g_autoptr(GString) lists = g_string_new(NULL);
    g_autoptr(GPtrArray) labels = LIST_OF(g_free);
    FOR_EACH (const Mark, mark, marks) {
        names_add(labels, mark_label(mark));
    }
    FOR_EACH (const char, label, labels) {
        g_string_append_printf(lists, "    %s:", label);
        FOR_EACH (const Mark, mark, marks) {
            if (g_str_equal(mark_label(mark), label)) {
                g_string_append_printf(lists, " %s", mark->id);
            }
        }
        g_string_append_c(lists, '\n');
    }
    return printable(lists->str);
}

char *table_of_size(const ExamResult *result, const Mark *urgent, TableSize size,
                    FeedbackStyle style) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (Mark, mark, result->marks) {
        g_ptr_array_add(has_row(mark, urgent, size) ? rows : others, mark);
    }
    ExamResult shortened = *result;
    shortened.marks = rows;
    g_autofree char *lists = size != TABLE_BARE ? list_by_label(others) : g_strdup("");
    g_autofree char *table = feedback_table(&shortened, style);
    return g_strconcat(lists, table, NULL);
}
