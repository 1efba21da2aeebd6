#include "commands/hidden_faults.h"

#include "base/error.h"
#include "base/list.h"
#include "commands/building.h"

/* Failing is worse than leaking. A test that gives part of its credit objects only to the form. */
static int gravity(const Outcome *outcome) {
    return falls_short(outcome) && outcome->share == 0 ? 2 : outcome->findings->len > 0;
}

/* The worst test that goes better with stand-ins than as written, or NULL. */
static const Outcome *find_revealing(const QuestionRecord *built) {
    const TestRun *helped = built->runs->pdata[0];
    const Outcome *worst = NULL;
    FOR_EACH (const Outcome, outcome, run_as_written(built)->outcomes) {
        const Outcome *twin = find_outcome(helped->outcomes, outcome->name);
        if (twin != NULL && gravity(twin) == 0 && outcome->status != OUTCOME_SKIPPED &&
            gravity(outcome) > (worst != NULL ? gravity(worst) : 0)) {
            worst = outcome;
        }
    }
    return worst;
}

/* Whether none of the questions that its code leads to has a fault of its own to pay for. */
static bool has_sound_callees(const Record *record, const QuestionRecord *built) {
    g_autoptr(GPtrArray) ids = LIST_OF(g_free);
    names_add(ids, built->id);
    FOR_EACH (const char, id, ids) {
        const QuestionRecord *callee = record_question(record, id);
        if (callee == NULL || (callee != built && !is_flawless(callee))) {
            return false;
        }
        FOR_EACH (const char, next, callee->callees) {
            names_add(ids, next);
        }
    }
    return true;
}

/* The questions whose functions stood in, as QuestionRecords. */
static GPtrArray *find_owners(const Exam *exam, const Record *record, const QuestionRecord *built) {
    GPtrArray *owners = g_ptr_array_new();
    FOR_EACH (const char, name, built->reaches) {
        const Question *question = exam_question_defining(exam, name);
        QuestionRecord *owner =
            question && question_is_code(question) ? record_question(record, question->id) : NULL;
        if (owner != NULL && !g_ptr_array_find(owners, owner, NULL)) {
            g_ptr_array_add(owners, owner);
        }
    }
    return owners;
}

/* Whether the test passes once the reference stands in for this one question. */
static bool explains(const Workshop *workshop, const QuestionRecord *built, const char *test,
                     const Question *owner, GError **error) {
    const Exam *exam = workshop->draft->exam;
    g_autofree char *path = build_stand_in(exam, exam_question(exam, built->id), owner,
                                           workshop->judging->folder, error);
    g_autoptr(GPtrArray) tests = LIST_OF(g_free);
    Judging judging = *workshop->judging;
    judging.stand_ins = path;
    names_add(tests, test);
    g_autoptr(GPtrArray) outcomes =
        path != NULL
            ? retry_tests(&judging, built, built->runs->pdata[0], tests, built->library, error)
            : NULL;
    return outcomes != NULL && outcomes->len == 1 && gravity(outcomes->pdata[0]) == 0;
}

/* NULL if no one question explains the failure. */
static const QuestionRecord *find_culprit(const Workshop *workshop, const Record *record,
                                          const QuestionRecord *built, const char *test,
                                          GError **error) {
    const Exam *exam = workshop->draft->exam;
    g_autoptr(GPtrArray) owners = find_owners(exam, record, built);
    /* A stand-in brings the reference's versions of what it calls, so callees are tried first. */
    for (guint callees = 0; callees <= record->questions->len; callees++) {
        FOR_EACH (const QuestionRecord, owner, owners) {
            if (owner->callees->len == callees && *error == NULL &&
                (owners->len == 1 ||
                 explains(workshop, built, test, exam_question(exam, owner->id), error))) {
                return owner;
            }
        }
    }
    return NULL;
}

static void lend(const Outcome *revealing, const char *caller, TestRun *run, bool is_doubtful) {
    g_autoptr(Remark) title = REMARK(CAUSE_AS_USED_BY, caller, revealing->name);
    Outcome *outcome = list_add(run->outcomes, outcome_without_findings(revealing));
    findings_extend(outcome->findings, revealing->findings);
    g_free(outcome->name);
    g_free(outcome->title);
    g_clear_pointer(&outcome->hint, g_free); /* It is about the caller's exercise. */
    g_clear_pointer(&outcome->idle, remark_unref);
    outcome->name = g_strconcat(caller, ":", revealing->name, NULL);
    outcome->title = g_strdup(title->text);
    outcome->caller = g_strdup(caller);
    if (outcome->review == NULL && (is_doubtful || has_run_out_of_time(outcome))) {
        outcome->review = REMARK(CAUSE_FAULT_UNPLACED, caller);
    }
}

/* A function's own tests may leave its wording free, and a later test trip on that. */
static bool may_be_wording(const Exam *exam, const Record *record, const QuestionRecord *built,
                           const QuestionRecord *culprit, const Outcome *revealing) {
    g_autoptr(GPtrArray) owners = find_owners(exam, record, built);
    bool prints = false;
    FOR_EACH (const QuestionRecord, owner, owners) {
        prints |= owner->prints && (culprit == NULL || owner == culprit);
    }
    return prints && revealing->findings->len == 0;
}

bool place_hidden_faults(const Workshop *workshop, Record *record, GError **error) {
    g_autoptr(GError) cause = NULL;
    FOR_EACH (const QuestionRecord, built, record->questions) {
        const Outcome *revealing = built->runs->len > 1 ? find_revealing(built) : NULL;
        if (revealing == NULL || cause != NULL || !has_sound_callees(record, built)) {
            continue;
        }
        const QuestionRecord *culprit =
            find_culprit(workshop, record, built, revealing->name, &cause);
        if (may_be_wording(workshop->draft->exam, record, built, culprit, revealing)) {
            add_remark(record->reviews, CAUSE_FAULT_OR_WORDING, built->id, revealing->name);
            continue;
        }
        FOR_EACH (TestRun, run, (culprit != NULL ? culprit : built)->runs) {
            if (culprit != NULL || run->with_stand_ins) {
                lend(revealing, built->id, run, culprit == NULL);
            }
        }
    }
    return cause == NULL || set_error(error, "%s", cause->message);
}
