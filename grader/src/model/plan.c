#include "model/plan.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "model/codec.h"

static void suite_plan_free(SuitePlan *suite) {
    g_free(suite->name);
    g_free(suite->library);
    g_free(suite->stand_ins);
    remark_unref(suite->probe_complaint);
    g_free(suite->text);
    g_ptr_array_unref(suite->only);
    g_free(suite->cases);
    g_ptr_array_unref(suite->plain_tests);
    g_free(suite);
}

Sieve *sieve_new(void) {
    Sieve *sieve = g_new(Sieve, 1);
    *sieve = (Sieve){.variants = LIST_OF(g_free), .watched = LIST_OF(g_free)};
    return sieve;
}

void sieve_free(Sieve *sieve) {
    g_ptr_array_unref(sieve->variants);
    g_ptr_array_unref(sieve->watched);
    g_free(sieve);
}

static void *add_variant(void *variants) {
    return LIST_ADD(variants, Variant, .number = 0);
}

static void describe_variant(Codec *codec, void *value) {
    Variant *variant = value;
    code_integer(codec, "number", &variant->number);
    code_flag(codec, "is_tried", &variant->is_tried);
    code_flag(codec, "passes", &variant->passes);
    code_integer(codec, "progress", &variant->progress);
}

static void describe_sieve(Codec *codec, void *value) {
    Sieve *sieve = value;
    code_list(codec, "variants", sieve->variants, describe_variant, add_variant, sieve->variants);
    code_integer(codec, "base", &sieve->base);
    code_flag(codec, "may_loop", &sieve->may_loop);
    code_names(codec, "watched", sieve->watched);
    code_integer(codec, "work", &sieve->work);
}

char *sieve_to_json(const Sieve *sieve) {
    return codec_write(describe_sieve, sieve, FORM_PRIVATE);
}

Sieve *sieve_from_json(const char *json) {
    g_autoptr(Sieve) sieve = sieve_new();
    return codec_read(describe_sieve, sieve, FORM_PRIVATE, json) ? g_steal_pointer(&sieve) : NULL;
}

Plan *plan_new(void) {
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){.suites = LIST_OF(suite_plan_free)};
    return plan;
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->suites);
    g_clear_pointer(&plan->sieve, sieve_free);
    g_free(plan->fixtures);
    g_free(plan->misuses);
    g_free(plan->tests_folder);
    g_free(plan);
}

static void *add_suite(void *suites) {
    return LIST_ADD(suites, SuitePlan, .only = LIST_OF(g_free), .plain_tests = plain_tests_new());
}

static void describe_suite(Codec *codec, void *value) {
    SuitePlan *suite = value;
    code_text(codec, "name", &suite->name);
    code_text(codec, "library", &suite->library);
    code_text(codec, "stand_ins", &suite->stand_ins);
    code_flag(codec, "has_probe", &suite->has_probe);
    code_remark(codec, "probe_complaint", &suite->probe_complaint);
    code_text(codec, "text", &suite->text);
    code_names(codec, "only", suite->only);
    code_plain_tests(codec, suite->plain_tests);
    code_flag(codec, "fails_mallocs", &suite->fails_mallocs);
    code_text(codec, "cases", &suite->cases);
    code_integer(codec, "compare", (int *)&suite->compare);
    code_number(codec, "tolerance", &suite->tolerance);
}

static void describe_plan(Codec *codec, void *value) {
    Plan *plan = value;
    code_list(codec, "suites", plan->suites, describe_suite, add_suite, plan->suites);
    if (codec_has(codec, "sieve", plan->sieve != NULL)) {
        plan->sieve = plan->sieve != NULL ? plan->sieve : sieve_new();
        code_object(codec, "sieve", describe_sieve, plan->sieve);
    }
    code_text(codec, "fixtures", &plan->fixtures);
    code_text(codec, "tests_folder", &plan->tests_folder);
    code_text(codec, "misuses", &plan->misuses);
    code_flag(codec, "is_survey", &plan->is_survey);
    code_flag(codec, "check_memory", &plan->check_memory);
    code_flag(codec, "reveal_answers", &plan->reveal_answers);
    code_number(codec, "cpu_seconds", &plan->cpu_seconds);
    code_number(codec, "wall_seconds", &plan->wall_seconds);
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

bool falls_short(const Outcome *outcome) {
    return outcome->status != OUTCOME_PASSED || outcome_has(outcome, FINDING_MEMORY);
}

bool has_run_out_of_time(const Outcome *outcome) {
    return outcome->message != NULL && outcome->message->cause == CAUSE_OUT_OF_TIME;
}
