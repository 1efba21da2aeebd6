/* trace and try: a student watches their own code run. */
#include "student/student.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "report/feedback.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "student/advice.h"
#include "student/own_run.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_ROWS_OF_FAILURE = 12 };

/* On a terminal, an empty line ends it. */
static char *read_input(void) {
    const bool is_typed = isatty(STDIN_FILENO);
    g_autoptr(GString) input = g_string_new(NULL);
    g_autofree char *line = NULL;
    if (is_typed) {
        say("%s\n", fixed_words(MSG_TYPE_THE_INPUT));
    }
    for (size_t room = 0; getline(&line, &room, stdin) > 0 && !(is_typed && *line == '\n');) {
        g_string_append(input, line);
    }
    return decode_text(input->str, input->len);
}

static int answer_request(OwnRequest request, const char *input_file) {
    g_autoptr(GError) error = NULL;
    g_autofree char *input = input_file != NULL ? read_text(input_file, &error) : g_strdup("");
    request.run.input = input;
    request.run.has_input = input_file != NULL;
    request.run.seed = 1;
    g_auto(OwnAnswer) answer = input != NULL ? make_own_run(&request, &error) : (OwnAnswer){0};
    g_autofree char *typed = answer.ending == OWN_AWAITS_INPUT ? read_input() : NULL;
    if (typed != NULL) {
        request.run.input = typed;
        request.run.has_input = true;
        own_answer_clear(&answer);
        answer = make_own_run(&request, &error);
    }
    if (answer.text == NULL) {
        return report_error(error);
    }
    fputs(answer.text, stdout);
    return answer.ending == OWN_WENT_WELL ? 0 : EXIT_SHORT;
}

int try_call(const Work *work, const char *call, const char *input_file, bool is_traced) {
    return answer_request((OwnRequest){work,
                                       {.function = (char *)OWN_FUNCTION, (char *)call},
                                       .is_traced = is_traced},
                          input_file);
}

int practise(const Work *work, const Question *question, const char *words,
             const char *input_file) {
    return answer_request(
        (OwnRequest){work, {.words = (char *)or_empty(words)}, .question = question}, input_file);
}

static const Outcome *smallest_traced(const Mark *mark) {
    const Outcome *smallest = NULL;
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        if (outcome->trace != NULL &&
            (smallest == NULL || outcome->call_size < smallest->call_size)) {
            smallest = outcome;
        }
    }
    return smallest;
}

static void print_trace(const ExamResult *result, const Mark *mark) {
    const Outcome *outcome = smallest_traced(mark);
    if (has_mended_typo(mark) || mark->state == MARK_BROKEN) {
        g_autofree char *errors = describe_errors(result, mark, wants_colour());
        g_autofree char *folded = fold_lines(errors, terminal_width());
        fputs(folded, stdout);
        return;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    if (outcome == NULL) {
        const bool has_run = shows_outcomes(mark) && mark->file != NULL && has_c_suffix(mark->file);
        add_line(out,
                 !has_run            ? MSG_NO_CODE_TO_TRACE
                 : has_failure(mark) ? MSG_CANNOT_TRACE
                                     : MSG_NOTHING_FAILS,
                 has_run ? NULL : mark->id);
        say("%s", out->str);
        return;
    }
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_ptr_array_add(first, outcome->findings->len > 0 ? outcome->findings->pdata[0] : NULL);
    g_autofree char *fault = feedback_findings(result, first, (FeedbackStyle){0});
    append_safely(out, "%s  %s: %s\n%s\n%s", mark->id, mark->title, outcome_title(outcome),
                  outcome->message != NULL ? outcome->message->text : "", fault);
    g_autofree char *failure = fit_text(out->str, MOST_ROWS_OF_FAILURE);
    say("%s\n%s", failure, outcome->trace);
}

bool trace_work(const Work *work, const GPtrArray *questions, GError **error) {
    show_status("Tracing...");
    g_autoptr(Assessment) traced =
        assess_work((Assignment){work, questions, .skips_slips = true, .traces = true}, error);
    show_status("");
    if (traced == NULL) {
        return false;
    }
    const Mark *mark = most_urgent(traced);
    print_trace(traced->result, mark != NULL ? mark : traced->result->marks->pdata[0]);
    return true;
}
