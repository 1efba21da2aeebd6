/* examiner hint: a question's hints, one more at each call. */
#include "base/files.h"
#include "commands/request.h"
#include "commands/student/advice.h"
#include "commands/student/assess.h"

/* Counts this call, and returns how many hints have now been asked for. */
static guint take_step(const Exam *exam, const Question *question) {
    g_autofree char *path = join_path(exam->root, "build/hints", exam->name, question->id);
    g_autofree char *before = read_text(path, NULL);
    const guint count = g_strv_length(question->hints);
    const guint64 seen = before != NULL ? g_ascii_strtoull(before, NULL, 10) : 0;
    const guint step = seen < count ? (guint)seen + 1 : count;
    g_autofree char *after = g_strdup_printf("%u\n", step);
    return write_file(path, after, -1, NULL) ? step : count; /* With no memory, give them all. */
}

static void print_hints(const Exam *exam, const Question *question) {
    const guint count = g_strv_length(question->hints);
    const guint step = take_step(exam, question);
    say("%s  %s\n\n", question->id, question->title);
    for (guint i = 0; i < step; i++) {
        say("Hint %u of %u: %s\n\n", i + 1, count, question->hints[i]);
    }
    if (step < count) {
        say("Try that first. The same command gives the next hint.\n");
    } else {
        say("%s. To see what goes wrong: make check Q=%s\n",
            count == 0 ? "This question has no hint" : "That was the last hint", question->id);
    }
}

static bool hint_at_next_question(const Selection *selection, GError **error) {
    const Work *work = single_work(selection, error);
    g_autoptr(Result) result = work != NULL ? assess_work(work, NULL, error) : NULL;
    const Mark *next = result != NULL ? next_question(result) : NULL;
    if (next != NULL) {
        print_hints(work->exam, exam_question(work->exam, next->id));
    } else if (result != NULL) {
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
        const Work *work = selection->works->pdata[0];
        print_hints(work->exam, selection->question);
        return 0;
    }
    return selection != NULL && hint_at_next_question(selection, &error) ? 0 : report_error(error);
}
