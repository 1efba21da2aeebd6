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

/* `holder` is NULL where there is no mark. */
static void add_points(GString *sheet, const json_t *holder, const char *key, char separator) {
    g_string_append_c(sheet, separator);
    if (holder != NULL) {
        PointsText points = format_points(get_number(holder, key));
        g_string_append(sheet, g_strdelimit(points.text, ".", separator == ';' ? ',' : '.'));
    }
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

const json_t *result_question(const json_t *result, const char *id) {
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        if (text_is(question, "id", id)) {
            return question;
        }
    }
    return NULL;
}

void grades_add(GString *sheet, const Exam *exam, const json_t *result, char separator) {
    const json_t *marked = text_is(result, "status", "error") ? NULL : result;
    csv_append_text(sheet, get_text(result, "student"), separator);
    add_points(sheet, marked, "total", separator);
    add_points(sheet, result, "out_of", separator);
    add_text(sheet, get_text(result, "status"), separator);
    FOR_EACH (const Question, question, exam->questions) {
        add_points(sheet, result_question(marked, question->id), "points", separator);
    }
    add_points(sheet, marked, "bonus", separator);
    add_points(sheet, marked, "penalty", separator);
    g_autofree char *notes = join_texts(json_object_get(result, "reasons"), " ");
    add_text(sheet, notes, separator);
    end_row(sheet, separator);
}
