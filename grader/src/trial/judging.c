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
    Record *record;
    bool with_stand_ins;
    bool check_memory;
} Pass;

/* NULL if the question has none. */
static char *stand_ins_path(const Kit *kit, const Question *question) {
    g_autofree char *path = g_strdup_printf("%s/stand-ins/%s.so", kit->folder, question->suite);
    return is_file(path) ? g_steal_pointer(&path) : NULL;
}

static json_t *plan_suite(const Pass *pass, const Question *question) {
    const QuestionRecord *built = record_question(pass->record, question->id);
    const char *complaint = built->probe_complaint != NULL ? built->probe_complaint->text : "";
    const SourceFile *file = submission_file(pass->judging->submission, question->file);
    g_autofree char *stand_ins =
        pass->with_stand_ins ? stand_ins_path(pass->judging->kit, question) : NULL;
    g_autofree char *cases = exam_cases_folder(pass->judging->kit->exam, question);
    json_t *suite =
        json_pack("{si sf}", "compare", question->compare, "tolerance", question->tolerance);
    set_text(suite, "library", built->library != NULL ? built->library : "");
    set_text(suite, "probe", question->kind == KIND_DEFINITION ? complaint : NULL);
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

/* Returns the Outcomes of the chosen questions. */
static GPtrArray *run_judge(const Pass *pass, const GPtrArray *chosen, GError **error) {
    if (chosen->len == 0) {
        return LIST_OF(outcome_free);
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

/* Moves one question's outcomes from `all` to `own`. */
static void take_outcomes(GPtrArray *own, GPtrArray *all, const Question *question) {
    for (guint i = 0; i < all->len;) {
        if (g_strcmp0(((const Outcome *)all->pdata[i])->suite, question->suite) == 0) {
            g_ptr_array_add(own, g_ptr_array_steal_index(all, i));
        } else {
            i++;
        }
    }
}

static bool was_slow(const GPtrArray *outcomes, const Question *question) {
    FOR_EACH (const Outcome, outcome, outcomes) {
        if (outcome->slow && g_strcmp0(outcome->suite, question->suite) == 0) {
            return true;
        }
    }
    return false;
}

/* Valgrind slows code down many times over, which must not turn a right answer into a timeout. */
static void take_native_outcomes(TestRun *run, GPtrArray *natives) {
    FOR_EACH (Outcome, outcome, run->outcomes) {
        Outcome *native = find_outcome(natives, outcome->name);
        if (native != NULL && (outcome->slow || outcome->status == OUTCOME_SKIPPED)) {
            run->too_slow |= native->status == OUTCOME_PASSED;
            FOR_EACH (const Finding, finding, outcome->findings) {
                g_ptr_array_add(native->findings, finding_ref(finding));
            }
            const Outcome checked = *outcome;
            *outcome = *native;
            *native = checked;
        }
    }
}

static bool add_runs(Pass pass, const GPtrArray *chosen, GError **error) {
    g_autoptr(GPtrArray) outcomes = run_judge(&pass, chosen, error);
    g_autoptr(GPtrArray) slow = g_ptr_array_new();
    FOR_EACH (Question, question, chosen) {
        if (outcomes != NULL && was_slow(outcomes, question)) {
            g_ptr_array_add(slow, question);
        }
    }
    pass.check_memory = false;
    g_autoptr(GPtrArray) natives = outcomes != NULL ? run_judge(&pass, slow, error) : NULL;
    if (natives == NULL) {
        return false;
    }
    FOR_EACH (const Question, question, chosen) {
        g_autofree char *stand_ins = stand_ins_path(pass.judging->kit, question);
        g_autoptr(GPtrArray) native = LIST_OF(outcome_free);
        TestRun *run = question_add_run(record_question(pass.record, question->id));
        run->with_stand_ins = pass.with_stand_ins && stand_ins != NULL;
        take_outcomes(run->outcomes, outcomes, question);
        take_outcomes(native, natives, question);
        take_native_outcomes(run, native);
    }
    return true;
}

static bool deserves_second_run(const QuestionRecord *question) {
    const TestRun *run = question->runs->len > 0 ? question->runs->pdata[0] : NULL;
    if (run == NULL || !run->with_stand_ins || question->reaches->len == 0) {
        return false;
    }
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->status != OUTCOME_PASSED || outcome->findings->len > 0) {
            return true;
        }
    }
    return false;
}

static bool is_ready(const QuestionRecord *question) {
    return question->readiness == ANSWER_READY;
}

static GPtrArray *choose(const Pass *pass, bool (*is_wanted)(const QuestionRecord *)) {
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (const QuestionRecord, question, pass->record->questions) {
        if (is_wanted(question)) {
            g_ptr_array_add(chosen, (void *)exam_question(pass->judging->kit->exam, question->id));
        }
    }
    return chosen;
}

bool judge_questions(const Judging *judging, Record *record, GError **error) {
    Pass pass = {judging, record, .with_stand_ins = true, .check_memory = judging->check_memory};
    g_autoptr(GPtrArray) ready = choose(&pass, is_ready);
    if (!add_runs(pass, ready, error)) {
        return false;
    }
    pass.with_stand_ins = false;
    g_autoptr(GPtrArray) short_ones = choose(&pass, deserves_second_run);
    return add_runs(pass, short_ones, error);
}
