#include "score/placing.h"

#include "base/list.h"
#include "base/text.h"
#include "model/finding.h"
#include "model/record.h"

/* The question that a reason names, by its id or by something that it defines. */
static const Question *question_named(const Exam *exam, const Message *reason) {
    FOR_EACH_TEXT (particular, reason->arguments) {
        const Question *question = exam_question(exam, particular);
        question = question != NULL ? question : exam_question_defining(exam, particular);
        if (question != NULL) {
            return question;
        }
    }
    return NULL;
}

static const char *file_named(const ExamResult *result, const Message *reason) {
    FOR_EACH (const SourceFile, file, result->sources) {
        if (reason->file != NULL ? g_str_equal(reason->file, file->name)
                                 : list_contains(reason->arguments, file->name)) {
            return file->name;
        }
    }
    return NULL;
}

static bool says_the_same(const Finding *finding, const Message *reason) {
    return finding->what->id == reason->id &&
           g_strv_equal((const char *const *)finding->what->arguments,
                        (const char *const *)reason->arguments);
}

/* The line of the first finding in a file that says the same; or, with no reason, of any. */
static int first_line(const GPtrArray *findings, const char *file, const Message *reason) {
    FOR_EACH (const Finding, finding, findings) {
        if (finding->line > 0 && g_strcmp0(finding->file, file) == 0 &&
            (reason == NULL || says_the_same(finding, reason))) {
            return finding->line;
        }
    }
    return 0;
}

/* The first fault that is known in an answer: a finding on it, one under a test, or a mend. */
static int faulty_line(const Mark *mark, const char *file) {
    int line = first_line(mark->findings, file, NULL);
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        line = line > 0 ? line : first_line(outcome->findings, file, NULL);
    }
    FOR_EACH (const Mend, mend, mark->mends) {
        line = line > 0 || g_strcmp0(mend->file, file) != 0 ? line : mend->line;
    }
    return line;
}

static void place_item(const ExamResult *result, const Exam *exam, ReviewItem *item) {
    const Question *question = item->origin == ITEM_OF_MARKING && item->question == NULL
                                   ? question_named(exam, item->reason)
                                   : NULL;
    if (question != NULL) {
        item->question = g_strdup(question->id);
    }
    const Mark *mark = result_mark(result, item->question);
    const char *file = file_named(result, item->reason);
    item->file = g_strdup(file == NULL && mark != NULL && item->reason->file == NULL &&
                                  result_source(result, mark->file) != NULL
                              ? mark->file
                              : file);
    item->line = first_line(result->findings, item->file, item->reason);
    if (item->line == 0 && mark != NULL) {
        item->line = faulty_line(mark, item->file);
    }
    if (item->line == 0 && mark != NULL) {
        item->line =
            result_line_defining(result, item->file, exam_question(exam, mark->id)->defines);
    }
}

void place_items(ExamResult *result, const Exam *exam) {
    FOR_EACH (ReviewItem, item, result->items) {
        place_item(result, exam, item);
    }
}
