#include "model/record.h"

#include "base/list.h"

Outcome *outcome_new(void) {
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){.findings = findings_new()};
    return outcome;
}

#define TEXTS_OF(outcome)                                                                          \
    {                                                                                              \
        &(outcome)->suite, &(outcome)->name, &(outcome)->title, &(outcome)->hint,                  \
            &(outcome)->dialogue, &(outcome)->grids, &(outcome)->actual_picture,                   \
            &(outcome)->expected_picture, &(outcome)->answer, &(outcome)->product,                 \
            &(outcome)->caller, &(outcome)->fault, &(outcome)->printed, &(outcome)->ways,          \
            &(outcome)->trace, &(outcome)->trace_log, &(outcome)->called                           \
    }

void outcome_free(Outcome *outcome) {
    char **const texts[] = TEXTS_OF(outcome);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(*texts[i]);
    }
    message_unref(outcome->message);
    message_unref(outcome->idle);
    message_unref(outcome->review);
    g_ptr_array_unref(outcome->findings);
    g_free(outcome);
}

Outcome *outcome_without_findings(const Outcome *outcome) {
    Outcome *copy = g_memdup2(outcome, sizeof *outcome);
    char **const texts[] = TEXTS_OF(copy);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = g_strdup(*texts[i]);
    }
    copy->message = outcome->message != NULL ? message_ref(outcome->message) : NULL;
    copy->idle = outcome->idle != NULL ? message_ref(outcome->idle) : NULL;
    copy->review = outcome->review != NULL ? message_ref(outcome->review) : NULL;
    copy->findings = findings_new();
    return copy;
}

Outcome *find_outcome(const GPtrArray *outcomes, const char *name) {
    FOR_EACH (Outcome, outcome, outcomes) {
        if (g_str_equal(outcome->name, name)) {
            return outcome;
        }
    }
    return NULL;
}

static void run_free(TestRun *run) {
    g_ptr_array_unref(run->outcomes);
    g_ptr_array_unref(run->slips);
    g_ptr_array_unref(run->differences);
    g_free(run);
}

TestRun *question_add_run(QuestionRecord *question) {
    return LIST_ADD(question->runs, TestRun, .outcomes = LIST_OF(outcome_free),
                    .slips = LIST_OF(edit_free), .differences = LIST_OF(g_free));
}

static void question_record_free(QuestionRecord *question) {
    g_free(question->id);
    g_free(question->library);
    message_unref(question->probe_complaint);
    g_ptr_array_unref(question->findings);
    g_ptr_array_unref(question->typos);
    g_ptr_array_unref(question->violations);
    g_ptr_array_unref(question->reaches);
    g_ptr_array_unref(question->callees);
    g_ptr_array_unref(question->involved);
    g_ptr_array_unref(question->prerequisites);
    g_ptr_array_unref(question->proposals);
    g_ptr_array_unref(question->runs);
    g_free(question);
}

QuestionRecord *record_add_question(Record *record, const char *id, Readiness readiness) {
    return LIST_ADD(
        record->questions, QuestionRecord, g_strdup(id), readiness, .findings = findings_new(),
        .typos = LIST_OF(edit_free), .violations = findings_new(), .reaches = LIST_OF(g_free),
        .callees = LIST_OF(g_free), .involved = LIST_OF(g_free), .prerequisites = LIST_OF(g_free),
        .proposals = LIST_OF(proposal_free), .runs = LIST_OF(run_free));
}

TestRun *run_as_written(const QuestionRecord *question) {
    FOR_EACH (TestRun, run, question->runs) {
        if (!run->with_stand_ins && run->slips->len == 0) {
            return run;
        }
    }
    return question->runs->pdata[0];
}

guint count_passes(const TestRun *run) {
    guint passes = 0;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        passes += outcome->status == OUTCOME_PASSED;
    }
    return passes;
}

bool is_clean(const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->status != OUTCOME_PASSED || outcome->findings->len > 0 ||
            outcome->is_misworded) {
            return false;
        }
    }
    return true;
}

bool is_flawless(const QuestionRecord *question) {
    FOR_EACH (const TestRun, run, question->runs) {
        if (run->slips->len == 0 && is_clean(run)) {
            return true;
        }
    }
    return false;
}

QuestionRecord *record_question(const Record *record, const char *id) {
    FOR_EACH (QuestionRecord, question, record->questions) {
        if (g_strcmp0(question->id, id) == 0) {
            return question;
        }
    }
    return NULL;
}

static void style_check_free(StyleCheck *check) {
    g_ptr_array_unref(check->messages);
    g_ptr_array_unref(check->findings);
    g_free(check);
}

StyleCheck *record_add_style(Record *record) {
    return LIST_ADD(record->style, StyleCheck, 0, messages_new(), findings_new());
}

Record *record_new(void) {
    Record *record = g_new(Record, 1);
    *record = (Record){.questions = LIST_OF(question_record_free),
                       .findings = findings_new(),
                       .reviews = messages_new(),
                       .style = LIST_OF(style_check_free)};
    return record;
}

void record_free(Record *record) {
    g_ptr_array_unref(record->questions);
    g_ptr_array_unref(record->findings);
    g_ptr_array_unref(record->reviews);
    g_ptr_array_unref(record->style);
    g_free(record);
}
