/* examiner compare: a program beside the model solution's, on the same input. */
#include "commands/compare/side_by_side.h"
#include "commands/request.h"
#include "commands/student/terminal.h"

int command_compare(GStrv words) {
    g_auto(Request) request = {0};
    g_autofree char *input = NULL;
    gboolean is_trusted = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request),
        program_option(&request),
        {"input", 'i', 0, G_OPTION_ARG_FILENAME, (void *)&input,
         "What to type; for a window, a click's x and y on each line", "FILE"},
        {"no-sandbox", 0, 0, G_OPTION_ARG_NONE, &is_trusted,
         "Run DIR's code even if the sandbox cannot start", NULL},
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Shows where a program and the model solution differ. It never marks.",
                      options, &request, &error);
    if (selection == NULL || !require_program(selection, &error)) {
        return report_error(error);
    }
    expand_tilde(&input);
    const Match match = {selection->works->pdata[0], selection->program, input,
                         is_trusted || request.path == NULL,
                         terminal_width() > 0 ? terminal_width() : SCREEN_COLUMNS};
    g_autofree char *report = compare_programs(&match, &error);
    if (report == NULL) {
        return report_error(error);
    }
    say("%s", report);
    return 0;
}
