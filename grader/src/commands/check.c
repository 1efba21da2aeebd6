/* examiner check: a student's own work, as its first failure, a table and the next step. */
#include "base/list.h"
#include "commands/request.h"
#include "commands/student/advice.h"

static int check(const Work *work, const GPtrArray *questions, const Screen *screen) {
    g_autoptr(GError) error = NULL;
    show_status("Marking...");
    g_autoptr(Assessment) assessment = assess_work(
        (Assignment){work, questions, .previewer = preview_advice, .data = screen}, &error);
    if (assessment == NULL) {
        show_status("");
        return report_error(error);
    }
    print_advice(assessment, screen);
    return has_full_marks(assessment->result) ? 0 : EXIT_SHORT;
}

static char *mention_others(const Selection *selection, GPtrArray *started) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (const Work, work, selection->works) {
        if (!g_ptr_array_find(started, work, NULL)) {
            g_autofree char *note = missing_blank_note(work);
            append_safely(text, "%s is not started, and was not marked.\n%s", work->exam->name,
                          note);
        }
    }
    return fit_text(text->str, SCREEN_ROWS);
}

int command_check(GStrv words) {
    bool is_verbose = false;
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection = parse_marking_request(
        words, "Marks your own work: student_template/, or a folder or an archive.", &is_verbose,
        &error);
    if (selection == NULL) {
        return report_error(error);
    }
    g_autoptr(GPtrArray) started = started_works(selection);
    g_autofree char *others = mention_others(selection, started);
    const int rows = SCREEN_ROWS - MIN(count_rows(others), SCREEN_ROWS / 4);
    const int table_rows = (rows + 1) / (int)started->len - 1;
    const Screen screen = {is_verbose, .rows = rows, .table_rows = table_rows};
    int worst = 0;
    FOR_EACH (const Work, work, started) {
        say("%s", work_index > 0 ? "\n" : "");
        const int status = check(work, selection->questions, &screen);
        if (status == EXIT_INTERRUPTED) {
            return status;
        }
        worst = MAX(worst, status);
    }
    say("%s", others);
    return worst;
}
