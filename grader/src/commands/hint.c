/* examiner hint: a question's hints, one more at each call. */
#include "commands/request.h"
#include "commands/student/ladder.h"
#include "commands/student/terminal.h"
#include "commands/student/urgency.h"

static void print_hint(const Assessment *marked, const Question *question) {
    g_autofree char *hint = question != NULL
                                ? next_hint(marked, question, "Type the same command")
                                : g_strdup("Everything here is done: you need no hint.\n");
    say("%s", hint);
}

/* The work is marked at most once: to choose among several questions, or to find a slip. */
static bool give_hint(const Work *work, const GPtrArray *questions, GError **error) {
    const Question *named = questions != NULL && questions->len == 1 ? questions->pdata[0] : NULL;
    if (named != NULL && !hint_needs_marks(work->exam, named)) {
        print_hint(&(Assessment){.work = work}, named);
        return true;
    }
    show_status("Marking...");
    g_autoptr(Assessment) marked = assess_work((Assignment){work, .questions = questions}, error);
    show_status("");
    if (marked != NULL) {
        print_hint(marked, named != NULL ? named : next_question(marked));
    }
    return marked != NULL;
}

int command_hint(GStrv words) {
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {exam_option(&request), question_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Gives one more hint on a question: by default, the next to work on.",
                      options, &request, &error);
    const Work *work = selection != NULL ? single_work(selection, &error) : NULL;
    return work != NULL && give_hint(work, selection->questions, &error) ? 0 : report_error(error);
}
