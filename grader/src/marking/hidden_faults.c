#include "marking/hidden_faults.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "run/compiled_exam.h"

/* One question, and the others whose functions stand in for it. */
typedef struct {
    const TestContext *context;
    QuestionRecord *built;
    const Question *question;
    GPtrArray *sound;  /* QuestionRecord: those that pass, as does all that they call. */
    GPtrArray *faulty; /* The rest. */
    GError **error;
} Callees;

static void callees_clear(Callees *callees) {
    g_ptr_array_unref(callees->sound);
    g_ptr_array_unref(callees->faulty);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Callees, callees_clear)

static bool is_sound(const Record *record, const QuestionRecord *owner,
                     const QuestionRecord *caller) {
    g_autoptr(GPtrArray) ids = LIST_OF(g_free);
    names_add(ids, owner->id);
    FOR_EACH (const char, id, ids) {
        const QuestionRecord *callee = record_question(record, id);
        if (callee == NULL || (callee != caller && !is_flawless(callee))) {
            return false;
        }
        for (guint i = 0; callee != caller && i < callee->callees->len; i++) {
            names_add(ids, callee->callees->pdata[i]);
        }
    }
    return true;
}

/* There are none for a question that did not run, or if one of them is not being marked. */
static Callees find_callees(const TestContext *context, const Record *record, QuestionRecord *built,
                            GError **error) {
    const Exam *exam = context->draft->exam;
    const Callees callees = {
        context,           built, exam_question(exam, built->id), g_ptr_array_new(),
        g_ptr_array_new(), error};
    bool are_known = built->runs->len > 0 && exam->has_reference;
    FOR_EACH (const char, id, built->involved) {
        QuestionRecord *owner = record_question(record, id);
        bool stands_in = false;
        FOR_EACH_TEXT (name, exam_question(exam, id)->defines) {
            stands_in |= names_have(built->reaches, name);
        }
        are_known &= owner != NULL;
        if (stands_in && owner != NULL) {
            g_ptr_array_add(is_sound(record, owner, built) ? callees.sound : callees.faulty, owner);
        }
    }
    g_ptr_array_set_size(callees.sound, are_known ? (int)callees.sound->len : 0);
    return callees;
}

/* ---- Runs with some of the stand-ins ---- */

static bool defines(const Callees *callees, const QuestionRecord *owner, const char *name) {
    return owner != NULL &&
           list_contains(exam_question(callees->context->draft->exam, owner->id)->defines, name);
}

static bool any_defines(const Callees *callees, const GPtrArray *owners, const char *name) {
    FOR_EACH (const QuestionRecord, owner, owners) {
        if (defines(callees, owner, name)) {
            return true;
        }
    }
    return false;
}

static bool is_variable(const Callees *callees, const char *name) {
    const Answer *answer = answer_for(callees->context->draft, NULL, name);
    const Item *item = answer != NULL ? answer_item(answer, answer->home) : NULL;
    return item != NULL && item_declares(item, name)->kind == NAME_VARIABLE;
}

/* The question's stand-ins, but for the functions of the sound callees; and with those for `also`,
 * which may be NULL, a callee or the question itself. Variables always stand in: the stand-ins are
 * loaded first, and cannot wait for one. Returns their path, for the caller to free. */
static char *build_for_faulty(const Callees *callees, const QuestionRecord *also) {
    const Question *question = callees->question;
    g_autoptr(GStrvBuilder) replacing = g_strv_builder_new();
    g_autoptr(GStrvBuilder) keeping = g_strv_builder_new();
    FOR_EACH_TEXT (name, question->uses) {
        const bool is_kept = any_defines(callees, callees->sound, name) &&
                             !any_defines(callees, callees->faulty, name) &&
                             !defines(callees, also, name) && !is_variable(callees, name);
        g_strv_builder_add(is_kept ? keeping : replacing, name);
    }
    if (also == callees->built) {
        g_strv_builder_addv(replacing, (const char **)question->defines);
    }
    g_auto(GStrv) replaced = g_strv_builder_end(replacing);
    g_auto(GStrv) kept = g_strv_builder_end(keeping);
    return build_stand_in(callees->context->draft->exam, question, replaced,
                          also == callees->built ? kept : question->defines,
                          callees->context->judging->folder, callees->error);
}

static void callees_free(Callees *callees) {
    callees_clear(callees);
    g_free(callees);
}

static const Callees *callees_of(const GPtrArray *batch, const QuestionRecord *built) {
    FOR_EACH (const Callees, callees, batch) {
        if (callees->built == built) {
            return callees;
        }
    }
    g_assert_not_reached();
}

static char *name_callees(const TestContext *context G_GNUC_UNUSED, const QuestionRecord *built,
                          const void *batch) {
    const Callees *callees = callees_of(batch, built);
    GString *text = g_string_new(NULL);
    FOR_EACH (const QuestionRecord, owner, callees->sound) {
        g_string_append_printf(text, "+%s\n", owner->id);
    }
    FOR_EACH (const QuestionRecord, owner, callees->faulty) {
        g_string_append_printf(text, "-%s\n", owner->id);
    }
    return g_string_free(text, FALSE);
}

static bool take_mixed_runs(const TestContext *context, const GPtrArray *questions,
                            const void *batch, GError **error) {
    FOR_EACH (QuestionRecord, built, questions) {
        Callees callees = *callees_of(batch, built);
        callees.context = context;
        callees.error = error;
        g_autofree char *path = build_for_faulty(&callees, NULL);
        Judging judging = *context->judging;
        judging.stand_ins = path;
        TestRun *run = path != NULL ? judge_library(&judging, built, built->library, error) : NULL;
        if (run == NULL) {
            return false;
        }
        run->is_mixed = true;
    }
    return true;
}

/* A mixed run may show that a question is flawless after all, which its callers must wait to know.
 */
bool add_mixed_runs(const TestContext *context, Record *record, GError **error) {
    bool is_sound = true;
    for (guint next = 0; is_sound && next < record->questions->len;) {
        g_autoptr(GPtrArray) batch = LIST_OF(callees_free);
        g_autoptr(GPtrArray) questions = g_ptr_array_new();
        for (bool goes_on = true; goes_on && next < record->questions->len; next++) {
            QuestionRecord *built = record->questions->pdata[next];
            const Callees callees = find_callees(context, record, built, error);
            g_ptr_array_add(batch, g_memdup2(&callees, sizeof callees));
            if (callees.sound->len > 0 && callees.faulty->len > 0 &&
                !has_refitted_stand_ins(context->judging, callees.question)) {
                g_ptr_array_add(questions, built);
                goes_on = is_flawless(built);
            }
        }
        is_sound =
            run_stage(context, (Stage){"mixed run", take_mixed_runs, name_callees, .data = batch},
                      questions, error);
    }
    return is_sound;
}

/* ---- Whose fault it is ---- */

/* Failing is worse than leaking. A test that gives part of its credit objects only to the form. */
static int gravity(const Outcome *outcome) {
    return falls_short(outcome) && outcome->share == 0 ? 2 : outcome->findings->len > 0;
}

/* The run in which the sound callees were the student's own; or else the one with stand-ins. */
static const TestRun *run_with_sound(const Callees *callees) {
    FOR_EACH (const TestRun, run, callees->built->runs) {
        if (run->is_mixed) {
            return run;
        }
    }
    return callees->faulty->len == 0 ? run_as_written(callees->built)
                                     : callees->built->runs->pdata[0];
}

/* The worst test that goes better with stand-ins than with the sound callees, or NULL. */
static const Outcome *find_revealing(const Callees *callees) {
    const TestRun *helped = callees->built->runs->pdata[0];
    const TestRun *own = run_with_sound(callees);
    const Outcome *worst = NULL;
    FOR_EACH (const Outcome, outcome, own->outcomes) {
        const Outcome *twin = find_outcome(helped->outcomes, outcome->name);
        if (twin != NULL && gravity(twin) == 0 && outcome->status != OUTCOME_SKIPPED &&
            gravity(outcome) > (worst != NULL ? gravity(worst) : 0)) {
            worst = outcome;
        }
    }
    return worst;
}

/* Runs the test with these stand-ins, or with none. The caller frees the Outcome, or gets NULL. */
static Outcome *retry(const Callees *callees, const Outcome *test, const char *stand_ins) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Judging judging = *callees->context->judging;
    judging.stand_ins = stand_ins;
    g_ptr_array_add(names, test->name);
    g_autoptr(GPtrArray) outcomes =
        *callees->error == NULL
            ? retry_tests(&judging, callees->built, &(TestRun){.with_stand_ins = stand_ins != NULL},
                          names, callees->built->library, callees->error)
            : NULL;
    return outcomes != NULL && outcomes->len == 1 ? g_ptr_array_steal_index(outcomes, 0) : NULL;
}

/* Whether the test goes well once the reference stands in for this question too. */
static bool passes_without(const Callees *callees, const Outcome *test, const QuestionRecord *one) {
    g_autofree char *path = *callees->error == NULL ? build_for_faulty(callees, one) : NULL;
    g_autoptr(Outcome) outcome = path != NULL ? retry(callees, test, path) : NULL;
    return outcome != NULL && gravity(outcome) == 0;
}

static bool fail_alike(const Outcome *own, const Outcome *test) {
    bool is_same = own != NULL && own->status == test->status &&
                   (test->findings->len > 0 || messages_equal(own->message, test->message));
    FOR_EACH (const Finding, finding, test->findings) {
        bool is_there = false;
        for (guint i = 0; is_same && i < own->findings->len; i++) {
            const Finding *other = own->findings->pdata[i];
            is_there |= other->kind == finding->kind && other->line == finding->line;
        }
        is_same &= is_there || finding->line == 0;
    }
    return is_same;
}

/* NULL if no one callee explains the failure. Nor does any if the reference's answer to this
 * question passes with them: the student's may count on more than they have to do. */
static const QuestionRecord *find_error_source(const Callees *callees, const Outcome *test) {
    g_autoptr(GPtrArray) with_variables = g_ptr_array_new();
    FOR_EACH (QuestionRecord, owner, callees->sound) {
        bool has_one = false;
        FOR_EACH_TEXT (name, callees->question->uses) {
            has_one |= defines(callees, owner, name) && is_variable(callees, name);
        }
        if (has_one) {
            g_ptr_array_add(with_variables, owner);
        }
    }
    if (with_variables->len > 0 && passes_without(callees, test, NULL)) {
        return with_variables->len == 1 ? with_variables->pdata[0] : NULL;
    }
    const bool is_main = callees->question->kind == KIND_PROGRAM ||
                         list_contains(callees->question->defines, "main");
    if (!is_main && passes_without(callees, test, callees->built)) {
        return NULL;
    }
    /* A stand-in brings the reference's versions of what it calls, so callees are tried first. */
    for (guint depth = 0; depth < callees->context->draft->exam->questions->len; depth++) {
        FOR_EACH (const QuestionRecord, owner, callees->sound) {
            if (owner->callees->len == depth &&
                (callees->sound->len == 1 || passes_without(callees, test, owner))) {
                return owner;
            }
        }
    }
    return NULL;
}

/* A function's own tests may leave its wording free, and a later test trip on that. */
static bool may_be_wording(const Callees *callees, const QuestionRecord *origin,
                           const Outcome *test) {
    bool prints = false;
    FOR_EACH (const QuestionRecord, owner, callees->sound) {
        prints |= owner->prints && (origin == NULL || owner == origin);
    }
    return prints && test->findings->len == 0;
}

static void lend(const Outcome *test, const char *caller, TestRun *run, bool is_doubtful) {
    g_autoptr(Message) title = MESSAGE(MSG_TEST_OF, caller, test->name);
    Outcome *outcome = list_add(run->outcomes, outcome_without_findings(test));
    findings_extend(outcome->findings, test->findings);
    g_free(outcome->name);
    g_free(outcome->title);
    g_clear_pointer(&outcome->hint, g_free); /* It is about the caller's exercise. */
    g_clear_pointer(&outcome->idle, message_unref);
    outcome->name = g_strconcat(caller, ":", test->name, NULL);
    outcome->title = g_strdup(title->text);
    outcome->caller = g_strdup(caller);
    if (outcome->review == NULL && (is_doubtful || has_run_out_of_time(outcome))) {
        outcome->review = MESSAGE(MSG_FAULT_UNPLACED, caller);
    }
}

/* Where no callee is to blame, the question pays for the test itself, and the teacher is asked. */
static void place_fault(const Callees *callees, const Outcome *test, Record *record) {
    const QuestionRecord *built = callees->built;
    /* Half of the reference's functions may not suit half of the student's. Then the student's
     * alone pass, or fail in another way. */
    g_autoptr(Outcome) alone = callees->faulty->len > 0 ? retry(callees, test, NULL) : NULL;
    if (alone != NULL && gravity(alone) == 0) {
        return;
    }
    const bool is_real = callees->faulty->len == 0 || fail_alike(alone, test);
    const QuestionRecord *origin = is_real ? find_error_source(callees, test) : NULL;
    if (!is_real || may_be_wording(callees, origin, test)) {
        add_message(record->reviews, MSG_FAULT_UNSURE, built->id, test->name);
        return;
    }
    FOR_EACH (TestRun, run, (origin != NULL ? origin : built)->runs) {
        const Outcome *own = find_outcome(run->outcomes, test->name);
        if (origin != NULL || gravity(own) == 0) {
            lend(test, built->id, run, origin == NULL);
        }
    }
}

bool place_hidden_faults(const TestContext *context, Record *record, GError **error) {
    g_autoptr(GError) cause = NULL;
    FOR_EACH (QuestionRecord, built, record->questions) {
        g_auto(Callees) callees = find_callees(context, record, built, &cause);
        const Outcome *test = callees.sound->len > 0 ? find_revealing(&callees) : NULL;
        if (test != NULL && cause == NULL) {
            place_fault(&callees, test, record);
        }
    }
    return cause == NULL || set_error(error, "%s", cause->message);
}
