#include "marking/further_cases.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/variations.h"
#include "marking/oracle.h"

#include <stdio.h>

enum { CANDIDATES_FOR_EACH = 5, MOST_CONSTANTS = 12 };

static const Question *question_of(const TestContext *context, const QuestionRecord *built) {
    return exam_question(context->draft->exam, built->id);
}

/* ---- The further cases of an exam ---- */

/* The numbers that the reference compares with, or divides by. */
static GPtrArray *limits_of(const Draft *draft) {
    GPtrArray *constants = LIST_OF(g_free);
    FOR_EACH (const Copy, copy, draft->copies) {
        const GPtrArray *tokens = copy->source->tokens;
        FOR_EACH (const Token, token, tokens) {
            if (token->kind == TOKEN_NUMBER && strlen(token->text) < 8 &&
                constants->len < MOST_CONSTANTS &&
                token_among(nth_token(tokens, (int)token_index - 1), "== != < <= > >= % / case")) {
                names_add(constants, token->text);
            }
        }
    }
    return constants;
}

/* A short answer is a sort of its own. Longer ones are of one sort if they have the same words. */
static char *sort_of_output(const char *printed) {
    enum { SHORT = 3 };
    GString *sort = g_string_new(NULL);
    for (const char *byte = printed; *byte != '\0'; byte++) {
        if (strlen(printed) <= SHORT || !strchr("0123456789.- \n", *byte)) {
            g_string_append_c(sort, *byte);
        }
    }
    return g_string_free(sort, FALSE);
}

/* Which of a few numbers are above which, and above 0. A program that is built otherwise than the
 * reference has branches of its own, and these are the likeliest to part them. */
static void append_order(GString *traits, const Input *input) {
    enum { MOST_FIELDS = 4 };
    g_string_append(traits, " @");
    for (guint i = 0; input->fields->len <= MOST_FIELDS && i < input->fields->len; i++) {
        const double value = field_value(input_field(input, i));
        int below = 0;
        FOR_EACH (const InputField, other, input->fields) {
            below += field_value(other) < value;
        }
        g_string_append_printf(traits, "%d%s", below, value < 0 ? "-" : "");
    }
}

/* An input that the reference takes. Its traits are each way that the reference goes, all of them
 * together, the sort of its output, and the order of its numbers. */
typedef struct {
    Input *input;
    bool is_near;
    GStrv traits;
} ScreenedInput;

static void candidate_free(ScreenedInput *candidate) {
    g_strfreev(candidate->traits);
    g_free(candidate);
}

static GPtrArray *list_candidates(const Oracle *oracle, const GPtrArray *inputs,
                                  const GPtrArray *outcomes) {
    GPtrArray *candidates = LIST_OF(candidate_free);
    FOR_EACH (const Outcome, outcome, outcomes) {
        Input *input = inputs->pdata[place_of_input(outcome->name)];
        g_autofree char *sort = sort_of_output(outcome->printed);
        g_autoptr(GString) traits = g_string_new(outcome->ways);
        g_string_append_printf(traits, "=%x #%x", g_str_hash(outcome->ways), g_str_hash(sort));
        append_order(traits, input);
        LIST_ADD(candidates, ScreenedInput, input, is_near_cases(oracle->shape, input),
                 g_strsplit(traits->str, " ", -1));
    }
    return candidates;
}

/* Moves inputs to `chosen` until it has `count`. Each is the one whose traits are rarest among
 * those before it, so that a rare branch or a tie is as well tried as the common run. */
static void choose_evenly(GPtrArray *candidates, bool wants_near, guint count, GPtrArray *chosen) {
    enum { WORTH_OF_NEW_TRAIT = 1 << 20 };
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (chosen->len < count) {
        ScreenedInput *best = NULL;
        gint64 most = -1;
        FOR_EACH (ScreenedInput, candidate, candidates) {
            gint64 worth = 0;
            FOR_EACH_TEXT (trait, candidate->traits) {
                const int used = 1 + GPOINTER_TO_INT(g_hash_table_lookup(uses, trait));
                worth += WORTH_OF_NEW_TRAIT / (used * used);
            }
            if (candidate->is_near == wants_near && worth > most) {
                best = candidate;
                most = worth;
            }
        }
        if (best == NULL) {
            return;
        }
        FOR_EACH_TEXT (trait, best->traits) {
            const int used = GPOINTER_TO_INT(g_hash_table_lookup(uses, trait));
            g_hash_table_insert(uses, g_strdup(trait), GINT_TO_POINTER(used + 1));
        }
        g_ptr_array_add(chosen, best->input);
        g_ptr_array_remove(candidates, best);
    }
}

static bool keep_cases(const Oracle *oracle, const GPtrArray *chosen, const char *folder,
                       GError **error) {
    g_autofree char *unfinished = g_strconcat(folder, ".new", NULL);
    g_auto(GStrv) names = case_names(oracle->folder);
    remove_tree(unfinished);
    FOR_EACH_TEXT (name, names) {
        const Input *input = chosen->pdata[place_of_input(name)];
        g_autofree char *kept =
            g_strconcat(is_near_cases(oracle->shape, input) ? NEAR_PREFIX : "wide-", name, NULL);
        g_autoptr(Case) run = case_load(oracle->folder, name, error);
        if (run == NULL || !case_save(run, unfinished, kept, error)) {
            return false;
        }
    }
    return make_folder(unfinished, error) &&
           (rename(unfinished, folder) == 0 || set_system_error(error, "cannot make %s", folder));
}

static bool make_for_question(const TestContext *context, const QuestionRecord *built,
                              const char *folder, GError **error) {
    const guint count = (guint)question_of(context, built)->further_inputs;
    g_autoptr(Oracle) oracle = oracle_new(context, built, error);
    if (oracle == NULL || oracle->shape == NULL) {
        return oracle != NULL;
    }
    g_autoptr(GPtrArray) constants = limits_of(context->draft);
    g_autoptr(GPtrArray) inputs =
        vary_inputs(oracle->shape, constants, CANDIDATES_FOR_EACH * count);
    g_autoptr(GPtrArray) outcomes = screen_inputs(oracle, inputs, error);
    if (outcomes == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) candidates = list_candidates(oracle, inputs, outcomes);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    choose_evenly(candidates, true, count - count / 4, chosen);
    choose_evenly(candidates, false, count, chosen);
    choose_evenly(candidates, true, count, chosen);
    return oracle_answer(oracle, chosen, true, error) && keep_cases(oracle, chosen, folder, error);
}

bool make_further_cases(const TestContext *context, const Record *record, GError **error) {
    FOR_EACH (const QuestionRecord, built, record->questions) {
        const Question *question = question_of(context, built);
        g_autofree char *folder = further_folder(context->judging->compiled, question);
        if (question_has_further_inputs(context->draft->exam, question) && !is_folder(folder) &&
            built->runs->len > 0 &&
            count_passes(run_as_written(built)) == run_as_written(built)->outcomes->len &&
            !make_for_question(context, built, folder, error)) {
            return false;
        }
    }
    return true;
}

/* ---- A program on them ---- */

/* How many of the near cases a program passes that always gives their commonest answer. */
static int passes_of_constant(const char *folder, const GPtrArray *outcomes) {
    g_autoptr(GHashTable) counts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    int most = 0;
    FOR_EACH (const Outcome, outcome, outcomes) {
        const bool counts_here =
            g_str_has_prefix(outcome->name, NEAR_PREFIX) && outcome->status != OUTCOME_SKIPPED;
        g_autoptr(Case) run = counts_here ? case_load(folder, outcome->name, NULL) : NULL;
        if (run != NULL && run->output != NULL && run->written->len == 0) {
            const int count = 1 + GPOINTER_TO_INT(g_hash_table_lookup(counts, run->output));
            g_hash_table_insert(counts, g_bytes_ref(run->output), GINT_TO_POINTER(count));
            most = MAX(most, count);
        }
    }
    return most;
}

static bool try_question(const TestContext *context, const QuestionRecord *built, TestRun *run,
                         const char *folder, GError **error) {
    g_autoptr(GPtrArray) outcomes =
        run_on_cases(context, built, run->with_stand_ins, folder, error);
    for (guint i = 0; outcomes != NULL && i < outcomes->len; i++) {
        const Outcome *outcome = outcomes->pdata[i];
        const bool is_close = g_str_has_prefix(outcome->name, NEAR_PREFIX);
        run->further_inputs += outcome->status != OUTCOME_SKIPPED;
        run->near_inputs += is_close && outcome->status != OUTCOME_SKIPPED;
        if (outcome->status == OUTCOME_FAILED) {
            names_add(run->differences, outcome->name);
            run->near_differences += is_close;
        }
    }
    if (outcomes != NULL && run->near_differences > 0) {
        run->near_by_chance = passes_of_constant(folder, outcomes);
    }
    return outcomes != NULL;
}

/* NULL if none is worth it, or there are no further cases. */
static TestRun *run_to_try(const TestContext *context, const QuestionRecord *built) {
    g_autofree char *folder =
        further_folder(context->judging->compiled, question_of(context, built));
    TestRun *best = NULL;
    FOR_EACH (TestRun, run, built->runs) {
        best =
            !run->is_mixed && (best == NULL || count_passes(run) > count_passes(best)) ? run : best;
    }
    return best != NULL && is_folder(folder) && !run_has(best, FINDING_MEMORY) &&
                   2 * count_passes(best) >= best->outcomes->len
               ? best
               : NULL;
}

static bool try_each(const TestContext *context, const GPtrArray *questions,
                     const void *data G_GNUC_UNUSED, GError **error) {
    FOR_EACH (const QuestionRecord, built, questions) {
        g_autofree char *folder =
            further_folder(context->judging->compiled, question_of(context, built));
        if (!try_question(context, built, run_to_try(context, built), folder, error)) {
            return false;
        }
    }
    return true;
}

bool try_further_cases(const TestContext *context, const Record *record, GError **error) {
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (run_to_try(context, built) != NULL) {
            g_ptr_array_add(questions, built);
        }
    }
    return run_stage(context, (Stage){"further inputs", .take = try_each}, questions, error);
}
