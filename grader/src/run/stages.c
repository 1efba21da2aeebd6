#include "run/stages.h"

#include "base/error.h"
#include "base/list.h"
#include "run/kept_runs.h"
#include "sandbox/pool.h"

typedef struct {
    const TestContext *context;
    const Stage *stage;
    const GPtrArray *questions;
    const GPtrArray *lanes; /* One for each worker. */
} StageWork;

static GVariant *take_in_lane(int index, void *data, GError **error) {
    const StageWork *work = data;
    const Lane *lane = work->lanes->pdata[pool_worker_number()];
    Judging judging = *work->context->judging;
    Compiler compiler = *work->context->compiler;
    judging.folder = lane->desk;
    compiler.box = lane->box;
    compiler.shell = lane->shell;
    const TestContext context = {&judging, &compiler, .draft = work->context->draft};
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    const QuestionRecord *built = list_add(one, work->questions->pdata[index]);
    return work->stage->take(&context, one, work->stage->data, error)
               ? g_variant_new_take_string(question_to_json(built))
               : NULL;
}

static bool adopt_answer(int index, GVariant *answer, const char *failure, void *data,
                         GError **error) {
    QuestionRecord *built = ((const StageWork *)data)->questions->pdata[index];
    GPtrArray *runs = answer != NULL ? runs_from_json(g_variant_get_string(answer, NULL)) : NULL;
    if (runs == NULL) {
        return set_error(error, "%s", answer == NULL ? failure : "a worker's answer is damaged");
    }
    g_ptr_array_unref(built->runs);
    built->runs = runs;
    return true;
}

static bool take_afresh(const TestContext *context, const Stage *stage, const GPtrArray *questions,
                        GError **error) {
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    for (guint i = 0; context->lanes != NULL && i < context->lanes->len; i++) {
        Lane *lane = context->lanes->pdata[i];
        if (lane->hosts != NULL && (i == 0 || stage->is_long || hosts_are_ready(lane->hosts))) {
            g_ptr_array_add(lanes, lane);
        }
    }
    if (lanes->len < 2 || questions->len < 2) {
        return questions->len == 0 || stage->take(context, questions, stage->data, error);
    }
    StageWork work = {context, stage, questions, lanes};
    return pool_run((int)questions->len, (int)lanes->len, take_in_lane, adopt_answer, &work, error);
}

/* All that goes into a stage but for the code and the tests, for the caller to free. */
static char *request_of(const TestContext *context, const Stage *stage,
                        const QuestionRecord *built) {
    g_autofree char *inputs =
        stage->inputs != NULL ? stage->inputs(context, built, stage->data) : g_strdup("");
    g_autofree char *before = question_to_json(built);
    return g_strjoin("\n", stage->name, inputs, before, NULL);
}

bool run_stage(const TestContext *context, Stage stage, const GPtrArray *questions,
               GError **error) {
    if (context->kept == NULL) {
        return take_afresh(context, &stage, questions, error);
    }
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    g_autoptr(GPtrArray) requests = LIST_OF(g_free);
    FOR_EACH (QuestionRecord, built, questions) {
        g_autofree char *request = request_of(context, &stage, built);
        if (!recall_runs(context, request, built)) {
            g_ptr_array_add(fresh, built);
            g_ptr_array_add(requests, g_steal_pointer(&request));
        }
    }
    if (!take_afresh(context, &stage, fresh, error)) {
        return false;
    }
    FOR_EACH (const QuestionRecord, built, fresh) {
        keep_runs(context, requests->pdata[built_index], built);
    }
    return true;
}
