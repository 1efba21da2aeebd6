#include "diagnosis/diagnosis.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "compile/answer.h"
#include "diagnosis/functions.h"
#include "diagnosis/runtime_checks.h"
#include "diagnosis/trace.h"

#define WATCHED ".watched"

enum { MOST_CLASSICS = 3, MOST_ROUNDS = 3 };

typedef struct {
    const TestContext *context;
    const Draft *draft;
    const Question *question;
    Record *record;
    QuestionRecord *built;
} Patient;

/* ---- Faults ---- */

/* Returns whether another round may explain more. What goes wrong here only costs the details, so
 * it is no error. */
static bool call_runtime_checks(const Patient *patient, Inquest *inquest,
                                const GPtrArray *functions, const GPtrArray *lines) {
    g_autofree char *path = home_path("grader/templates/student/runtime_checks.h");
    g_autofree char *macros = read_text(path, NULL);
    g_autoptr(GPtrArray) sites = LIST_OF(g_free);
    g_autoptr(GPtrArray) variants = LIST_OF(g_ptr_array_unref);
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(variants, place_runtime_checks(patient->draft, functions, lines, sites));
    const Rebuild rebuild = {patient->context, patient->built, variants,
                             compile_edited,   macros,         &error};
    g_autoptr(GPtrArray) outcomes =
        sites->len > 0 && rebuild_library(&rebuild, WATCHED)
            ? retry_tests(patient->context->judging, patient->built, inquest->run, inquest->tests,
                          WATCHED ".so", &error)
            : NULL;
    return outcomes != NULL && inquest_hear(inquest, outcomes, sites);
}

/* The first round watches everything, since a fault may start far from where it shows. Each run has
 * its places settled, since the best may not be the one that earns most. */
static void explain_faults(const Patient *patient) {
    g_autoptr(GPtrArray) functions =
        find_functions(patient->draft->copies, patient->draft->exam, patient->question, true);
    g_auto(Inquest) inquest = inquest_open(best_run(patient->built));
    bool goes_on = inquest.tests->len > 0;
    for (int round = 0; goes_on && round < MOST_ROUNDS; round++) {
        goes_on =
            call_runtime_checks(patient, &inquest, functions, round == 0 ? NULL : inquest.lines);
    }
    FOR_EACH (const TestRun, run, patient->built->runs) {
        settle_places(run, functions, patient->question->file);
    }
}

static bool has_overflowed(const Outcome *outcome) {
    bool has = outcome->findings->len == 0 && outcome->message != NULL &&
               outcome->message->id == MSG_MISBEHAVED;
    FOR_EACH (const Finding, finding, outcome->findings) {
        has |= finding->what->id == MSG_STACK_OVERFLOW;
    }
    return has;
}

/* Where the clock struck says little. A memory error says more, and is kept. */
static bool forget_place(Outcome *outcome) {
    if (outcome_has(outcome, FINDING_MEMORY)) {
        return false;
    }
    g_ptr_array_set_size(outcome->findings, 0);
    g_clear_pointer(&outcome->hint, g_free);
    return true;
}

/* Returns whether a trace shows which loop or call repeats, and with what. */
static bool trace_repeat(const Patient *patient, const TestRun *run, Outcome *outcome) {
    g_auto(TraceTable) trace = trace_failure(patient->context, patient->built, run, outcome, false);
    outcome->trace = g_steal_pointer(&trace.table);
    const bool repeats = trace.repeat != NULL;
    if (repeats && forget_place(outcome)) {
        list_add(outcome->findings, g_steal_pointer(&trace.repeat));
    }
    return repeats;
}

/* Only the first is traced. Once that is explained, the later ones add nothing. */
static void explain_endless_run(const Patient *patient, const TestRun *run) {
    bool is_explained = false;
    FOR_EACH (Outcome, outcome, run->outcomes) {
        const bool ran_out = has_run_out_of_time(outcome) && !is_deadlocked(outcome);
        if (is_explained && ran_out) {
            forget_place(outcome);
        } else if (!is_explained && (ran_out || has_overflowed(outcome))) {
            if (patient->built->typos->len > 0 || !trace_repeat(patient, run, outcome)) {
                return;
            }
            is_explained = true;
        }
    }
}

/* ---- Classics ---- */

/* A stub is only a note, since the failure may lie in what is written. A function that an earlier
 * question asks for too is that one's to mention. */
static void mention_stubs(const Patient *patient, GPtrArray *findings) {
    g_autoptr(GPtrArray) answers = answers_of(patient->draft, patient->question);
    FOR_EACH (const Answer, answer, answers) {
        if (answer->is_stub &&
            exam_question_defining(patient->draft->exam, answer->name) == patient->question) {
            list_add(findings, finding_new(FINDING_NOTE, answer->home->name,
                                           answer_item(answer, answer->home)->line,
                                           MESSAGE(MSG_STILL_A_STUB, answer->name)));
        }
    }
}

static bool is_unwritten(const Patient *patient, const ParsedFunction *parsed) {
    const Answer *answer =
        answer_for(patient->draft, patient->question, item_name(parsed->tree->function));
    return answer != NULL && answer->is_stub;
}

/* A classic on a line whose typo was mended says why that line would not do. */
static bool is_on_a_typo(const QuestionRecord *built, const Finding *finding) {
    FOR_EACH (const Edit, typo, built->typos) {
        if (typo->line == finding->line && g_str_equal(typo->file, finding->file)) {
            return true;
        }
    }
    return false;
}

static bool is_in_one_of(const GPtrArray *functions, const Finding *finding) {
    bool is_in = false;
    FOR_EACH (const ParsedFunction, parsed, functions) {
        const Item *item = parsed->tree->function;
        is_in |= g_strcmp0(parsed->file, finding->file) == 0 && finding->line >= item->line &&
                 finding->line <= item->last_line;
    }
    return is_in;
}

static bool has_line_of(const GPtrArray *findings, const Finding *warning) {
    bool has = false;
    FOR_EACH (const Finding, finding, findings) {
        has |= finding->line == warning->line && g_strcmp0(finding->file, warning->file) == 0;
    }
    return has;
}

/* They come before the failure, unless a classic has clearer words for the same line. */
static void add_telling_warnings(const Patient *patient, const GPtrArray *functions) {
    GPtrArray *findings = patient->built->findings;
    FOR_EACH (const Finding, warning, patient->record->findings) {
        if (is_telling_warning(warning) && is_in_one_of(functions, warning) &&
            !has_line_of(findings, warning)) {
            findings_take(findings, finding_ref(warning));
        }
    }
}

/* A suite's hint cannot know of the cause that was found in the code. */
static void withdraw_hints(const QuestionRecord *built) {
    FOR_EACH (const TestRun, run, built->runs) {
        FOR_EACH (Outcome, outcome, run->outcomes) {
            g_clear_pointer(&outcome->hint, g_free);
        }
    }
}

/* In an answer that passes, a classic did no harm. Only one of them is wrong whatever comes of it.
 */
static void recognise(const Patient *patient, const Evidence *evidence, bool fails) {
    QuestionRecord *built = patient->built;
    g_autoptr(GPtrArray) functions =
        find_functions(evidence->copies, patient->draft->exam, patient->question, false);
    for (guint i = functions->len; i-- > 0;) {
        if (is_unwritten(patient, functions->pdata[i])) {
            g_ptr_array_remove_index(functions, i);
        }
    }
    if (fails || built->typos->len > 0) {
        find_faulty_defines(evidence, functions, patient->question->defines, built->findings);
    }
    g_autoptr(GPtrArray) classics = find_classics(evidence, functions);
    if (fails && wants_code(patient->draft, patient->question)) {
        mention_stubs(patient, classics);
    }
    FOR_EACH (Finding, classic, classics) {
        if ((fails && classic_index < MOST_CLASSICS) || is_on_a_typo(built, classic)) {
            findings_take(built->findings, finding_ref(classic));
        } else if (classic->what->id == MSG_FLUSHES_INPUT) {
            classic->kind = FINDING_NOTE;
            findings_take(patient->record->findings, finding_ref(classic));
        }
    }
    if (fails && built->readiness == ANSWER_READY && built->typos->len == 0) {
        add_telling_warnings(patient, functions);
    }
    if (fails && built->findings->len > 0) {
        withdraw_hints(built);
    }
}

/* ---- Each question ---- */

static bool is_unanswered(const TestRun *run) {
    bool found_nothing = true;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        found_nothing &= outcome->unanswered;
    }
    return found_nothing;
}

static bool names_stdin(const Evidence *evidence) {
    FOR_EACH (const Copy, copy, evidence->copies) {
        if (strstr(copy->source->text, "stdin") != NULL) {
            return true;
        }
    }
    return false;
}

static bool explain_each(const TestContext *context, const GPtrArray *questions,
                         const void *data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    FOR_EACH (QuestionRecord, built, questions) {
        const Patient patient = {context, context->draft,
                                 exam_question(context->draft->exam, built->id), .built = built};
        const TestRun *run = best_run(built);
        explain_faults(&patient);
        explain_endless_run(&patient, run);
    }
    return true;
}

/* The files as they were handed in, since mending removes some mistakes, and sets others aside. */
static GPtrArray *original_copies(const Submission *submission, const Draft *draft) {
    GPtrArray *copies = LIST_OF(copy_free);
    FOR_EACH (const SourceFile, file, submission->files) {
        if (find_copy(draft->copies, file->name) != NULL) {
            g_ptr_array_add(copies, copy_new(file->name, file->text));
        }
    }
    return copies;
}

bool diagnose_questions(const TestContext *context, Record *record, GError **error) {
    const Draft *draft = context->draft;
    g_autoptr(GPtrArray) patients = g_ptr_array_new();
    g_autoptr(GPtrArray) failing = g_ptr_array_new();
    g_autoptr(GPtrArray) unexplained = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (exam_question(draft->exam, built->id)->kind == KIND_TEXT ||
            built->readiness < ANSWER_BROKEN) {
            continue;
        }
        g_ptr_array_add(patients, built);
        FOR_EACH (const TestRun, each, built->runs) {
            forget_harmless_endings(each);
        }
        const TestRun *run = best_run(built);
        if (built->readiness == ANSWER_BROKEN ||
            (run != NULL && count_failures(run) > 0 && !is_unanswered(run))) {
            g_ptr_array_add(failing, built);
        }
        if (run != NULL && built->library != NULL && count_failures(built->runs->pdata[0]) > 0) {
            g_ptr_array_add(unexplained, built);
        }
    }
    if (!run_stage(context, (Stage){"explain", .take = explain_each}, unexplained, error)) {
        return false;
    }
    g_autoptr(GPtrArray) copies = original_copies(context->judging->submission, draft);
    const Evidence evidence = {copies, draft->given, record->findings};
    FOR_EACH (QuestionRecord, built, patients) {
        const bool fails = g_ptr_array_find(failing, built, NULL);
        if (fails || built->typos->len > 0 || names_stdin(&evidence)) {
            recognise(
                &(Patient){context, draft, exam_question(draft->exam, built->id), record, built},
                &evidence, fails);
        }
    }
    return true;
}
