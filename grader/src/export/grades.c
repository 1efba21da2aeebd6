#include "export/grades.h"

#include "base/csv.h"
#include "base/list.h"
#include "base/text.h"

static void end_row(GString *sheet, char separator) {
    g_string_append(sheet, separator == ';' ? "\r\n" : "\n");
}

static void add_text(GString *sheet, const char *text, char separator) {
    g_string_append_c(sheet, separator);
    csv_append_text(sheet, text, separator);
}

static void add_points(GString *sheet, bool exists, double points, char separator) {
    PointsText cell = format_points(points);
    g_strdelimit(cell.text, ".", separator == ';' ? ',' : '.');
    g_string_append_printf(sheet, "%c%s", separator, exists ? cell.text : "");
}

GString *grades_new(const Exam *exam, char separator) {
    GString *sheet = g_string_new(separator == ';' ? "\xEF\xBB\xBF" : "");
    g_string_append_printf(sheet, "student%ctotal%cout_of%cstatus", separator, separator,
                           separator);
    FOR_EACH (const Question, question, exam->questions) {
        add_text(sheet, question->id, separator);
    }
    g_string_append_printf(sheet, "%cbonus%cpenalty%cnotes", separator, separator, separator);
    end_row(sheet, separator);
    return sheet;
}

void grades_add(GString *sheet, const Exam *exam, const Result *result, char separator) {
    const bool is_marked = result->status != STATUS_ERROR;
    csv_append_text(sheet, result->student, separator);
    add_points(sheet, is_marked, result->total, separator);
    add_points(sheet, true, result->out_of, separator);
    add_text(sheet, status_name(result->status), separator);
    FOR_EACH (const Question, question, exam->questions) {
        const Mark *mark = result_mark(result, question->id);
        add_points(sheet, mark != NULL, mark != NULL ? mark->points : 0, separator);
    }
    add_points(sheet, is_marked, result->bonus, separator);
    add_points(sheet, is_marked, result->penalty, separator);
    g_autofree char *notes = remarks_text(result->reasons, " ");
    add_text(sheet, notes, separator);
    end_row(sheet, separator);
}
