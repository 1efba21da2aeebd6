#include "marking/shrinking.h"

#include "base/list.h"
#include "exam/variations.h"

/* Inputs are tried a few at a time, the smallest first. The work is counted in those batches. */
enum { BATCH = 24, MOST_BATCHES = 40, WORK_OF_A_TIMEOUT = 8 };

typedef struct {
    const Oracle *oracle;
    const TestContext *context;
    const QuestionRecord *program;
    bool with_stand_ins;
    int work;
    GError *error;
} Shrinking;

/* The Outcomes of the program on those of some Inputs that the reference answers; or NULL. */
static GPtrArray *try_inputs(Shrinking *shrinking, const GPtrArray *inputs) {
    shrinking->work++;
    return oracle_answer(shrinking->oracle, inputs, false, &shrinking->error)
               ? run_on_cases(shrinking->context, shrinking->program, shrinking->with_stand_ins,
                              shrinking->oracle->folder, &shrinking->error)
               : NULL;
}

/* NULL unless the reference answers it under Valgrind too. */
static Case *confirmed_case(Shrinking *shrinking, Input *input) {
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, input);
    g_auto(GStrv) names = oracle_answer(shrinking->oracle, one, true, &shrinking->error)
                              ? case_names(shrinking->oracle->folder)
                              : NULL;
    return names != NULL && names[0] != NULL
               ? case_load(shrinking->oracle->folder, names[0], &shrinking->error)
               : NULL;
}

static Case *first_difference(Shrinking *shrinking, const GPtrArray *batch) {
    g_autoptr(GPtrArray) outcomes = try_inputs(shrinking, batch);
    Case *found = NULL;
    for (guint i = 0; found == NULL && shrinking->error == NULL && i < outcomes->len; i++) {
        const Outcome *outcome = outcomes->pdata[i];
        shrinking->work += has_run_out_of_time(outcome) ? WORK_OF_A_TIMEOUT : 0;
        if (outcome->status == OUTCOME_FAILED) {
            found = confirmed_case(shrinking, batch->pdata[place_of_input(outcome->name)]);
        }
    }
    return found;
}

static Case *take_step(Shrinking *shrinking, const Case *from) {
    g_autoptr(Input) input = input_of_case(from);
    g_autoptr(GPtrArray) smaller = reduce_input(shrinking->oracle->shape, input);
    Case *found = NULL;
    for (guint first = 0; found == NULL && first < smaller->len && shrinking->error == NULL &&
                          shrinking->work < MOST_BATCHES;
         first += BATCH) {
        g_autoptr(GPtrArray) batch = g_ptr_array_new();
        for (guint i = first; i < MIN(first + BATCH, smaller->len); i++) {
            g_ptr_array_add(batch, smaller->pdata[i]);
        }
        found = first_difference(shrinking, batch);
    }
    return found;
}

Case *shrink_case(const Oracle *oracle, const TestContext *context, const QuestionRecord *program,
                  bool with_stand_ins, const Case *start, GError **error) {
    Shrinking shrinking = {oracle, context, program, with_stand_ins, 0, NULL};
    g_autoptr(Case) smallest = case_copy(start);
    for (Case *next; oracle->shape != NULL && (next = take_step(&shrinking, smallest)) != NULL;) {
        case_free(smallest);
        smallest = next;
    }
    if (shrinking.error != NULL) {
        g_propagate_error(error, shrinking.error);
        return NULL;
    }
    return g_steal_pointer(&smallest);
}
