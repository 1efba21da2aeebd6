#include "judge/verdict.h"

#include "base/list.h"
#include "base/text.h"
#include "judge/session.h"

#include <setjmp.h>
#include <sys/wait.h>

enum { MAX_FINDINGS_OF_A_KIND = 4, MAX_MESSAGE = 4000, MAX_ANSWER = 100000 };

static struct {
    Take *take;
    Outcome *outcome;
    jmp_buf step_end;
    const char *hint;
    const char *diagnosis;
    const Message *excuse; /* Why a failure may not be the student's fault. */
    int running_call, named_call;
    const char *call_words; /* Of the named one. */
} test;

const char *rubric_name(const struct criterion_test *which) {
    return which->data->data != NULL ? which->data->data : which->name;
}

void verdict_open(Take *take) {
    test.take = take;
    test.outcome = take->outcome;
}

Take *current_take(void) {
    return test.take;
}

void do_step(void (*step)(void)) {
    if (setjmp(test.step_end) != 0) {
        record_failure(fixed_words(MSG_CUT_SHORT));
    } else if (step != NULL) {
        step();
    }
}

void end_step(void) {
    longjmp(test.step_end, 1);
}

static const char *first_memory_error(guint from) {
    FOR_EACH (const Finding, finding, test.outcome->findings) {
        if (finding_index >= from && finding->kind == FINDING_MEMORY) {
            return g_strdup(finding->what->text);
        }
    }
    return NULL;
}

const char *run_aside(void (*part)(void *data), void *data, void (*last)(void)) {
    const typeof(test) outer = test;
    const Take take = *test.take;
    const Outcome outcome = *test.outcome;
    const guint findings = outcome.findings->len;
    if (setjmp(test.step_end) == 0) {
        part(data);
    }
    do_step(last);
    test = outer;
    if (test.outcome->fault != NULL) {
        end_step();
    }
    const char *trouble = test.outcome->message != outcome.message ? test.outcome->message->text
                                                                   : first_memory_error(findings);
    if (trouble != NULL) {
        const Cost cost = test.take->cost;
        *test.take = take;
        test.take->cost = cost;
        *test.outcome = outcome;
        g_ptr_array_set_size(outcome.findings, (int)findings);
    }
    return trouble;
}

bool has_failed(void) {
    return test.outcome->message != NULL;
}

static void review_if_excused(void) {
    if (has_failed() && test.excuse != NULL) {
        record_review(test.excuse);
    }
}

void note_refusal(const char *call, size_t size) {
    if (test.excuse == NULL) {
        g_autofree char *name = g_strndup(call, MIN(size, NAME_SIZE));
        test.excuse = MESSAGE(MSG_SANDBOX_REFUSES, test.take->suite->name, name);
    }
    review_if_excused();
}

void note_ending(int status) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS) {
        test.excuse = MESSAGE(MSG_SANDBOX_STOPS, test.take->suite->name);
    }
    review_if_excused();
}

void note_running_call(int number) {
    test.running_call = number;
}

void note_named_call(int number, const char *words) {
    test.named_call = number;
    test.call_words = words;
}

/* The call that some words are about: the last that was named, if they name it. */
static void blame_call(const char *words) {
    const bool is_named = test.call_words != NULL && strstr(words, test.call_words) != NULL;
    test.outcome->call = is_named ? test.named_call : test.running_call;
    test.outcome->call_size = is_named ? (int)strlen(test.call_words) : 0;
}

void record_failure(const char *message) {
    if (!has_failed()) {
        const bool is_about_memory = has_finding(FINDING_MEMORY) || has_finding(FINDING_CRASH);
        const MessageId id = test.take->is_deadlocked ? MSG_DEADLOCKED
                             : test.take->timed_out   ? MSG_OUT_OF_TIME
                             : test.take->is_at_fault ? MSG_MISBEHAVED
                                                      : MSG_QUOTED;
        test.outcome->message = MESSAGE(id, shorten(message, MAX_MESSAGE));
        blame_call(message);
        test.outcome->hint =
            g_strdup(test.diagnosis != NULL || is_about_memory ? test.diagnosis : test.hint);
        review_if_excused();
    }
}

void fail(const char *format, ...) {
    record_failure(FORMATTED(format));
    end_step();
}

void give_up(const char *format, ...) {
    test.outcome->fault = FORMATTED(format);
    end_step();
}

void note_share(double share) {
    test.outcome->share = share;
}

void note_unanswered(void) {
    test.outcome->unanswered = true;
}

void record_review(const Message *reason) {
    test.outcome->review = message_ref(reason);
}

void ask_for_review(const char *reason) {
    test.outcome->review = reason != NULL && *reason != '\0' ? MESSAGE(MSG_QUOTED, reason) : NULL;
}

void diagnose(MessageId advice) {
    test.diagnosis = fixed_words(advice);
}

void hint(const char *advice) {
    test.hint = advice;
}

/* One line can leak in several ways, through different callers. */
static bool are_alike(const Finding *a, const Finding *b) {
    return a->kind == b->kind && g_strcmp0(a->file, b->file) == 0 && a->line == b->line &&
           (a->kind != FINDING_LEAK || g_str_equal(a->raw, b->raw));
}

void record_finding(const Finding *finding) {
    int of_this_kind = 0;
    FOR_EACH (const Finding, known, test.outcome->findings) {
        of_this_kind += known->kind == finding->kind;
        if (are_alike(known, finding)) {
            return;
        }
    }
    if (finding->kind == FINDING_MEMORY && test.outcome->call == 0) {
        blame_call(finding->what->text);
    }
    if (of_this_kind < MAX_FINDINGS_OF_A_KIND) {
        g_ptr_array_add(test.outcome->findings, finding_ref(finding));
    }
}

bool has_finding(FindingKind kind) {
    return outcome_has(test.outcome, kind);
}

static GString *trace_log;

/* Of a long trace, the lines at the start and at the end are kept. */
void record_trace(const char *bytes, size_t size) {
    enum { KEPT_BYTES = 1 << 17 };
    trace_log = trace_log != NULL ? trace_log : g_string_new(NULL);
    g_string_append_len(g_string_truncate(trace_log, size > 0 ? trace_log->len : 0), bytes,
                        (gssize)size);
    const char *from =
        trace_log->len > 4UL * KEPT_BYTES ? strchr(trace_log->str + KEPT_BYTES, '\n') : NULL;
    const char *to =
        from != NULL ? strchr(trace_log->str + trace_log->len - KEPT_BYTES, '\n') : NULL;
    if (to != NULL && to > from) {
        g_string_erase(trace_log, from - trace_log->str, to - from);
    }
}

char *recorded_trace(void) {
    return trace_log != NULL ? g_utf8_make_valid(trace_log->str, (gssize)trace_log->len) : NULL;
}

static char *encode_picture(Picture *picture) {
    g_autoptr(GBytes) png = picture_to_png(picture);
    return png != NULL ? g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png)) : NULL;
}

void attach_pictures(Picture *expected) {
    if (test.take->plan->filter != NULL) {
        return; /* Nobody will see them. */
    }
    test.outcome->actual_picture = encode_picture(window());
    test.outcome->expected_picture = encode_picture(expected);
}

void attach_grids(const char *grids) {
    test.outcome->grids = g_strdup(grids);
}

const char *answer_text(void) {
    names_add(names_called(), READS_TEXT);
    return test.take->suite->text;
}

void show_to_teacher(const char *answer) {
    test.outcome->answer = shorten(answer, MAX_ANSWER);
}

bool may_reveal_answers(void) {
    return test.take->plan->reveal_answers;
}

const char *practice_words(void) {
    return test.take->suite->own->words;
}

const char *practice_input(void) {
    return test.take->suite->own->input;
}

void show_practice(const char *text) {
    test.outcome->dialogue = g_strdup(text);
}
