#include "marking/oracle.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "mend/coverage.h"

#define COVERED ".covered"

enum { LARGEST_CASE = 2000, MOST_CASES = 20 };

static GPtrArray *run_cases(const TestContext *context, const QuestionRecord *built, TestRun how,
                            const char *folder, FurtherUse use, bool checks_memory,
                            GError **error) {
    Judging judging = *context->judging;
    judging.check_memory &= checks_memory;
    return try_cases(&judging, built, &how,
                     use == FURTHER_SCREENED ? COVERED ".so" : built->library, folder, use, error);
}

GPtrArray *run_on_cases(const TestContext *context, const QuestionRecord *built,
                        bool with_stand_ins, const char *folder, GError **error) {
    return run_cases(context, built, (TestRun){.with_stand_ins = with_stand_ins}, folder,
                     FURTHER_CHECKED, false, error);
}

guint place_of_input(const char *name) {
    return (guint)g_ascii_strtoull(name, NULL, 10);
}

static bool save_inputs(const Oracle *oracle, const GPtrArray *inputs, GError **error) {
    remove_tree(oracle->folder);
    FOR_EACH (const Input, input, inputs) {
        g_autoptr(Case) run = case_of_input(input);
        g_autofree char *name = g_strdup_printf("%04u", input_index);
        if (!case_save(run, oracle->folder, name, error)) {
            return false;
        }
    }
    return make_folder(oracle->folder, error);
}

/* As after a division by zero. */
static bool has_no_value(const char *printed) {
    return printed != NULL && g_regex_match_simple("\\b(nan|inf)\\b", printed, G_REGEX_RAW, 0);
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
            use == FURTHER_SCREENED && !falls_short(outcome) && oracle->intakes != NULL &&
            (!names_have(oracle->intakes, outcome->product) || has_no_value(outcome->printed));
        if (falls_short(outcome) || outcome->slow || is_misread) {
            case_remove(oracle->folder, outcome->name);
            g_ptr_array_remove_index(outcomes, i);
        }
    }
    return outcomes;
}

GPtrArray *screen_inputs(const Oracle *oracle, const GPtrArray *inputs, GError **error) {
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
           strpbrk(run->input, ARGUMENT_SIGN STDIN_SIGN) == NULL &&
           strpbrk(command, ARGUMENT_SIGN STDIN_SIGN) == NULL;
}

static GPtrArray *load_inputs(const Oracle *oracle, GError **error) {
    const Exam *exam = oracle->context->draft->exam;
    g_autofree char *folder = exam_cases_folder(exam, exam_question(exam, oracle->built->id));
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

/* That of a literal such as 'z', or a tab; or else 0. */
static char written_character(const Token *token) {
    if (token_is(token, "'\\t'")) {
        return '\t';
    }
    const char *text = token->text;
    return *text == '\'' && strlen(text) == 3 && g_ascii_isgraph(text[1]) ? text[1] : '\0';
}

/* What the reference is ready for: the characters that it compares with, capitals, and any size. */
static void note_foreseen(InputShape *shape, const Draft *draft) {
    FOR_EACH (const Copy, copy, draft->copies) {
        const GPtrArray *tokens = copy->source->tokens;
        FOR_EACH (const Token, token, tokens) {
            shape->has_letter_case |=
                token_among(token, "tolower toupper islower isupper strcasecmp strncasecmp");
            shape->has_loop |= token_among(token, "for while");
            const char character = written_character(token);
            if (character != '\0' && strchr(shape->foreseen->str, character) == NULL &&
                token_among(nth_token(tokens, (int)token_index - 1), "== != < <= > >= case")) {
                g_string_append_c(shape->foreseen, character);
            }
        }
    }
}

static Input *with_exchanged(const Input *input, guint a, guint b) {
    Input *copy = input_copy(input);
    set_field_text(input_field(copy, a), input_field(input, b)->text);
    set_field_text(input_field(copy, b), input_field(input, a)->text);
    return copy;
}

/* Two numbers are of one sort if the answers stay the same when they change places. Neighbours are
 * tried, and those that are one apart, as in x1 y1 x2 y2. `given` has the Outcomes of the cases. */
static void join_alike_fields(const Oracle *oracle, const GPtrArray *given, GError **error) {
    enum { MOST_FIELDS = 16, MOST_TRIED = 5, FURTHEST = 2 };
    const InputShape *shape = oracle->shape;
    const guint count = shape->is_fixed && shape->head <= MOST_FIELDS ? shape->head : 0;
    const guint tried = MIN(given->len, MOST_TRIED);
    g_autoptr(GPtrArray) inputs = LIST_OF(input_free);
    guint pairs[MOST_FIELDS * FURTHEST];
    for (guint a = 0; a < count; a++) {
        for (guint b = a + 1; b < count && b <= a + FURTHEST; b++) {
            pairs[inputs->len / tried] = a * count + b;
            for (guint i = 0; i < tried; i++) {
                const Outcome *own = given->pdata[i];
                list_add(inputs,
                         with_exchanged(shape->inputs->pdata[place_of_input(own->name)], a, b));
            }
        }
    }
    g_autoptr(GPtrArray) outcomes = inputs->len > 0 ? screen_inputs(oracle, inputs, error) : NULL;
    if (outcomes == NULL) {
        return;
    }
    guint agreeing[MOST_FIELDS * FURTHEST] = {0};
    bool are_alike[MOST_FIELDS * MOST_FIELDS] = {false};
    FOR_EACH (const Outcome, outcome, outcomes) {
        const guint place = place_of_input(outcome->name);
        const Outcome *own = given->pdata[place % tried];
        agreeing[place / tried] += g_strcmp0(outcome->printed, own->printed) == 0;
        are_alike[pairs[place / tried]] = agreeing[place / tried] == tried;
    }
    join_ranges(shape, are_alike);
}

Oracle *oracle_new(const TestContext *context, const QuestionRecord *built, GError **error) {
    g_autoptr(Oracle) oracle = g_new(Oracle, 1);
    *oracle = (Oracle){context, built, LIST_OF(case_free),
                       .folder = join_path(context->judging->folder, "inputs")};
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) inputs = load_inputs(oracle, &cause);
    g_autoptr(GPtrArray) outcomes =
        inputs != NULL && inputs->len > 0 && rebuild_covered(context, built, COVERED, &cause)
            ? screen_inputs(oracle, inputs, &cause)
            : NULL;
    if (outcomes != NULL && outcomes->len > 0) {
        oracle->shape = input_shape_new(g_steal_pointer(&inputs));
        note_foreseen(oracle->shape, context->draft);
        oracle->intakes = LIST_OF(g_free);
        FOR_EACH (const Outcome, outcome, outcomes) {
            names_add(oracle->intakes, outcome->product);
        }
        join_alike_fields(oracle, outcomes, &cause);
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
