#include "support/marking.h"

#include "base/text.h"
#include "csource/source.h"
#include "exam/catalog.h"
#include "marking/marking.h"
#include "report/feedback.h"
#include "score/score.h"

Attempt *attempt_new(const char *exam) {
    g_autoptr(GError) error = NULL;
    Attempt *attempt = g_new0(Attempt, 1);
    attempt->exams = load_exams(NULL, exam, &error);
    cr_assert_not_null(attempt->exams, "%s", error->message);
    FOR_EACH (Question, question, ((Exam *)attempt->exams->pdata[0])->questions) {
        question->penalties = NO_PENALTIES;
    }
    attempt->submission = submission_of_exam(g_ptr_array_index(attempt->exams, 0), "reference");
    return attempt;
}

void attempt_free(Attempt *attempt) {
    g_clear_pointer(&attempt->marked, result_free);
    json_decref(attempt->result);
    submission_free(attempt->submission);
    g_ptr_array_unref(attempt->exams);
    g_free(attempt);
}

static GString *text_of(const Attempt *attempt, const char *file) {
    const SourceFile *found = submission_file(attempt->submission, file);
    cr_assert_not_null(found, "no file %s", file);
    return g_string_new(found->text);
}

void attempt_edit(Attempt *attempt, const char *file, const char *old, const char *replacement) {
    g_autoptr(GString) text = text_of(attempt, file);
    cr_assert_eq(g_string_replace(text, old, replacement, 1), 1, "no '%s' in %s", old, file);
    submission_put(attempt->submission, file, file, text->str);
}

static void splice(Attempt *attempt, const char *file, const char *function, const char *code,
                   bool replaces) {
    g_autoptr(GString) text = text_of(attempt, file);
    g_autoptr(Source) source = source_parse(text->str);
    const Item *item = source_definition(source, function);
    cr_assert_not_null(item, "no %s in %s", function, file);
    const int start = source_token(source, item->body)->end;
    g_string_erase(text, start, replaces ? source_token(source, item->last)->offset - start : 0);
    g_string_insert(text, start, code);
    if (!g_str_has_prefix(text->str, "#include \"system.h\"")) {
        g_string_prepend(text, "#include \"system.h\"\n");
    }
    submission_put(attempt->submission, file, file, text->str);
    submission_put(
        attempt->submission, "system.h", "system.h",
        "#include <assert.h>\n#include <fcntl.h>\n#include <math.h>\n#include <poll.h>\n"
        "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "#include <setjmp.h>\n#include <time.h>\n#include <unistd.h>\n#include <arpa/inet.h>\n");
}

void attempt_inject(Attempt *attempt, const char *file, const char *function,
                    const char *statements) {
    splice(attempt, file, function, statements, false);
}

void attempt_rewrite(Attempt *attempt, const char *file, const char *function, const char *body) {
    splice(attempt, file, function, body, true);
}

void attempt_mark(Attempt *attempt, const char *id) {
    g_autoptr(GError) error = NULL;
    const Question *only = id != NULL ? exam_question(attempt->submission->exam, id) : NULL;
    const GraderOptions options = {SANDBOX_REQUIRED, .reveal_answers = true,
                                   .skip_memory = !attempt->checks_memory};
    g_autoptr(Grader) grader = grader_new(attempt->exams, options, &error);
    g_autoptr(Record) record =
        grader != NULL ? mark_submission(grader, attempt->submission, only, &error) : NULL;
    cr_assert_not_null(record, "%s", error->message);
    json_decref(attempt->result);
    g_clear_pointer(&attempt->marked, result_free);
    attempt->marked = score_submission(attempt->submission, record, only);
    g_autofree char *json = result_to_json(attempt->marked);
    attempt->result = json_loads(json, 0, NULL);
}

void assert_marks(const Attempt *attempt, const char *losses) {
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Mark, mark, attempt->marked->marks) {
        if (mark->points != mark->out_of && !mark->is_quality) {
            g_string_append_printf(found, "%s%s=%s", found->len > 0 ? " " : "", mark->id,
                                   format_points(mark->points).text);
        }
    }
    g_autofree char *feedback = feedback_text(attempt->marked);
    g_autofree char *shown = shorten(feedback, 6000);
    cr_assert(g_str_equal(found->str, losses), "got \"%s\", expected \"%s\"\n%s", found->str,
              losses, shown);
}

void assert_feedback(const Attempt *attempt, const char *id, const char *part) {
    const Mark *mark = result_mark(attempt->marked, id);
    cr_assert_not_null(mark, "no question %s", id);
    g_autofree char *text = feedback_question(attempt->marked, mark, (FeedbackStyle){0});
    assert_contains(text, part);
}

int line_of(const Attempt *attempt, const char *file, const char *part) {
    g_autoptr(GString) text = text_of(attempt, file);
    const char *end = strstr(text->str, part);
    cr_assert_not_null(end, "no '%s' in %s", part, file);
    int line = 1;
    for (const char *cursor = text->str; cursor < end; cursor++) {
        line += *cursor == '\n';
    }
    return line;
}
