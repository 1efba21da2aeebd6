#include "checks/stubs.h"

#include "base/error.h"
#include "base/list.h"
#include "compile/answer.h"
#include "mend/slips.h"
#include "run/plain/plain.h"

#define CONSTANTS ".constants"
#define CONSTANT ".constant"

/* Some of a question's functions, and the tests that call no other of them. */
typedef struct {
    const TestContext *context;
    const QuestionRecord *built;
    GPtrArray *answers;
    GPtrArray *suspects; /* For each of them. */
    GPtrArray *tests;    /* Names; or NULL for all. */
    GPtrArray *bodies;   /* For each of them, a list of Edits. */
    GPtrArray *variants; /* Lists of those Edits, once they are compiled. */
    GError **error;
} StubSearch;

static bool covers(const StubSearch *scope, const Outcome *outcome) {
    return scope->tests == NULL || names_have(scope->tests, outcome->name);
}

static bool has_credit(const Outcome *outcome) {
    return outcome->status == OUTCOME_PASSED || outcome->share > 0;
}

/* The test of failing allocations passes as soon as another does, and so shows nothing itself. */
static void make_idle(const StubSearch *scope, TestRun *run, MessageId id) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Answer, answer, scope->answers) {
        g_ptr_array_add(names, (char *)answer->name);
    }
    g_autofree char *functions = names_joined(names, ", ");
    g_autoptr(Message) reason = MESSAGE(id, functions);
    bool has_earner = false;
    FOR_EACH (Outcome, outcome, run->outcomes) {
        const bool is_extra = g_str_equal(outcome->name, FAILING_MALLOC);
        if (outcome->idle == NULL && (is_extra ? !has_earner : covers(scope, outcome))) {
            outcome->idle = message_ref(reason);
        }
        has_earner |= has_credit(outcome) && outcome->idle == NULL;
    }
    FOR_EACH (const Suspect, suspect, scope->suspects) {
        run->has_idle_attempt |= !computes_nothing(scope->context->draft, suspect->tree) &&
                                 !ignores_input(scope->context->draft, suspect->tree);
    }
}

static Source *source_of_reference(const StubSearch *scope, const Answer *answer) {
    g_autoptr(Submission) reference = submission_of_exam(scope->context->draft->exam, "reference");
    const SourceFile *file = submission_file(reference, answer->file);
    return source_parse(file != NULL ? file->text : "");
}

/* ---- Whole programs ---- */

/* Unless the question asks for no more. */
static bool is_unbegun(const StubSearch *scope) {
    const Answer *answer = scope->answers->pdata[0];
    if (answer->home == NULL || !only_reads(answer->home->source)) {
        return false;
    }
    g_autoptr(Source) model = source_of_reference(scope, answer);
    return !only_reads(model);
}

/* Its own output is the constant to compare it with. */
static void check_program(const StubSearch *scope, TestRun *run) {
    const Outcome *first = run->outcomes->len > 0 ? run->outcomes->pdata[0] : NULL;
    bool has_failure = false;
    bool is_constant = true;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        is_constant = is_constant && outcome->product != NULL &&
                      g_str_equal(outcome->product, first->product);
        has_failure |= outcome->status != OUTCOME_PASSED;
    }
    if (has_failure && is_constant) {
        make_idle(scope, run, MSG_SAME_IN_EVERY_CASE);
    }
    /* With a single case, fixed words may be the whole answer. */
    run->is_no_attempt = has_failure && run->outcomes->len > 1 && is_unbegun(scope);
}

/* ---- Functions ---- */

static void free_variant(GPtrArray *edits) {
    g_clear_pointer(&edits, g_ptr_array_unref);
}

/* Variant n gives each function its nth body, or its first if it has fewer. */
static bool compile_constants(StubSearch *scope) {
    guint count = 0;
    FOR_EACH (const Suspect, suspect, scope->suspects) {
        const GPtrArray *bodies =
            list_add(scope->bodies, constant_bodies(scope->context->draft,
                                                    scope->answers->pdata[suspect_index], suspect));
        count = MAX(count, bodies->len);
    }
    for (guint i = 0; i < count; i++) {
        GPtrArray *variant = list_add(scope->variants, g_ptr_array_new());
        FOR_EACH (const GPtrArray, bodies, scope->bodies) {
            g_ptr_array_add(variant, bodies->pdata[i < bodies->len ? i : 0]);
        }
    }
    return rebuild_library(&(Rebuild){scope->context, scope->built, scope->variants,
                                      compile_variants, scope->suspects, scope->error},
                           CONSTANTS);
}

static int leak_of(const Outcome *outcome) {
    return outcome_has(outcome, FINDING_LEAK) ? MAX(outcome->leaked, 1) : 0;
}

/* The variant filter sees no leak, so a constant that gets through it is run like any answer. */
static bool does_as_well(const StubSearch *scope, const TestRun *run, const GPtrArray *tests,
                         GPtrArray *edits) {
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, edits);
    const Rebuild rebuild = {scope->context, scope->built, only,
                             compile_edited, NULL,         scope->error};
    g_autoptr(GPtrArray) outcomes = rebuild_library(&rebuild, CONSTANT)
                                        ? retry_tests(scope->context->judging, scope->built, run,
                                                      tests, CONSTANT ".so", scope->error)
                                        : NULL;
    bool is_as_good = outcomes != NULL;
    for (guint i = 0; is_as_good && i < tests->len; i++) {
        const Outcome *own = find_outcome(run->outcomes, tests->pdata[i]);
        const Outcome *constant = find_outcome(outcomes, tests->pdata[i]);
        is_as_good = constant != NULL && constant->status == OUTCOME_PASSED &&
                     (!falls_short(constant) || falls_short(own)) &&
                     leak_of(constant) <= leak_of(own);
    }
    return is_as_good;
}

/* Whether a constant answer does as well on these tests. */
static bool is_matched(const StubSearch *scope, const TestRun *run, const GPtrArray *tests) {
    g_autoptr(VariantFilter) filter = variant_filter_new();
    for (guint number = 1; number <= scope->variants->len; number++) {
        if (scope->variants->pdata[number - 1] != NULL) {
            filter->base = filter->base > 0 ? filter->base : (int)number;
            LIST_ADD(filter->variants, Variant, .number = (int)number);
        }
    }
    for (bool goes_on = filter->base > 0; goes_on && *scope->error == NULL;) {
        filter->work = G_MAXINT;
        goes_on = false;
        sift_library(scope->context->judging, scope->built, run, tests, CONSTANTS ".so", &filter,
                     scope->error);
        FOR_EACH (Variant, variant, filter->variants) {
            GPtrArray *edits = scope->variants->pdata[variant->number - 1];
            if (variant->passes && does_as_well(scope, run, tests, edits)) {
                return true;
            }
            goes_on |= variant->passes;
            variant->passes = false;
        }
    }
    return false;
}

/* Whether something is true of each of the functions, and of none of the reference's. */
static bool only_the_answers(const StubSearch *scope, bool holds(const Draft *, const Tree *)) {
    const Draft *draft = scope->context->draft;
    FOR_EACH (const Suspect, suspect, scope->suspects) {
        if (!holds(draft, suspect->tree)) {
            return false;
        }
    }
    FOR_EACH (const Answer, answer, scope->answers) {
        g_autoptr(Source) source = source_of_reference(scope, answer);
        const Item *item = source_definition(source, answer->name);
        g_autoptr(Tree) tree = item && is_short_function(item) ? tree_parse(source, item) : NULL;
        if (tree == NULL || holds(draft, tree)) {
            return false;
        }
    }
    return true;
}

/* A function that does nothing may be right: one that has nothing to free, say. But not if it is
 * still the template's, nor if no leak could have been seen. */
static void check_flawless(const StubSearch *scope, TestRun *run, Outcome *any) {
    if (!only_the_answers(scope, computes_nothing)) {
        return;
    }
    bool is_unwritten = true;
    FOR_EACH (const Answer, answer, scope->answers) {
        is_unwritten &= answer->is_stub;
    }
    if (is_unwritten || !scope->context->judging->check_memory) {
        make_idle(scope, run, MSG_NO_BETTER_THAN_STUB);
    }
    if (!is_unwritten && any->review == NULL) {
        any->review = MESSAGE(MSG_STUB_PASSES, scope->built->id);
    }
}

/* A few tests cannot tell an answer from one that was made to fit them, but its text may. */
static void check_method(const StubSearch *scope, Outcome *any, bool fails) {
    if (any->idle != NULL || any->review != NULL || scope->suspects->len != 1) {
        return;
    }
    const Tree *tree = ((const Suspect *)scope->suspects->pdata[0])->tree;
    if (only_the_answers(scope, ignores_data)) {
        any->review = MESSAGE(MSG_IGNORES_DATA, item_name(tree->function));
    } else if (looks_up_input(tree) && only_the_answers(scope, runs_straight)) {
        any->review = MESSAGE(MSG_LOOKS_UP, item_name(tree->function));
    } else if (!fails && only_the_answers(scope, keeps_total)) {
        any->review = MESSAGE(MSG_KEEPS_TOTAL, item_name(tree->function));
    }
}

static bool has_mend(const QuestionRecord *built) {
    FOR_EACH (const TestRun, run, built->runs) {
        if (run->slips->len > 0 && !run->is_offered) {
            return true;
        }
    }
    return false;
}

/* Where a few tests mostly expect one answer, such as no, a wrong idea passes most of them.
 * `passed` names those that the run passes. */
static bool barely_beats_constant(const StubSearch *scope, const TestRun *run,
                                  const GPtrArray *passed) {
    enum { FEWEST_PASSES = 3, MOST_TESTS = 8 };
    const Question *question = exam_question(scope->context->draft->exam, scope->built->id);
    const bool is_in_doubt = question_mends_slips(question) && !has_mend(scope->built) &&
                             scope->tests == NULL && passed->len >= FEWEST_PASSES &&
                             run->outcomes->len <= MOST_TESTS;
    for (guint spared = 0; is_in_doubt && spared < passed->len; spared++) {
        g_autoptr(GPtrArray) others = g_ptr_array_copy((GPtrArray *)passed, NULL, NULL);
        g_ptr_array_remove_index(others, spared);
        if (is_matched(scope, run, others)) {
            return true;
        }
    }
    return false;
}

static void check_functions(StubSearch *scope, TestRun *run) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    bool fails = false;
    bool leaks = false;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (covers(scope, outcome) && !g_str_equal(outcome->name, FAILING_MALLOC)) {
            fails |= falls_short(outcome);
            leaks |= leak_of(outcome) > 0;
            if (has_credit(outcome) && outcome->idle == NULL) {
                g_ptr_array_add(tests, outcome->name);
            }
        }
    }
    if (tests->len == 0) {
        return;
    }
    Outcome *any = find_outcome(run->outcomes, tests->pdata[0]);
    if (!fails && !leaks) {
        check_flawless(scope, run, any);
    } else if (fails && run->slips->len == 0 && only_the_answers(scope, ignores_input)) {
        make_idle(scope, run, MSG_NO_BETTER_THAN_STUB); /* It is a constant answer itself. */
    } else {
        if (scope->bodies->len == 0 && !compile_constants(scope)) {
            g_ptr_array_set_size(scope->variants, 0);
        }
        if (is_matched(scope, run, tests)) {
            make_idle(scope, run, MSG_NO_BETTER_THAN_STUB);
        } else if (any->review == NULL && count_passes(run) < run->outcomes->len &&
                   barely_beats_constant(scope, run, tests)) {
            any->review = MESSAGE(MSG_BARELY_BEATS_STUB, scope->built->id);
        }
    }
    check_method(scope, any, fails);
}

/* ---- Each question ---- */

/* Takes over both lists. */
static void check_scope(const TestContext *context, const QuestionRecord *built, GPtrArray *answers,
                        GPtrArray *tests, GError **error) {
    const Question *question = exam_question(context->draft->exam, built->id);
    g_autoptr(GPtrArray) owned_answers = answers;
    g_autoptr(GPtrArray) owned_tests = tests;
    g_autoptr(GPtrArray) suspects = LIST_OF(suspect_free);
    g_autoptr(GPtrArray) bodies = LIST_OF(g_ptr_array_unref);
    g_autoptr(GPtrArray) variants = LIST_OF(free_variant);
    StubSearch scope = {context,     built,  owned_answers, suspects,
                        owned_tests, bodies, variants,      error};
    FOR_EACH (const Answer, answer, answers) {
        Suspect *suspect = suspect_of_answer(context->draft, answer);
        if (suspect != NULL) {
            g_ptr_array_add(suspects, suspect);
        }
    }
    FOR_EACH (TestRun, run, built->runs) {
        if (question->kind == KIND_PROGRAM) {
            check_program(&scope, run);
        } else if (suspects->len == answers->len && *error == NULL) {
            check_functions(&scope, run);
        }
    }
}

/* The labels of the plain tests that call this function, and no other of the question's. */
static GPtrArray *tests_of_function(const CompiledExam *compiled, const Question *question,
                                    const char *name) {
    g_autoptr(GPtrArray) plain = plain_tests_of(compiled->plain_tests, question);
    GPtrArray *labels = LIST_OF(g_free);
    FOR_EACH (const PlainTest, test, plain) {
        bool calls_another = false;
        FOR_EACH_TEXT (other, question->defines) {
            calls_another |= !g_str_equal(other, name) && names_have(test->calls, other);
        }
        if (names_have(test->calls, name) && !calls_another) {
            names_add(labels, test->label);
        }
    }
    return labels;
}

static void check_question(const TestContext *context, const QuestionRecord *built,
                           GError **error) {
    const Question *question = exam_question(context->draft->exam, built->id);
    g_autoptr(GPtrArray) answers = answers_of(context->draft, question);
    check_scope(context, built, g_ptr_array_ref(answers), NULL, error);
    for (guint i = 0; answers->len > 1 && i < answers->len; i++) {
        Answer *answer = answers->pdata[i];
        GPtrArray *one = g_ptr_array_new();
        g_ptr_array_add(one, answer);
        check_scope(context, built, one,
                    tests_of_function(context->judging->compiled, question, answer->name), error);
    }
}

static bool check_each(const TestContext *context, const GPtrArray *questions,
                       const void *data G_GNUC_UNUSED, GError **error) {
    g_autoptr(GError) cause = NULL;
    FOR_EACH (const QuestionRecord, built, questions) {
        check_question(context, built, &cause);
    }
    return cause == NULL || set_error(error, "%s", cause->message);
}

/* A clean run is only read, which is quicker than recalling it. */
bool find_stubs(const TestContext *context, Record *record, GError **error) {
    g_autoptr(GPtrArray) clean = g_ptr_array_new();
    g_autoptr(GPtrArray) faulty = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (built->library != NULL &&
            question_is_code(exam_question(context->draft->exam, built->id))) {
            g_ptr_array_add(
                built->runs->len == 1 && is_clean(built->runs->pdata[0]) ? clean : faulty, built);
        }
    }
    return check_each(context, clean, NULL, error) &&
           run_stage(context, (Stage){"stubs", .take = check_each}, faulty, error);
}
