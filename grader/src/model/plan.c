#include "model/plan.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "model/codec.h"

OwnRun *own_run_copy(const OwnRun *own) {
    const OwnRun copy = {g_strdup(own->function), g_strdup(own->words), g_strdup(own->input),
                         own->has_input, own->seed};
    return g_memdup2(&copy, sizeof copy);
}

static void own_run_free(OwnRun *own) {
    g_free(own->function);
    g_free(own->words);
    g_free(own->input);
    g_free(own);
}

static void suite_plan_free(SuitePlan *suite) {
    g_free(suite->name);
    g_free(suite->library);
    g_free(suite->stand_ins);
    message_unref(suite->probe_complaint);
    g_free(suite->text);
    g_ptr_array_unref(suite->only);
    g_free(suite->cases);
    g_free(suite->literals);
    g_free(suite->further);
    g_clear_pointer(&suite->own, own_run_free);
    g_ptr_array_unref(suite->plain_tests);
    g_free(suite);
}

VariantFilter *variant_filter_new(void) {
    VariantFilter *filter = g_new(VariantFilter, 1);
    *filter =
        (VariantFilter){.variants = LIST_OF(g_free), .watched = LIST_OF(g_free), .base_misses = -1};
    return filter;
}

void variant_filter_free(VariantFilter *filter) {
    g_ptr_array_unref(filter->variants);
    g_ptr_array_unref(filter->watched);
    g_free(filter);
}

static void *add_variant(void *variants) {
    return LIST_ADD(variants, Variant, .number = 0);
}

static void describe_variant(Codec *codec, void *value) {
    Variant *variant = value;
    code_integer(codec, "number", &variant->number);
    code_flag(codec, "is_tried", &variant->is_tried);
    code_flag(codec, "passes", &variant->passes);
    code_flag(codec, "fits", &variant->fits);
    code_integer(codec, "failures", &variant->failures);
    code_integer(codec, "near_misses", &variant->near_misses);
    code_integer(codec, "misses", &variant->misses);
    code_integer(codec, "checks", &variant->checks);
    code_integer(codec, "progress", &variant->progress);
}

static void describe_variant_filter(Codec *codec, void *value) {
    VariantFilter *filter = value;
    code_list(codec, "variants", filter->variants, describe_variant, add_variant, filter->variants);
    code_integer(codec, "base", &filter->base);
    code_flag(codec, "may_loop", &filter->may_loop);
    code_names(codec, "watched", filter->watched);
    code_flag(codec, "forgives_one", &filter->forgives_one);
    code_flag(codec, "wants_wording", &filter->wants_wording);
    code_flag(codec, "wants_evidence", &filter->wants_evidence);
    code_integer(codec, "near_cases", &filter->near_cases);
    code_integer(codec, "cases", &filter->cases);
    code_integer(codec, "base_misses", &filter->base_misses);
    code_integer(codec, "work", &filter->work);
}

char *variant_filter_to_json(const VariantFilter *filter) {
    return codec_write(describe_variant_filter, filter, FORM_PRIVATE);
}

VariantFilter *variant_filter_from_json(const char *json) {
    g_autoptr(VariantFilter) filter = variant_filter_new();
    return codec_read(describe_variant_filter, filter, FORM_PRIVATE, json)
               ? g_steal_pointer(&filter)
               : NULL;
}

Plan *plan_new(void) {
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){.suites = LIST_OF(suite_plan_free)};
    return plan;
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->suites);
    g_clear_pointer(&plan->filter, variant_filter_free);
    g_free(plan->fixtures);
    g_free(plan->misuses);
    g_free(plan->tests_folder);
    g_free(plan);
}

static void *add_suite(void *suites) {
    return LIST_ADD(suites, SuitePlan, .only = LIST_OF(g_free), .plain_tests = plain_tests_new());
}

static void describe_own_run(Codec *codec, void *value) {
    OwnRun *own = value;
    code_text(codec, "function", &own->function);
    code_name(codec, "words", &own->words);
    code_name(codec, "input", &own->input);
    code_flag(codec, "has_input", &own->has_input);
    code_integer(codec, "seed", &own->seed);
}

static void describe_suite(Codec *codec, void *value) {
    SuitePlan *suite = value;
    code_text(codec, "name", &suite->name);
    code_text(codec, "library", &suite->library);
    code_text(codec, "stand_ins", &suite->stand_ins);
    code_flag(codec, "has_probe", &suite->has_probe);
    code_message(codec, "probe_complaint", &suite->probe_complaint);
    code_text(codec, "text", &suite->text);
    code_names(codec, "only", suite->only);
    code_plain_tests(codec, suite->plain_tests);
    code_flag(codec, "fails_mallocs", &suite->fails_mallocs);
    code_text(codec, "cases", &suite->cases);
    code_integer(codec, "compare", (int *)&suite->compare);
    code_number(codec, "tolerance", &suite->tolerance);
    code_text(codec, "literals", &suite->literals);
    code_text(codec, "further", &suite->further);
    code_integer(codec, "further_use", (int *)&suite->further_use);
    code_integer(codec, "traced_events", &suite->traced_events);
    code_integer(codec, "traced_call", &suite->traced_call);
    if (codec_has(codec, "own", suite->own != NULL)) {
        suite->own = suite->own != NULL ? suite->own : g_new0(OwnRun, 1);
        code_object(codec, "own", describe_own_run, suite->own);
    }
}

static void describe_plan(Codec *codec, void *value) {
    Plan *plan = value;
    code_list(codec, "suites", plan->suites, describe_suite, add_suite, plan->suites);
    if (codec_has(codec, "filter", plan->filter != NULL)) {
        plan->filter = plan->filter != NULL ? plan->filter : variant_filter_new();
        code_object(codec, "filter", describe_variant_filter, plan->filter);
    }
    code_text(codec, "fixtures", &plan->fixtures);
    code_text(codec, "tests_folder", &plan->tests_folder);
    code_text(codec, "misuses", &plan->misuses);
    code_flag(codec, "is_survey", &plan->takes_baselines);
    code_flag(codec, "check_memory", &plan->check_memory);
    code_flag(codec, "reveal_answers", &plan->reveal_answers);
    code_number(codec, "cpu_seconds", &plan->cpu_seconds);
    code_number(codec, "wall_seconds", &plan->wall_seconds);
    code_flag(codec, "has_processes", &plan->has_processes);
}

bool plan_write(const Plan *plan, const char *path, GError **error) {
    g_autofree char *json = codec_write(describe_plan, plan, FORM_PRIVATE);
    return write_file(path, json, -1, error);
}

Plan *plan_read(const char *path, GError **error) {
    g_autofree char *json = NULL;
    g_autoptr(Plan) plan = plan_new();
    const bool is_read = g_file_get_contents(path, &json, NULL, error) &&
                         (codec_read(describe_plan, plan, FORM_PRIVATE, json) ||
                          set_error(error, "%s is damaged", path));
    return is_read ? g_steal_pointer(&plan) : NULL;
}

bool outcome_has(const Outcome *outcome, FindingKind kind) {
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (finding->kind == kind) {
            return true;
        }
    }
    return false;
}

bool run_has(const TestRun *run, FindingKind kind) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome_has(outcome, kind)) {
            return true;
        }
    }
    return false;
}

bool falls_short(const Outcome *outcome) {
    return outcome->status != OUTCOME_PASSED || outcome_has(outcome, FINDING_MEMORY);
}

bool has_run_out_of_time(const Outcome *outcome) {
    return is_deadlocked(outcome) ||
           (outcome->message != NULL && outcome->message->id == MSG_OUT_OF_TIME);
}

bool is_deadlocked(const Outcome *outcome) {
    return outcome->message != NULL && outcome->message->id == MSG_DEADLOCKED;
}

guint count_failures(const TestRun *run) {
    guint failures = 0;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        failures += falls_short(outcome);
    }
    return failures;
}

TestRun *best_run(const QuestionRecord *built) {
    TestRun *best = NULL;
    FOR_EACH (TestRun, run, built->runs) {
        best = best == NULL || count_failures(run) < count_failures(best) ? run : best;
    }
    return best;
}
