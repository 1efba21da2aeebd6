#include "diagnosis/trace.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "diagnosis/diagnosis.h"
#include "model/plan.h"

#define TRACED ".traced"

/* Code that never ends soon repeats itself. Code that crashes is followed as far as time allows. */
enum { FEW_EVENTS = 2000, MOST_EVENTS = 100000 };

void trace_table_clear(TraceTable *trace) {
    g_free(trace->table);
    g_free(trace->result);
    g_clear_pointer(&trace->repeat, finding_unref);
}

static GPtrArray *roots_of(const Question *question, const GPtrArray *functions) {
    GPtrArray *roots = LIST_OF(g_free);
    FOR_EACH_TEXT (name, question->kind == KIND_PROGRAM ? TEXTS("main")
                                                        : (const char *const *)question->defines) {
        names_add(roots, name);
    }
    FOR_EACH (const ParsedFunction, parsed, functions) {
        const Item *function = parsed->tree->function;
        for (char **name = function->mentions;
             g_str_equal(item_name(function), OWN_FUNCTION) && *name != NULL; name++) {
            names_add(roots, *name);
        }
    }
    return roots;
}

/* Leaves only the functions that can be traced, and reads the types of their files. */
static void read_types(const TestContext *context, GPtrArray *functions, bool result_only,
                       VariableTypes *types) {
    g_autoptr(GPtrArray) files = LIST_OF(g_free);
    for (guint i = functions->len; i-- > 0;) {
        const ParsedFunction *parsed = functions->pdata[i];
        const Unit *unit =
            find_unit(context->draft, find_copy(context->draft->copies, parsed->file));
        if (unit == NULL || parsed->tree->function->damage != DAMAGE_NONE ||
            (result_only && !g_str_equal(item_name(parsed->tree->function), OWN_FUNCTION))) {
            g_ptr_array_remove_index(functions, i);
        } else if (!names_have(files, parsed->file)) {
            g_autofree char *object =
                g_strconcat(context->compiler->box, "/", unit->stem, ".o", NULL);
            names_add(files, parsed->file);
            read_variable_types(types, parsed->file, object);
        }
    }
}

static int events_to_follow(const TestContext *context, const Outcome *failure) {
    return has_run_out_of_time(failure) || context->judging->check_memory ? FEW_EVENTS
                                                                          : MOST_EVENTS;
}

TraceTable trace_failure(const TestContext *context, const QuestionRecord *built,
                         const TestRun *run, const Outcome *failure, bool result_only) {
    const Draft *draft = context->draft;
    const Question *question = exam_question(draft->exam, built->id);
    g_autoptr(GPtrArray) functions =
        find_functions(draft->copies, draft->exam, question, !run->with_stand_ins);
    g_auto(VariableTypes) types = variable_types_new();
    read_types(context, functions, result_only, &types);

    g_autofree char *path = home_path("grader/src/host/trace_points.h");
    g_autofree char *header = read_text(path, NULL);
    g_autoptr(GString) prelude = g_string_new(header);
    append_type_table(prelude, &types);
    g_autoptr(GPtrArray) roots = roots_of(question, functions);
    g_autoptr(GPtrArray) sites = LIST_OF(g_free);
    g_autoptr(GPtrArray) variants = LIST_OF(g_ptr_array_unref);
    g_ptr_array_add(variants, place_trace_points(functions, roots, &types, sites));

    g_autoptr(GError) error = NULL;
    const Rebuild rebuild = {context, built, variants, compile_edited, prelude->str, &error};
    g_autoptr(Outcome) traced =
        sites->len > 0 && rebuild_library(&rebuild, TRACED)
            ? trace_test(context->judging, built, run, failure, TRACED ".so",
                         events_to_follow(context, failure), &error)
            : NULL;
    return traced != NULL && traced->trace_log != NULL
               ? read_trace(traced->trace_log, sites, types.variables)
               : (TraceTable){0};
}

static Outcome *choose_failure(const Question *question, const TestRun *run, TraceChoice choice) {
    Outcome *chosen = NULL;
    FOR_EACH (Outcome, outcome, run->outcomes) {
        const bool is_smaller =
            chosen == NULL || (choice == TRACE_SMALLEST && outcome->call_size > 0 &&
                               outcome->call_size < chosen->call_size);
        if (is_smaller && outcome->status != OUTCOME_SKIPPED && !is_deadlocked(outcome) &&
            falls_short(outcome) && outcome->caller == NULL &&
            !g_str_equal(outcome->name, FAILING_MALLOC) &&
            !list_contains(question->hidden, outcome->name)) {
            chosen = outcome;
        }
    }
    return chosen;
}

/* Mended code is not what the student wrote, so it is never traced. */
static Outcome *failure_to_trace(const TestContext *context, const QuestionRecord *built,
                                 TraceChoice choice) {
    const Question *question = exam_question(context->draft->exam, built->id);
    const TestRun *run = built->library != NULL && built->typos->len == 0 ? best_run(built) : NULL;
    Outcome *failure = run != NULL && question_is_code(question) && choice != TRACE_NOTHING
                           ? choose_failure(question, run, choice)
                           : NULL;
    return failure != NULL && failure->trace == NULL ? failure : NULL;
}

/* The choice also depends on which tests are hidden, which no fingerprint covers. */
static char *name_failure(const TestContext *context, const QuestionRecord *built,
                          const void *choice) {
    return g_strdup(failure_to_trace(context, built, *(const TraceChoice *)choice)->name);
}

static bool trace_each(const TestContext *context, const GPtrArray *questions, const void *choice,
                       GError **error G_GNUC_UNUSED) {
    FOR_EACH (const QuestionRecord, built, questions) {
        Outcome *failure = failure_to_trace(context, built, *(const TraceChoice *)choice);
        g_auto(TraceTable) trace = trace_failure(context, built, best_run(built), failure, false);
        failure->trace = g_steal_pointer(&trace.table);
    }
    return true;
}

bool trace_questions(const TestContext *context, const Record *record, TraceChoice choice,
                     GError **error) {
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (failure_to_trace(context, built, choice) != NULL) {
            g_ptr_array_add(questions, built);
        }
    }
    return run_stage(context, (Stage){"trace", trace_each, name_failure, .data = &choice},
                     questions, error);
}
