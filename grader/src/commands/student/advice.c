#include "commands/student/advice.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/source.h"
#include "page/wording.h"

enum { BAR_WIDTH = 30 };

typedef enum { NOT_URGENT, BONUS_TO_DO, POLISHING, TO_DO, FAILING, BROKEN } Urgency;

static Urgency urgency_of(const Mark *mark) {
    if (earned_everything(mark)) {
        return NOT_URGENT;
    }
    if (mark->is_quality) {
        return POLISHING;
    }
    if (mark->state == MARK_TODO) {
        return mark->bonus ? BONUS_TO_DO : TO_DO;
    }
    const bool has_typo = mark->mends->len > count_slips(mark);
    return mark->state == MARK_BROKEN || has_typo ? BROKEN : FAILING;
}

static const Mark *most_urgent(const Result *result) {
    const Mark *next = NULL;
    FOR_EACH (const Mark, mark, result->marks) {
        if (urgency_of(mark) > (next != NULL ? urgency_of(next) : NOT_URGENT)) {
            next = mark;
        }
    }
    return next;
}

/* A question cannot pass before what it relies on does. */
const Mark *next_question(const Result *result) {
    const Mark *urgent = most_urgent(result);
    const Mark *needed = urgent != NULL && urgent->prerequisites->len > 0
                             ? result_mark(result, urgent->prerequisites->pdata[0])
                             : NULL;
    return needed != NULL && !earned_everything(needed) ? needed : urgent;
}

/* Takes ownership of the text, which is already safe to print. */
static void print_paragraph(char *text) {
    if (*text != '\0') {
        say("\n");
        print_folded(text);
    }
    g_free(text);
}

/* Whether a finding is in the mark's file, and outside the answers to other questions. */
static bool concerns(const Result *result, const Exam *exam, const Mark *mark,
                     const Finding *finding) {
    FOR_EACH (const SourceFile, file, result->sources) {
        if (g_strcmp0(file->name, mark->file) == 0 && g_strcmp0(file->name, finding->file) == 0) {
            g_autoptr(Source) source = source_parse(file->text);
            const int token = source_token_at(source, finding->line, G_MAXINT);
            const Item *item = source_item_of(source, token);
            const char *name = item != NULL ? item_name(item) : "";
            return list_contains(exam_question(exam, mark->id)->defines, name) ||
                   exam_question_defining(exam, name) == NULL;
        }
    }
    return false;
}

/* A repair that asks for a review is among the reasons, said of its file. */
static bool is_among_reasons(const Result *result, const Finding *finding) {
    g_autoptr(Remark) review = remark_about(finding->what, finding->file);
    FOR_EACH (const Remark, reason, result->reasons) {
        if (remarks_equal(reason, review) || remarks_equal(reason, finding->what)) {
            return true;
        }
    }
    return false;
}

/* The compiler often warns of the very mistake that a test has found. Its other warnings, and the
 * findings on style, wait for V=1. `failure` may be NULL. */
static void print_findings(const Result *result, const Exam *exam, const Mark *failure,
                           FeedbackStyle style) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    int warnings = 0;
    FOR_EACH (Finding, finding, result->findings) {
        if (failure != NULL && findings_have(failure->findings, finding)) {
            continue;
        }
        const bool is_warning = finding->kind == FINDING_WARNING;
        const bool is_news = finding->kind == FINDING_NOTE ||
                             (finding->kind == FINDING_BUILD && !is_among_reasons(result, finding));
        if (style.raw || is_news ||
            (is_warning && failure != NULL && concerns(result, exam, failure, finding))) {
            g_ptr_array_add(shown, finding);
        } else {
            warnings += is_warning;
        }
    }
    print_paragraph(feedback_findings(result, shown, style));
    if (warnings > 0) {
        say("\nThe compiler has %d%s warning%s. Add V=1 to the command to read %s.\n", warnings,
            shown->len > 0 ? " more" : "", plural(warnings), warnings == 1 ? "it" : "them");
    }
}

static void print_progress(const Result *result) {
    int done = 0;
    int count = 0;
    FOR_EACH (const Mark, mark, result->marks) {
        count += !mark->bonus;
        done += !mark->bonus && earned_everything(mark);
    }
    g_autofree char *bar = g_strnfill(BAR_WIDTH, '-');
    memset(bar, '#', count > 0 ? BAR_WIDTH * done / count : 0);
    say("[%s] %d of %d questions done\n", bar, done, count);
}

static void print_next(const Mark *next, const Work *work) {
    const Question *question = exam_question(work->exam, next->id);
    say("Next%s: %s, %s", question->bonus ? ", for the bonus" : "", question->id, question->title);
    if (question->file != NULL) {
        g_autofree char *path = join_path(work->path, question->file);
        g_autofree char *shown = is_file(path) ? shown_path(path) : g_strdup(question->file);
        say(", in %s", shown);
    }
    say(".\n");
    if (question->hints[0] != NULL || count_slips(next) > 0) {
        say("Stuck? make hint Q=%s\n", question->id);
    }
}

static void print_next_step(const Result *result, const Work *work, const Question *only) {
    const Mark *next = next_question(result);
    say("\n");
    if (only == NULL) {
        print_progress(result);
    }
    if (next != NULL) {
        print_next(next, work);
    } else if (only != NULL) {
        say("%s is done. See what is left with: make check\n", only->id);
    } else {
        say("Everything is done. Pack your work with: make submit\n");
    }
}

void warn_of_missing_blank(const Work *work) {
    if (lacks_blank_copy(work)) {
        const char *name = work->exam->name;
        say("\nNote: whatever is written in student_template/%s reads \"to do\", because the "
            "grader\n"
            "has no untouched copy to compare it with. Either put the untouched template's files\n"
            "in tests/%s/blank/, or work in a copy of the folder and add DIR=that/copy.\n",
            name, name);
    }
}

/* Asking a teacher to read an answer tells its author nothing. */
static void print_reasons(const Result *result) {
    int printed = 0;
    FOR_EACH (const Remark, reason, result->reasons) {
        if (reason->cause != CAUSE_UNEXPLAINED && reason->cause != CAUSE_MANY_TYPOS) {
            say("%sNote: %s\n", printed++ == 0 ? "\n" : "", reason->text);
        }
    }
}

void print_advice(const Result *result, const Work *work, const Question *only,
                  FeedbackStyle style) {
    style.hides_slips = true;
    say("%s (%s)\n", work->exam->title, work->exam->name);
    print_paragraph(feedback_table(result, style));
    print_reasons(result);
    const Mark *urgent = most_urgent(result);
    const Mark *failure = urgent != NULL && urgent->state != MARK_TODO ? urgent : NULL;
    if (failure != NULL) {
        print_paragraph(feedback_question(result, failure, style));
    }
    print_findings(result, work->exam, failure, style);
    print_next_step(result, work, only);
    warn_of_missing_blank(work);
}
