#include "judge/plain.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "judge/explain.h"

#include <sys/wait.h>

enum { MOST_LINES_OF_STATEMENT = 4, MOST_LINES_OF_TEST = 8 };

/* ---- Places in the suite ---- */

#define END_OF_STATEMENT "[;{}]\\s*(/[/*].*)?$"
#define END_OF_TEST "^(}|\\S.*}\\s*$)"

/* "test_list.c:12: " and what starts there, on one line: up to the first line that fits a pattern.
 */
static char *quote_until(const char *file, int line, const char *ending, int most_lines) {
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *path = join_path(current_take()->plan->tests_folder, name);
    g_autofree char *text = read_text(path, NULL);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    const int end = MIN((int)g_strv_length(lines), line - 1 + most_lines);
    GString *quoted = g_string_new(NULL);
    g_string_printf(quoted, "%s:%d:", name, line);
    for (int i = line - 1; i >= 0 && i < end; i++) {
        g_string_append_printf(quoted, " %s", g_strstrip(lines[i]));
        if (g_regex_match_simple(ending, lines[i], 0, 0)) {
            break;
        }
    }
    return g_string_free(
        g_string_truncate(quoted, quoted->len - g_str_has_suffix(quoted->str, ";")), FALSE);
}

static char *quote(const char *file, int line) {
    return quote_until(file, line, END_OF_STATEMENT, MOST_LINES_OF_STATEMENT);
}

/* The innermost line of the suite's own that was running, or NULL. */
static const MemcheckFrame *suites_frame(const MemcheckReport *report) {
    const GPtrArray *stack = report->stacks->pdata[0];
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (g_str_has_suffix(frame->object, "/" PLAIN_LIBRARY) && frame->line > 0 &&
            !g_str_has_prefix(frame->function, "cr_user_")) {
            return frame;
        }
    }
    return NULL;
}

static Finding *explain(const MemcheckReport *report) {
    return explain_report(report, current_take()->suite->library);
}

/* ---- Memory ---- */

static bool is_refusal(const MemcheckReport *report) {
    const GPtrArray *stack = report->stacks->pdata[0];
    return stack->len > 0 &&
           g_str_has_prefix(((const MemcheckFrame *)stack->pdata[0])->function, REFUSER);
}

/* What follows from a memory error is not worth telling. */
static void record_error(Finding *finding) {
    current_take()->is_at_fault |= finding->kind == FINDING_MEMORY;
    if (!has_finding(FINDING_MEMORY) || (finding->kind == FINDING_MEMORY && finding->line > 0)) {
        record_finding(finding);
    }
}

static void record_errors(const PlainRun *run, const PlainTest *test) {
    FOR_EACH (Finding, finding, run->bounds) {
        if (!test->baseline.has_errors) {
            record_error(finding);
        }
    }
    FOR_EACH (const MemcheckReport, report, run->reports) {
        Finding *finding = report->kind != MEMCHECK_LEAK ? explain(report) : NULL;
        const MemcheckFrame *frame = suites_frame(report);
        if (finding == NULL || (finding->kind == FINDING_MEMORY && test->baseline.has_errors)) {
            continue;
        }
        if (finding->kind == FINDING_MEMORY && frame != NULL) {
            finding->what = MESSAGE(finding->line > 0 ? MSG_DURING_CALL : MSG_IN_THE_TEST,
                                    finding->what->text, quote(frame->file, frame->line));
        }
        record_error(finding);
    }
}

static bool is_file_left(const MemcheckReport *report) {
    return report->kind == MEMCHECK_LEAK && is_open_file(report->stacks->pdata[0]);
}

/* Blocks of the student's, of a stand-in's or of the suite's; not of the host's or of libc's. */
static bool is_block_left(const MemcheckReport *report) {
    const GPtrArray *stack = report->stacks->pdata[0];
    if (report->kind != MEMCHECK_LEAK || is_file_left(report)) {
        return false;
    }
    FOR_EACH (const MemcheckFrame, frame, stack) {
        if (strstr(frame->object, "/vgpreload_") == NULL && !strstr(frame->object, "/libc.") &&
            !g_str_has_prefix(frame->function, WRAP_PREFIX)) {
            return !g_str_has_suffix(frame->object, "/.host") && is_callers_block(stack);
        }
    }
    return false;
}

/* A test that is cut short has had no time to free or to close, so only what is lost tells
 * anything; and of files, only the student's. */
static Leftover leftover_of(const PlainRun *run) {
    const bool is_whole = run->last.kind == NEWS_END;
    Leftover left = {0};
    FOR_EACH (const MemcheckReport, report, run->reports) {
        const bool is_file = is_file_left(report) && (is_whole || explain(report) != NULL);
        const int blocks = is_block_left(report) ? report->blocks : 0;
        const int files = is_file ? report->blocks : 0;
        left.blocks += blocks;
        left.files += files;
        left.lost += report->is_lost ? blocks + files : 0;
    }
    left.handles = left.lost + (int)run->last.number;
    return is_whole ? left : (Leftover){.lost = left.lost};
}

static void keep_most(Leftover *most, Leftover left) {
    *most = (Leftover){MAX(most->blocks, left.blocks), MAX(most->files, left.files),
                       MAX(most->lost, left.lost), MAX(most->handles, left.handles)};
}

static int total_of(Leftover left) {
    return left.blocks + left.files;
}

/* Where the suite forgets to free, a right answer may leave more than the reference: a list with a
 * header, say, or a reader with its file open. It does not leave more things to be freed. */
static bool exceeds(Leftover left, Leftover model) {
    if (total_of(left) == 0) {
        return left.lost > model.lost;
    }
    return (left.blocks > model.blocks || left.files > model.files) &&
           (model.blocks == 0 || left.handles > model.handles);
}

/* Whether a report is about something of which there is more than with the reference. Blocks that
 * the suite forgot are most likely not among the lost ones. */
static bool is_to_blame(const MemcheckReport *report, Leftover left, Leftover model) {
    const bool is_cut = total_of(left) == 0;
    const bool only_lost = left.lost > model.lost && (model.blocks > 0 || is_cut);
    return (report->is_lost || !only_lost) &&
           ((is_block_left(report) && (is_cut || left.blocks > model.blocks)) ||
            (is_file_left(report) && (is_cut || left.files > model.files)));
}

/* For what the suite or a stand-in made, and which so has no line of the student's. */
static Message *count_leftover(Leftover left, Leftover model) {
    if (total_of(left) == 0) {
        return MESSAGE(MSG_BLOCKS_LEFT, DIGITS(left.lost), DIGITS(model.lost));
    }
    return MESSAGE(MSG_BLOCKS_LEFT, DIGITS(total_of(left)), DIGITS(total_of(model)));
}

/* The Findings of a leak. */
static GPtrArray *explain_leak(const PlainRun *run, Leftover left, Leftover model) {
    GPtrArray *findings = findings_new();
    FOR_EACH (const MemcheckReport, report, run->reports) {
        Finding *finding = is_to_blame(report, left, model) ? explain(report) : NULL;
        if (finding != NULL) {
            g_ptr_array_add(findings, finding);
        }
    }
    if (findings->len == 0) {
        findings_take(findings, finding_new(FINDING_LEAK, NULL, 0, count_leftover(left, model)));
    }
    return findings;
}

static bool loses_more_blocks(const PlainRun *run, Leftover model) {
    int lost = 0;
    FOR_EACH (const MemcheckReport, report, run->reports) {
        lost += report->is_lost && is_block_left(report) ? report->blocks : 0;
    }
    return lost > model.lost;
}

static void weigh_leftover(const PlainRun *run, const PlainTest *test) {
    const Leftover left = leftover_of(run);
    current_take()->seen.is_measured = true;
    keep_most(&current_take()->seen.left, left);
    if (test->baseline.is_measured && exceeds(left, test->baseline.left)) {
        g_autoptr(GPtrArray) findings = explain_leak(run, left, test->baseline.left);
        FOR_EACH (const Finding, finding, findings) {
            record_finding(finding);
        }
        current_take()->outcome->leaked += total_of(left);
        current_take()->surely_leaks |= loses_more_blocks(run, test->baseline.left);
        current_take()->calls_several = test->calls->len > 1;
    }
}

/* ---- How a test ends ---- */

static const char *after_colon(const char *text) {
    return *text != '\0' ? g_strconcat(": ", text, NULL) : "";
}

/* One in a helper, above the test, says nothing of the call: so the test is quoted too. */
static const Message *failed_assertion(const PlainRun *run, const PlainTest *test) {
    const char *seen = run->text + strcspn(run->text, "\n");
    char *words = g_strchomp(g_strdup(seen));
    FOR_EACH (const MemcheckReport, report, run->reports) {
        if (report->kind == MEMCHECK_UNSET_VALUE && has_finding(FINDING_MEMORY) &&
            run->last.number > 0) {
            *words = '\0'; /* The values would be rubbish, and differ from run to run. */
        }
    }
    const int line = (int)run->last.number;
    if (line == 0) {
        return MESSAGE(MSG_QUOTED, g_strchug(words));
    }
    const Message *failure =
        MESSAGE(MSG_ASSERTION_FAILS, quote(g_strndup(run->text, seen - run->text), line), words);
    return line < test->line && run->phase == PHASE_BODY
               ? MESSAGE(MSG_STOPS_AT, failure->text,
                         quote_until(test->file, test->line, END_OF_TEST, MOST_LINES_OF_TEST))
               : failure;
}

static const Message *stops(const PlainRun *run, const char *how) {
    FOR_EACH (const MemcheckReport, report, run->reports) {
        const MemcheckFrame *frame = report->kind == MEMCHECK_SIGNAL ? suites_frame(report) : NULL;
        if (frame != NULL) {
            return MESSAGE(MSG_STOPS_AT, how, quote(frame->file, frame->line));
        }
    }
    return MESSAGE(MSG_QUOTED, how);
}

/* The process has ended by itself. As with Criterion, only the body may end it as expected. */
static const char *wrong_ending(const PlainRun *run, const PlainTest *test) {
    const bool has_returned = run->last.kind >= NEWS_END;
    const bool may_end = run->phase == PHASE_BODY;
    if (WIFSIGNALED(run->status)) {
        const int signal = WTERMSIG(run->status);
        const MessageId crash = has_finding(FINDING_MEMORY) ? MSG_CRASHED : explain_signal(signal);
        return may_end && signal == test->signal ? NULL : WORDS(crash, THE_TEST);
    }
    if (test->signal != 0) {
        return WORDS(MSG_NO_SIGNAL, DIGITS(test->signal), g_strsignal(test->signal));
    }
    const int status = WEXITSTATUS(run->status);
    if (has_returned) {
        return test->exit_code != 0 ? WORDS(MSG_NO_EXIT, DIGITS(test->exit_code)) : NULL;
    }
    if (!may_end || !test->expects_exit) {
        return WORDS(MSG_EXITS_EARLY, DIGITS(status));
    }
    return status != test->exit_code
               ? WORDS(MSG_OTHER_STATUS, DIGITS(test->exit_code), DIGITS(status))
               : NULL;
}

/* NULL if the test passes. */
static const Message *complaint_about(const PlainRun *run, const PlainTest *test) {
    if (run->stopped != NULL) {
        return stops(run, run->stopped);
    }
    if (run->last.kind == NEWS_SKIP) {
        current_take()->seen.is_skipped = true;
        record_review(MESSAGE(MSG_TEST_SKIPPED, test->suite, test->name));
        return MESSAGE(MSG_TEST_SKIPS, after_colon(run->text));
    }
    if (run->last.kind == NEWS_UNFIT) {
        record_review(MESSAGE(MSG_HEADER_MISFITS, test->suite));
        return MESSAGE(MSG_TEST_UNFIT, after_colon(run->text));
    }
    if (run->last.kind == NEWS_FAILURE && run->phase != PHASE_TEARDOWN) {
        return failed_assertion(run, test);
    }
    if (run->last.kind == NEWS_FAILURE) {
        record_review(MESSAGE(MSG_TEARDOWN_ASSERTS, test->suite, test->name));
    }
    const char *wrong = wrong_ending(run, test);
    return wrong != NULL ? stops(run, wrong) : NULL;
}

static void note_timeout(const PlainRun *run) {
    current_take()->timed_out |= run->timed_out;
    current_take()->cost.timeouts += run->timed_out;
}

/* Returns how many parameters the test has. */
static unsigned try_parameter(const PlainTest *test, unsigned index) {
    const bool counts_held = !test->baseline.is_measured || test->baseline.left.blocks > 0;
    const PlainRun run =
        run_plain_process(test, (Order){.parameter = index, .counts_held = counts_held});
    note_timeout(&run);
    if (!WIFSIGNALED(run.status) || WTERMSIG(run.status) != test->signal) {
        record_errors(&run, test);
    }
    const Message *complaint = complaint_about(&run, test);
    if (complaint != NULL && run.parameters > 0) {
        complaint =
            MESSAGE(MSG_FOR_PARAMETER, DIGITS(index + 1), DIGITS(run.parameters), complaint->text);
    }
    if (complaint != NULL) {
        fail("%s", complaint->text);
    }
    if (run.was_watched && run.last.kind == NEWS_END) {
        weigh_leftover(&run, test);
    }
    return run.parameters;
}

void decide_plain_test(const PlainTest *test) {
    const unsigned parameters = try_parameter(test, 0);
    for (unsigned i = 1; i < parameters; i++) {
        try_parameter(test, i);
    }
}

/* ---- Allocations that fail. The assertions are then no guide, and only end the test. ---- */

static const MemcheckReport *find_refusal(const PlainRun *run) {
    FOR_EACH (const MemcheckReport, report, run->reports) {
        if (is_refusal(report)) {
            return report;
        }
    }
    return NULL;
}

static bool is_same_call(const MemcheckReport *a, const MemcheckReport *b) {
    const MemcheckFrame *first = suites_frame(a);
    const MemcheckFrame *second = suites_frame(b);
    return first == NULL || second == NULL ||
           (first->line == second->line && g_str_equal(first->file, second->file));
}

static G_GNUC_NORETURN void fail_refused(const PlainTest *test, const MemcheckReport *refusal,
                                         const Message *what) {
    const Finding *place = explain(refusal);
    fail("%s", MESSAGE(MSG_WHEN_REFUSED, test->label,
                       g_strdup_printf("%s:%d", place->file, place->line), what->text)
                   ->text);
}

/* A crash in the suite's own lines is the suite's: it did not expect a NULL. */
static void look_for_breakage(const PlainRun *run, const PlainTest *test,
                              const MemcheckReport *refusal) {
    Take *take = current_take();
    FOR_EACH (const MemcheckReport, report, run->reports) {
        const Finding *finding =
            report->kind != MEMCHECK_LEAK && !is_refusal(report) ? explain(report) : NULL;
        if (finding == NULL || finding->line == 0) {
            continue;
        }
        const Sturdiness shown = is_same_call(report, refusal) ? BREAKS_AT_ONCE : BREAKS_LATER;
        take->seen.sturdiness = MAX(take->seen.sturdiness, shown);
        if (!take->plan->takes_baselines && shown > test->baseline.sturdiness) {
            record_finding(finding);
            fail_refused(test, refusal, MESSAGE(MSG_CODE_BREAKS));
        }
        return;
    }
}

static void look_for_leak(const PlainRun *run, const PlainTest *test,
                          const MemcheckReport *refusal) {
    Take *take = current_take();
    const Leftover left = leftover_of(run);
    Leftover model = test->baseline.left_failing;
    keep_most(&model, test->baseline.left);
    keep_most(&take->seen.left_failing, left);
    if (!take->plan->takes_baselines && test->baseline.is_measured && exceeds(left, model)) {
        const Finding *first = explain_leak(run, left, model)->pdata[0];
        fail_refused(test, refusal, first->what);
    }
}

/* Code that calls exit need not free. A crash that is not held against it ends the test as a failed
 * assertion does. */
static bool shows_leaks(const PlainRun *run) {
    return run->last.kind == NEWS_END || run->last.kind == NEWS_FAILURE ||
           (WIFSIGNALED(run->status) && run->stopped == NULL);
}

void decide_failing_malloc(const PlainTest *test) {
    Order order = {.doomed = 1, .counts_held = true};
    for (unsigned parameters = 1; order.parameter < parameters;) {
        const PlainRun run = run_plain_process(test, order);
        const MemcheckReport *refusal = find_refusal(&run);
        if (refusal != NULL) {
            look_for_breakage(&run, test, refusal);
        }
        if (refusal != NULL && !current_take()->has_leaked && shows_leaks(&run)) {
            look_for_leak(&run, test, refusal);
        }
        parameters = MAX(parameters, run.parameters);
        order.parameter += refusal == NULL;
        order.doomed = refusal != NULL ? order.doomed + 1 : 1;
    }
}
