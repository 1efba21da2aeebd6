/* examiner hint: a question's hints, one more at each call. */
#include "base/files.h"
#include "base/list.h"
#include "commands/request.h"
#include "commands/student/advice.h"
#include "commands/student/assess.h"

/* Counts this call, and returns how many hints have now been asked for. */
static guint take_step(const Exam *exam, const Question *question, guint count) {
    g_autofree char *path = join_path(exam->root, "build/hints", exam->name, question->id);
    g_autofree char *before = read_text(path, NULL);
    const guint64 seen = before != NULL ? g_ascii_strtoull(before, NULL, 10) : 0;
    const guint step = seen < count ? (guint)seen + 1 : count;
    g_autofree char *after = g_strdup_printf("%u\n", step);
    return write_file(path, after, -1, NULL) ? step : count; /* With no memory, give them all. */
}

/* Shows the lines of a question's slips, and never what to write there. */
static bool point_at_slips(const Work *work, const Question *question, GError **error) {
    g_autoptr(Result) result = assess_work(work, question, error);
    if (result == NULL) {
        return false;
    }
    FOR_EACH (const Mend, mend, result_mark(result, question->id)->mends) {
        if (mend->is_slip) {
            say("A small change is needed in %s, line %d:\n    %s\n\n", mend->file, mend->line,
                mend->before);
        }
    }
    return true;
}

/* The rubric's hints come first. The last rung is the line of a slip, if the grader finds one. */
static bool print_hints(const Work *work, const Question *question, GError **error) {
    const guint count = g_strv_length(question->hints);
    const guint step = take_step(work->exam, question, count);
    say("%s  %s\n\n", question->id, question->title);
    for (guint i = 0; i < step; i++) {
        say("Hint %u of %u: %s\n\n", i + 1, count, question->hints[i]);
    }
    if (step < count) {
        say("Try that first. The same command gives the next hint.\n");
        return true;
    }
    if (question_mends_slips(question) && !point_at_slips(work, question, error)) {
        return false;
    }
    say("%s. To see what goes wrong: make check Q=%s\n",
        count == 0 ? "This question has no hint" : "That was the last hint", question->id);
    return true;
}

static bool hint_at_next_question(const Selection *selection, GError **error) {
    const Work *work = single_work(selection, error);
    g_autoptr(Result) result = work != NULL ? assess_work(work, NULL, error) : NULL;
    const Mark *next = result != NULL ? next_question(result) : NULL;
    if (next != NULL) {
        return print_hints(work, exam_question(work->exam, next->id), error);
    }
    if (result != NULL) {
        say("Everything is done: you need no hint.\n");
    }
    return result != NULL;
}

int command_hint(GStrv words) {
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {exam_option(&request), question_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Gives one more hint on a question: by default, the next to work on.",
                      options, &request, &error);
    if (selection != NULL && selection->question != NULL) {
        return print_hints(selection->works->pdata[0], selection->question, &error)
                   ? 0
                   : report_error(error);
    }
    return selection != NULL && hint_at_next_question(selection, &error) ? 0 : report_error(error);
}
