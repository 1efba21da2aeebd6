#include "student/own_run.h"

#include "base/error.h"
#include "base/text.h"
#include "csource/source.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/trace.h"
#include "marking/marking.h"
#include "report/feedback.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "sandbox/pool.h"
#include "score/score.h"
#include "student/advice.h"
#include "student/assess.h"

/* A call that gives nothing gets a union, whose value a trace does not show. */
#define CALLER                                                                                     \
    "\n#define __VALUE(...) __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(({ "     \
    "__VA_ARGS__; })), void), "                                                                    \
    "({ __VA_ARGS__; (union { char c; }){0}; }), ({ __VA_ARGS__; }))\n"                            \
    "void " OWN_FUNCTION "(void) {\n__auto_type " OWN_RESULT " = __VALUE(%s);\n(void)" OWN_RESULT  \
    ";\n}\n"

enum { MOST_OUTPUT_ROWS = 24, MOST_ROWS_BEFORE_TRACE = 12 };

void own_answer_clear(OwnAnswer *answer) {
    g_free(answer->text);
}

/* ---- The question that it is run as ---- */

/* That of the first function which the call names; a static one's comes before any other. */
static const SourceFile *file_for_call(const Submission *submission, const char *call) {
    g_autoptr(GPtrArray) tokens = lex(call);
    const SourceFile *found = NULL;
    FOR_EACH (const Token, token, tokens) {
        const bool is_called = is_identifier(token) && !token_is(token, "main") &&
                               token_is(nth_token(tokens, (int)token_index + 1), "(");
        FOR_EACH (const SourceFile, file, submission->files) {
            g_autoptr(Source) source =
                is_called && g_str_has_suffix(file->name, ".c") ? source_parse(file->text) : NULL;
            const Item *item = source != NULL ? source_definition(source, token->text) : NULL;
            found = item != NULL && (found == NULL || item->is_static) ? file : found;
        }
    }
    return found;
}

static bool is_balanced(const char *call) {
    g_autofree char *enclosed = g_strconcat("(", call, ")", NULL);
    g_autoptr(GPtrArray) tokens = lex(enclosed);
    return find_outside(tokens, 1, (int)tokens->len, "") == (int)tokens->len - 1 &&
           token_is(tokens->pdata[tokens->len - 1], ")");
}

/* Declares the array whose cells open at `brace`, and returns the token at which it starts; or -1
 * if it is no array. Cells without a type, as our messages show them, have that of the first. */
static int declare_array(GString *out, const char *call, const GPtrArray *tokens, int brace) {
    const bool has_type =
        token_is(nth_token(tokens, brace - 1), ")") && token_is(nth_token(tokens, brace - 2), "]");
    if (!has_type && !token_among(nth_token(tokens, brace - 1), "( ,")) {
        return -1;
    }
    const int first = has_type ? find_opening(tokens, brace - 1, 0) : brace;
    const int end = skip_group(tokens, brace);
    const int from = nth_token(tokens, has_type ? first : brace + 1)->offset;
    const int to = has_type ? nth_token(tokens, end - 1)->end
                            : nth_token(tokens, find_outside(tokens, brace + 1, end, ","))->offset;
    const int cells = nth_token(tokens, brace)->offset;
    g_string_append_printf(out, "__typeof__(%.*s) __array%d%s = %.*s; ", to - from, call + from,
                           brace, has_type ? "" : "[]", nth_token(tokens, end - 1)->end - cells,
                           call + cells);
    return first;
}

/* Only an array that has a name is guarded against an index beyond its end. */
static char *with_named_arrays(const char *call) {
    g_autoptr(GPtrArray) tokens = lex(call);
    g_autoptr(GString) arrays = g_string_new(NULL);
    g_autoptr(GString) rest = g_string_new(NULL);
    int copied = 0;
    for (int i = 0; i < (int)tokens->len && strchr(call, ';') == NULL; i++) {
        const int first =
            token_is(tokens->pdata[i], "{") ? declare_array(arrays, call, tokens, i) : -1;
        if (first >= 0) {
            g_string_append_printf(rest, "%.*s__array%d", nth_token(tokens, first)->offset - copied,
                                   call + copied, i);
        }
        i = token_is(tokens->pdata[i], "{") ? skip_group(tokens, i) - 1 : i;
        copied = first >= 0 ? nth_token(tokens, i)->end : copied;
    }
    return g_strconcat(arrays->str, rest->str, call + copied, NULL);
}

/* Returns the name of the file, for the caller to free. */
static char *add_caller(Submission *submission, const char *call, GError **error) {
    const SourceFile *file = file_for_call(submission, call);
    if (!is_balanced(call)) {
        set_error(error, "the brackets of this CALL do not match: %s", call);
        return NULL;
    }
    if (file == NULL) {
        set_error(error,
                  "this CALL calls no function that your files define: %s\nWrite it as in C, in "
                  "single quotes: CALL='f(1, 2)'. For main, use make run.",
                  call);
        return NULL;
    }
    char *name = g_strdup(file->name);
    g_autofree char *line = g_strdelimit(with_named_arrays(call), "\n", ' ');
    g_autofree char *text = g_strdup_printf("%s" CALLER, file->text, line);
    submission_put(submission, name, name, text);
    return name;
}

/* The exam is the task's own copy, and is compiled already. */
static const Question *add_question(Exam *exam, const OwnRequest *request, char *file) {
    Question *question = exam_add_question(exam, "CALL");
    question->title = g_strdup(request->run.words);
    question->file = file;
    question->line = G_MAXINT;
    question->defines = split_list(request->run.function);
    question->uses = split_list(NULL);
    question->suites = split_list(NULL);
    question->hints = split_list(NULL);
    question->hidden = split_list(NULL);
    question->program = request->program;
    for (guint i = exam->programs->len; request->program == NULL && i-- > 0;) {
        const Program *program = exam->programs->pdata[i];
        question->program = question->program == NULL || list_contains(program->sources, file)
                                ? program
                                : question->program;
    }
    return question;
}

/* ---- What is told ---- */

typedef struct {
    const OwnRequest *request;
    const TestBed *bed;
    const QuestionRecord *built;
    const ExamResult *result;
    GString *out;
} Telling;

static bool is_in_caller(const Telling *telling, const Finding *finding) {
    const SourceFile *file = result_source(telling->result, finding->file);
    g_autoptr(Source) source = file != NULL ? source_parse(file->text) : NULL;
    const Item *caller = source != NULL ? source_definition(source, OWN_FUNCTION) : NULL;
    return caller != NULL && finding->line >= caller->line - 1;
}

/* What is wrong with the call itself has no line that the student could look at. */
static void tell_of_call(const Telling *telling, const GPtrArray *findings) {
    FOR_EACH (const Finding, finding, findings) {
        if ((finding->kind == FINDING_ERROR || is_telling_warning(finding)) &&
            is_in_caller(telling, finding)) {
            add_safe_line(telling->out, MSG_CALL_IS_FAULTY, finding->what->text);
            return;
        }
    }
}

/* The result is never freed, so leaks say nothing here. */
static bool tell_faults(const Telling *telling, const Outcome *outcome) {
    g_autoptr(GPtrArray) faults = findings_new();
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (finding->kind != FINDING_LEAK && faults->len == 0) {
            findings_take(faults,
                          is_in_caller(telling, finding)
                              ? finding_new(finding->kind, NULL, 0, message_ref(finding->what))
                              : finding_ref(finding));
        }
    }
    g_autofree char *text =
        feedback_findings(telling->result, faults, (FeedbackStyle){.colour = wants_colour()});
    g_string_append(telling->out, text);
    return faults->len > 0;
}

static void tell_output(const Telling *telling, const Outcome *outcome) {
    g_autofree char *safe = printable(or_empty(outcome->dialogue));
    g_autofree char *output =
        fit_text(g_strchomp(safe),
                 telling->request->is_traced ? MOST_ROWS_BEFORE_TRACE / 2 : MOST_OUTPUT_ROWS);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(output), "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        g_string_append_printf(telling->out, "  | %s\n", line);
    }
}

static OwnEnding tell_call(const Telling *telling, const TestRun *run, const Outcome *outcome) {
    const OwnRequest *request = telling->request;
    const bool is_sound = !falls_short(outcome);
    if (outcome->unanswered && !request->run.has_input) {
        return OWN_AWAITS_INPUT;
    }
    g_auto(TraceTable) ending =
        is_sound ? trace_failure(&telling->bed->context, telling->built, run, outcome, true)
                 : (TraceTable){0};
    tell_output(telling, outcome);
    if (outcome->message != NULL) {
        add_safe_line(telling->out, MSG_QUOTED, outcome->message->text);
    } else if (is_sound) {
        const MessageId id = ending.result != NULL ? MSG_CALL_GAVE : MSG_CALL_ENDED;
        add_safe_line(telling->out, id, request->run.words, ending.result);
    }
    tell_faults(telling, outcome);
    if (request->is_traced) {
        g_auto(TraceTable) trace =
            trace_failure(&telling->bed->context, telling->built, run, outcome, false);
        append_safely(telling->out, "\n%s",
                      trace.table != NULL ? trace.table : fixed_words(MSG_CANNOT_TRACE));
    }
    return is_sound ? OWN_WENT_WELL : OWN_WENT_WRONG;
}

static OwnEnding tell_practice(const Telling *telling, const TestRun *run) {
    const Outcome *outcome = run->outcomes->len > 0 ? run->outcomes->pdata[0] : NULL;
    if (outcome == NULL) {
        add_safe_line(telling->out, MSG_NO_PRACTICE, telling->built->id);
        return OWN_WENT_WRONG;
    }
    append_safely(telling->out, "%s", or_empty(outcome->dialogue));
    if (outcome->message != NULL) {
        add_safe_line(telling->out, MSG_QUOTED, outcome->message->text);
    }
    return outcome->message != NULL ? OWN_WENT_WRONG : OWN_WENT_WELL;
}

static bool is_as_written(const QuestionRecord *built) {
    bool has_error = false;
    FOR_EACH (const Finding, finding, built->findings) {
        has_error |= finding->kind == FINDING_ERROR;
    }
    return built->readiness == ANSWER_READY && built->typos->len == 0 && !has_error;
}

static OwnEnding tell(const Telling *telling) {
    const OwnRequest *request = telling->request;
    const TestRun *run = best_run(telling->built);
    if (request->question != NULL) {
        return tell_practice(telling, run);
    }
    tell_of_call(telling, telling->result->findings);
    if (run == NULL && telling->out->len == 0 && request->program == NULL) {
        g_autofree char *errors =
            describe_errors(telling->result, telling->result->marks->pdata[0], wants_colour());
        g_string_append(telling->out, errors);
    }
    if (run == NULL) {
        return OWN_WENT_WRONG;
    }
    if (request->program != NULL) {
        return tell_faults(telling, run->outcomes->pdata[0]) ? OWN_WENT_WRONG : OWN_WENT_WELL;
    }
    return tell_call(telling, run, run->outcomes->pdata[0]);
}

/* ---- The task. Its answer is the ending, as one character, and then the text. ---- */

static const Question *prepare_question(const OwnRequest *request, Submission *submission,
                                        GError **error) {
    if (request->question != NULL) {
        return request->question;
    }
    char *file = request->program != NULL ? g_strdup(request->program->sources[0])
                                          : add_caller(submission, request->run.words, error);
    return file != NULL ? add_question((Exam *)submission->exam, request, file) : NULL;
}

static char *run_and_tell(const void *data, const char *folder G_GNUC_UNUSED, GError **error) {
    const OwnRequest *request = data;
    g_autoptr(Submission) submission = read_work(request->work, error);
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)request->work->exam);
    const GraderOptions options = {
        .sandbox = SANDBOX_IF_POSSIBLE, .own = &request->run, .cores = count_cores()};
    g_autoptr(Grader) grader = submission != NULL ? grader_new(exams, options, error) : NULL;
    const Question *question = grader != NULL ? prepare_question(request, submission, error) : NULL;
    g_autoptr(TestBed) bed =
        question != NULL ? grader_test_bed(grader, submission, question, true, error) : NULL;
    if (bed == NULL) {
        return NULL;
    }
    QuestionRecord *built = record_question(bed->record, question->id);
    built->readiness = request->question != NULL ? ANSWER_READY : built->readiness;
    g_autoptr(ExamResult) result = score_submission(submission, bed->record, question);
    if ((request->question != NULL || is_as_written(built)) &&
        !(judge_questions(&bed->context, bed->record, error) &&
          diagnose_questions(&bed->context, bed->record, error))) {
        return NULL;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    const OwnEnding ending = tell(&(Telling){request, bed, built, result, out});
    g_autofree char *folded = fold_lines(out->str, terminal_width());
    return g_strdup_printf("%c%s", ending, folded);
}

OwnAnswer make_own_run(const OwnRequest *request, GError **error) {
    g_autofree char *answer = run_task(run_and_tell, request, error);
    return answer != NULL ? (OwnAnswer){(OwnEnding)*answer, g_strdup(answer + 1)} : (OwnAnswer){0};
}
