/* check and hint: a work's first failure, a table and the next step; and one more hint. */
#include "student/student.h"

#include "base/list.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "student/advice.h"
#include "student/assess.h"
#include "student/hints.h"

/* Adds the Assessment to `marked`. */
static int check(Assignment assignment, const Screen *screen, OutputFormat format,
                 GPtrArray *marked) {
    g_autoptr(GError) error = NULL;
    assignment.previewer = format == FORMAT_SCREEN ? preview_advice : NULL;
    assignment.data = screen;
    show_status("Marking...");
    Assessment *assessment = assess_work(assignment, &error);
    show_status("");
    if (assessment == NULL) {
        return report_error(error);
    }
    g_ptr_array_add(marked, assessment);
    if (format == FORMAT_SCREEN) {
        print_advice(assessment, screen);
    } else {
        print_for_tools(assessment, format);
    }
    return has_full_marks(assessment->result) ? 0 : EXIT_SHORT;
}

static char *mention_others(const Selection *selection, GPtrArray *started) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const Work, work, selection->works) {
        if (!g_ptr_array_find(started, work, NULL)) {
            g_autofree char *note = missing_blank_note(work);
            add_safe_line(text, MSG_EXAM_NOT_STARTED, work->exam->name);
            append_safely(text, "%s", note);
        }
    }
    return fit_text(text->str, SCREEN_ROWS);
}

int check_works(const Selection *selection, bool is_verbose, const Exports *exports) {
    g_autoptr(GPtrArray) marked = LIST_OF(assessment_free);
    g_autoptr(GPtrArray) started = started_works(selection);
    g_autofree char *others = mention_others(selection, started);
    const int rows = SCREEN_ROWS - MIN(count_rows(others), SCREEN_ROWS / 4);
    const int table_rows = (rows + 1) / (int)started->len - 1;
    const Screen screen = {is_verbose, .rows = rows, .table_rows = table_rows};
    int worst = 0;
    FOR_EACH (const Work, work, started) {
        say("%s", work_index > 0 ? "\n" : "");
        const int status = check((Assignment){work, .questions = selection->questions}, &screen,
                                 exports->format, marked);
        if (status == EXIT_INTERRUPTED) {
            return status;
        }
        worst = MAX(worst, status);
    }
    say("%s", others);
    g_autoptr(GError) error = NULL;
    return write_exports(exports, marked, &error) ? worst : report_error(error);
}

bool give_hint(const Work *work, const GPtrArray *questions, GError **error) {
    const Question *named = questions != NULL && questions->len == 1 ? questions->pdata[0] : NULL;
    show_status("Marking...");
    g_autoptr(Assessment) marked = assess_work((Assignment){work, .questions = questions}, error);
    show_status("");
    g_autofree char *hint =
        marked != NULL ? next_hint(marked, named != NULL ? named : next_question(marked), false)
                       : NULL;
    say("%s", or_empty(hint));
    return marked != NULL;
}
