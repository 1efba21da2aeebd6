#include "checks/rule_check.h"

#include "base/error.h"
#include "base/list.h"
#include "model/allowance.h"

#define TRAPPED ".trapped"
#define REACHED "__call_reached"

static const char TRAPS[] =
    "void fixture_fail(const char *);\n"
    "static void __trap(void) { fixture_fail(\"" REACHED "\"); }\n"
    "static int *__enter(int *depth) { if ((*depth)++ > 0) __trap(); return depth; }\n"
    "static void __leave(int **depth) { --**depth; }\n";

static const char DEPTH[] =
    "{ static int __depth; int *__in __attribute__((cleanup(__leave))) = __enter(&__depth);";

static void add_trap(GPtrArray *edits, const Copy *copy, int index, const char *text) {
    const Token *token = source_token(copy->source, index);
    g_ptr_array_add(edits, edit_new(EDIT_MUTATION, copy->name, copy->source->text, token->offset,
                                    token->end, text));
}

static void trap_function(GPtrArray *edits, const Copy *copy, const Item *item,
                          const RequiredCall *call) {
    if (call->callee == NULL) {
        add_trap(edits, copy, item->body, DEPTH);
        return;
    }
    g_autofree char *trapped = g_strdup_printf("(__trap(), %s)", call->callee);
    for (int i = item->body; i < item->last; i++) {
        if (token_is(source_token(copy->source, i), call->callee) &&
            token_is(source_token(copy->source, i + 1), "(")) {
            add_trap(edits, copy, i, trapped);
        }
    }
}

/* The Edits. There are none unless each place can have its trap, which one in a macro cannot. */
static GPtrArray *set_traps(const Draft *draft, const RequiredCall *call) {
    GPtrArray *edits = LIST_OF(edit_free);
    FOR_EACH (const Caller, caller, call->callers) {
        const Copy *copy = find_copy(draft->copies, caller->file);
        const Item *item = copy != NULL ? source_definition(copy->source, caller->function) : NULL;
        if (item != NULL && item->kind == ITEM_FUNCTION && find_unit(draft, copy) != NULL &&
            !is_conditional(copy->source, source_token(copy->source, item->first))) {
            trap_function(edits, copy, item, call);
        }
    }
    g_ptr_array_set_size(edits, edits->len == call->places ? (int)edits->len : 0);
    return edits;
}

/* In an answer that fails, the same fault may be what keeps the call from running. A loop that
 * does the work shows otherwise. */
static bool should_reach(const RequiredCall *call, const TestRun *run) {
    guint passes = 0;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        passes += outcome->status == OUTCOME_PASSED;
    }
    return passes == run->outcomes->len || (call->has_loop && 2 * passes >= run->outcomes->len);
}

static bool is_never_reached(const TestContext *context, const QuestionRecord *built,
                             const RequiredCall *call, GError **error) {
    g_autoptr(GPtrArray) variants = LIST_OF(g_ptr_array_unref);
    const GPtrArray *edits = list_add(variants, set_traps(context->draft, call));
    const Rebuild rebuild = {context, built, variants, compile_edited, TRAPS, error};
    Judging native = *context->judging;
    native.check_memory = false;
    g_autoptr(GPtrArray) outcomes =
        edits->len > 0 && rebuild_library(&rebuild, TRAPPED)
            ? retry_tests(&native, built, built->runs->pdata[0], NULL, TRAPPED ".so", error)
            : NULL;
    bool is_reached = outcomes == NULL;
    for (guint i = 0; !is_reached && i < outcomes->len; i++) {
        const Message *message = ((const Outcome *)outcomes->pdata[i])->message;
        is_reached = message != NULL && strstr(message->text, REACHED) != NULL;
    }
    return !is_reached;
}

bool check_required_calls(const TestContext *context, const GPtrArray *calls, Record *record,
                          GError **error) {
    g_autoptr(GError) cause = NULL;
    /* A handout may lack the hidden test that leads there. */
    for (guint i = 0; context->draft->exam->has_reference && i < calls->len; i++) {
        const RequiredCall *call = calls->pdata[i];
        const QuestionRecord *built = record_question(record, call->question->id);
        if (cause == NULL && built->runs->len > 0 && should_reach(call, built->runs->pdata[0]) &&
            !is_excused(context->judging->compiled->allowances, built->id, call->violation) &&
            is_never_reached(context, built, call, &cause)) {
            findings_take(built->violations, finding_ref(call->violation));
            add_message(record->reviews, MSG_CALL_UNSEEN, built->id);
        }
    }
    return cause == NULL || set_error(error, "%s", cause->message);
}
