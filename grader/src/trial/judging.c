#include "trial/judging.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/list.h"
#include "judge/plan.h"
#include "sandbox/process.h"
#include "trial/outcomes.h"

/* The judge enforces the real limits. This one only catches a suite that hangs. */
enum { JUDGE_SECONDS = 3600 };

typedef struct {
    const Judging *judging;
    const json_t *questions;
    bool with_stand_ins;
    bool check_memory;
} Pass;

/* NULL if the question has none. */
static char *stand_ins_path(const Kit *kit, const Question *question) {
    g_autofree char *path = g_strdup_printf("%s/stand-ins/%s.so", kit->folder, question->suite);
    return is_file(path) ? g_steal_pointer(&path) : NULL;
}

static json_t *plan_suite(const Pass *pass, const Question *question) {
    const json_t *built = json_object_get(pass->questions, question->id);
    const SourceFile *file = submission_file(pass->judging->submission, question->file);
    g_autofree char *stand_ins =
        pass->with_stand_ins ? stand_ins_path(pass->judging->kit, question) : NULL;
    g_autofree char *cases = exam_cases_folder(pass->judging->kit->exam, question);
    json_t *suite =
        json_pack("{si sf}", "compare", question->compare, "tolerance", question->tolerance);
    set_text(suite, "library", get_text(built, "library"));
    set_text(suite, "probe", question->kind == KIND_DEFINITION ? get_text(built, "probe") : NULL);
    set_text(suite, "text", question->kind == KIND_TEXT && file != NULL ? file->text : NULL);
    set_text(suite, "stand_ins", stand_ins);
    set_text(suite, "cases", cases);
    return suite;
}

static bool write_plan(const Pass *pass, const GPtrArray *chosen, GError **error) {
    const Kit *kit = pass->judging->kit;
    g_autofree char *fixtures = join_path(kit->folder, "fixtures");
    g_autofree char *path = join_path(pass->judging->folder, PLAN_FILE);
    json_auto_t *plan = json_pack("{s{} sb sb sf sf}", "suites", "check_memory", pass->check_memory,
                                  "reveal_answers", pass->judging->reveal_answers, "cpu_seconds",
                                  kit->exam->cpu_seconds, "wall_seconds", kit->exam->wall_seconds);
    set_text(plan, "fixtures", fixtures);
    FOR_EACH (const Question, question, chosen) {
        json_object_set_new(json_object_get(plan, "suites"), question->suite,
                            plan_suite(pass, question));
    }
    return write_json(path, plan, error);
}

/* Returns the cases of the chosen questions, by suite. */
static json_t *run_judge(const Pass *pass, const GPtrArray *chosen, GError **error) {
    if (chosen->len == 0) {
        return json_object();
    }
    const char *folder = pass->judging->folder;
    g_autofree char *outcomes = join_path(folder, OUTCOMES_FILE);
    g_autofree char *timeouts = join_path(folder, TIMEOUTS_FOLDER);
    g_autofree char *judge = join_path(pass->judging->kit->folder, "judge");
    remove_tree(outcomes);
    remove_tree(timeouts);
    const Launch launch = {.argv = (const char *[]){judge, NULL},
                           .environment = (const char *[]){NULL},
                           .folder = folder};
    g_auto(ToolResult) result = {0};
    if (!write_plan(pass, chosen, error) || !process_run(launch, JUDGE_SECONDS, &result, error)) {
        return NULL;
    }
    if (!result.succeeded) {
        set_error(error, "the judge failed: %s", g_strstrip(result.output));
        return NULL;
    }
    return read_outcomes(outcomes, chosen, error);
}

static bool was_slow(const json_t *cases) {
    FOR_EACH_JSON (outcome, cases) {
        if (get_flag(outcome, "slow")) {
            return true;
        }
    }
    return false;
}

/* Valgrind slows code down many times over, which must not turn a right answer into a timeout. */
static void take_native_outcomes(json_t *run, const json_t *native_cases) {
    json_t *cases = json_object_get(run, "cases");
    FOR_EACH_JSON (outcome, cases) {
        json_t *native = json_array_get(native_cases, outcome_index);
        if (native != NULL &&
            (get_flag(outcome, "slow") || text_is(outcome, "status", "skipped"))) {
            if (text_is(native, "status", "passed")) {
                set_flag(run, "too_slow", true);
            }
            json_array_extend(ensure_list(native, "findings"), ensure_list(outcome, "findings"));
            json_array_set(cases, outcome_index, native);
        }
    }
}

static bool add_runs(Pass pass, const GPtrArray *chosen, GError **error) {
    json_auto_t *suites = run_judge(&pass, chosen, error);
    g_autoptr(GPtrArray) slow = g_ptr_array_new();
    FOR_EACH (Question, question, chosen) {
        if (was_slow(json_object_get(suites, question->suite))) {
            g_ptr_array_add(slow, question);
        }
    }
    pass.check_memory = false;
    json_auto_t *native = suites != NULL ? run_judge(&pass, slow, error) : NULL;
    if (native == NULL) {
        return false;
    }
    FOR_EACH (const Question, question, chosen) {
        g_autofree char *stand_ins = stand_ins_path(pass.judging->kit, question);
        json_t *run = json_pack("{sO sb}", "cases", json_object_get(suites, question->suite),
                                "with_stand_ins", pass.with_stand_ins && stand_ins != NULL);
        take_native_outcomes(run, json_object_get(native, question->suite));
        json_array_append_new(ensure_list(json_object_get(pass.questions, question->id), "runs"),
                              run);
    }
    return true;
}

static bool deserves_second_run(const json_t *built) {
    const json_t *run = json_array_get(json_object_get(built, "runs"), 0);
    if (!get_flag(run, "with_stand_ins") ||
        json_array_size(json_object_get(built, "reaches")) == 0) {
        return false;
    }
    FOR_EACH_JSON (outcome, json_object_get(run, "cases")) {
        if (!text_is(outcome, "status", "passed") ||
            json_array_size(json_object_get(outcome, "findings")) > 0) {
            return true;
        }
    }
    return false;
}

static bool is_ready(const json_t *built) {
    return text_is(built, "state", "ready");
}

static GPtrArray *choose(const Exam *exam, const json_t *questions,
                         bool (*wanted)(const json_t *)) {
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (Question, question, exam->questions) {
        if (wanted(json_object_get(questions, question->id))) {
            g_ptr_array_add(chosen, question);
        }
    }
    return chosen;
}

bool judge_questions(const Judging *judging, json_t *questions, GError **error) {
    Pass pass = {judging, questions, .with_stand_ins = true, .check_memory = judging->check_memory};
    g_autoptr(GPtrArray) ready = choose(judging->kit->exam, questions, is_ready);
    if (!add_runs(pass, ready, error)) {
        return false;
    }
    pass.with_stand_ins = false;
    g_autoptr(GPtrArray) short_ones = choose(judging->kit->exam, questions, deserves_second_run);
    return add_runs(pass, short_ones, error);
}
