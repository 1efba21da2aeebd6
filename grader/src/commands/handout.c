/* examiner handout: one exam and the grader, without the answers, for students to take away. */
#include "commands/handout/packing.h"
#include "commands/request.h"
#include "commands/student/terminal.h"

int command_handout(GStrv words) {
    g_auto(Request) request = {0};
    gboolean with_programs = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request),
        {"programs", 0, 0, G_OPTION_ARG_NONE, &with_programs,
         "Add the model solutions as stripped programs, for compare", NULL},
        {0},
    };
    const Syntax syntax = {"", "Writes build/handout-EXAM.tar.gz for students.", options, 0, 0};
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_command(words, syntax, &operands, &error) ? select_work(&request, &error) : NULL;
    const Work *work = selection != NULL ? single_work(selection, &error) : NULL;
    g_autofree char *summary =
        work != NULL ? write_handout(work->exam, with_programs, &error) : NULL;
    if (summary == NULL) {
        return report_error(error);
    }
    say("%s", summary);
    return 0;
}
