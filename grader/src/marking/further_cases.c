#include "marking/further_cases.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/variations.h"

#include <stdio.h>

#define COUNTED ".counted"

enum { LARGEST_CASE = 2000, MOST_CASES = 20, CANDIDATES_FOR_EACH = 4, MOST_CONSTANTS = 12 };

static const Question *question_of(const TestContext *context, const QuestionRecord *built) {
    return exam_question(context->draft->exam, built->id);
}

static GPtrArray *run_cases(const TestContext *context, const QuestionRecord *built, TestRun how,
                            const char *folder, FurtherUse use, bool checks_memory,
                            GError **error) {
    Judging judging = *context->judging;
    judging.check_memory &= checks_memory;
    return try_cases(&judging, built, &how,
                     use == FURTHER_SCREENED ? COUNTED ".so" : built->library, folder, use, error);
}

GPtrArray *run_on_cases(const TestContext *context, const QuestionRecord *built,
                        bool with_stand_ins, const char *folder, GError **error) {
    return run_cases(context, built, (TestRun){.with_stand_ins = with_stand_ins}, folder,
                     FURTHER_CHECKED, false, error);
}

/* ---- The oracle ---- */

char *name_of_input(guint index) {
    return g_strdup_printf("%04u", index);
}

static bool save_inputs(const Oracle *oracle, const GPtrArray *inputs, GError **error) {
    remove_tree(oracle->folder);
    FOR_EACH (const Input, input, inputs) {
        g_autoptr(Case) run = case_of_input(input);
        g_autofree char *name = name_of_input(input_index);
        if (!case_save(run, oracle->folder, name, error)) {
            return false;
        }
    }
    return make_folder(oracle->folder, error);
}

/* Runs the reference on its folder, and takes out the cases that go badly. Returns the Outcomes of
 * the others. */
static GPtrArray *ask_reference(const Oracle *oracle, FurtherUse use, bool checks_memory,
                                GError **error) {
    GPtrArray *outcomes = run_cases(oracle->context, oracle->built, (TestRun){0}, oracle->folder,
                                    use, checks_memory, error);
    for (guint i = outcomes != NULL ? outcomes->len : 0; i-- > 0;) {
        const Outcome *outcome = outcomes->pdata[i];
        const bool is_misread =
            use == FURTHER_SCREENED && !falls_short(outcome) &&
            (outcome->printed == NULL ||
             (oracle->intakes != NULL && !names_have(oracle->intakes, outcome->product)));
        if (falls_short(outcome) || outcome->slow || is_misread) {
            case_remove(oracle->folder, outcome->name);
            g_ptr_array_remove_index(outcomes, i);
        }
    }
    return outcomes;
}

static GPtrArray *screen_inputs(const Oracle *oracle, const GPtrArray *inputs, GError **error) {
    return save_inputs(oracle, inputs, error)
               ? ask_reference(oracle, FURTHER_SCREENED, false, error)
               : NULL;
}

bool oracle_answer(const Oracle *oracle, const GPtrArray *inputs, bool checks_memory,
                   GError **error) {
    g_autoptr(GPtrArray) screened = screen_inputs(oracle, inputs, error);
    g_autoptr(GPtrArray) answered =
        screened != NULL ? ask_reference(oracle, FURTHER_ANSWERED, checks_memory, error) : NULL;
    return answered != NULL;
}

static bool is_small(const Case *run) {
    g_autofree char *command = case_command_line(run);
    gsize files = 0;
    FOR_EACH (const CaseFile, file, run->files) {
        files += file->content != NULL ? g_bytes_get_size(file->content) : 0;
    }
    return strlen(command) + strlen(run->input) <= LARGEST_CASE && files <= 8 * LARGEST_CASE &&
           strpbrk(run->input, ARGUMENT STDIN) == NULL && strpbrk(command, ARGUMENT STDIN) == NULL;
}

static GPtrArray *load_inputs(const Oracle *oracle, GError **error) {
    const Exam *exam = oracle->context->draft->exam;
    g_autofree char *folder = exam_cases_folder(exam, question_of(oracle->context, oracle->built));
    g_auto(GStrv) names = case_names(folder);
    g_autoptr(GPtrArray) inputs = LIST_OF(input_free);
    FOR_EACH_TEXT (name, names) {
        g_autoptr(Case) run = case_load(folder, name, error);
        if (run == NULL) {
            return NULL;
        }
        if (is_small(run) && inputs->len < MOST_CASES) {
            list_add(inputs, input_of_case(list_add(oracle->cases, g_steal_pointer(&run))));
        }
    }
    return g_steal_pointer(&inputs);
}

Oracle *oracle_new(const TestContext *context, const QuestionRecord *built, GError **error) {
    g_autoptr(Oracle) oracle = g_new(Oracle, 1);
    *oracle = (Oracle){context, built, LIST_OF(case_free),
                       .folder = join_path(context->judging->folder, "inputs")};
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) inputs = load_inputs(oracle, &cause);
    g_autoptr(GPtrArray) outcomes =
        inputs != NULL && inputs->len > 0 && rebuild_counted(context, built, COUNTED, &cause)
            ? screen_inputs(oracle, inputs, &cause)
            : NULL;
    if (outcomes != NULL && outcomes->len > 0) {
        oracle->shape = input_shape_new(g_steal_pointer(&inputs));
        oracle->intakes = LIST_OF(g_free);
        FOR_EACH (const Outcome, outcome, outcomes) {
            names_add(oracle->intakes, outcome->product);
        }
    }
    return cause == NULL || set_error(error, "%s", cause->message) ? g_steal_pointer(&oracle)
                                                                   : NULL;
}

void oracle_free(Oracle *oracle) {
    g_clear_pointer(&oracle->shape, input_shape_free);
    g_clear_pointer(&oracle->intakes, g_ptr_array_unref);
    g_ptr_array_unref(oracle->cases);
    g_free(oracle->folder);
    g_free(oracle);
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

/* Moves inputs to `chosen` until it has `count`, taking each sort of output in turn, so that a rare
 * answer is as well tried as a common one. */
static void choose_evenly(const Oracle *oracle, const GPtrArray *inputs, GPtrArray *outcomes,
                          bool wants_near, guint count, GPtrArray *chosen) {
    for (guint before = G_MAXUINT; chosen->len != before && chosen->len < count;) {
        g_autoptr(GHashTable) sorts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        before = chosen->len;
        for (guint i = 0; i < outcomes->len && chosen->len < count;) {
            const Outcome *outcome = outcomes->pdata[i];
            Input *input = inputs->pdata[g_ascii_strtoull(outcome->name, NULL, 10)];
            if (is_near_cases(oracle->shape, input) == wants_near &&
                g_hash_table_add(sorts, sort_of_output(outcome->printed))) {
                g_ptr_array_add(chosen, input);
                g_ptr_array_remove_index(outcomes, i);
            } else {
                i++;
            }
        }
    }
}

static bool keep_cases(const Oracle *oracle, const GPtrArray *chosen, const char *folder,
                       GError **error) {
    g_autofree char *unfinished = g_strconcat(folder, ".new", NULL);
    g_auto(GStrv) names = case_names(oracle->folder);
    remove_tree(unfinished);
    FOR_EACH_TEXT (name, names) {
        const Input *input = chosen->pdata[g_ascii_strtoull(name, NULL, 10)];
        g_autofree char *kept =
            g_strconcat(is_near_cases(oracle->shape, input) ? NEAR : "wide-", name, NULL);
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
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    choose_evenly(oracle, inputs, outcomes, true, count - count / 5, chosen);
    choose_evenly(oracle, inputs, outcomes, false, count, chosen);
    choose_evenly(oracle, inputs, outcomes, true, count, chosen);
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

static bool try_question(const TestContext *context, const QuestionRecord *built, TestRun *run,
                         const char *folder, GError **error) {
    g_autoptr(GPtrArray) outcomes =
        run_on_cases(context, built, run->with_stand_ins, folder, error);
    for (guint i = 0; outcomes != NULL && i < outcomes->len; i++) {
        const Outcome *outcome = outcomes->pdata[i];
        const bool is_close = g_str_has_prefix(outcome->name, NEAR);
        run->further_inputs += outcome->status != OUTCOME_SKIPPED;
        run->near_inputs += is_close && outcome->status != OUTCOME_SKIPPED;
        if (outcome->status == OUTCOME_FAILED) {
            names_add(run->differences, outcome->name);
            run->near_differences += is_close;
        }
    }
    return outcomes != NULL;
}

bool try_further_cases(const TestContext *context, const Record *record, GError **error) {
    FOR_EACH (const QuestionRecord, built, record->questions) {
        g_autofree char *folder =
            further_folder(context->judging->compiled, question_of(context, built));
        TestRun *best = NULL;
        FOR_EACH (TestRun, run, built->runs) {
            best = !run->is_mixed && (best == NULL || count_passes(run) > count_passes(best))
                       ? run
                       : best;
        }
        if (best != NULL && is_folder(folder) && 2 * count_passes(best) >= best->outcomes->len &&
            !try_question(context, built, best, folder, error)) {
            return false;
        }
    }
    return true;
}
