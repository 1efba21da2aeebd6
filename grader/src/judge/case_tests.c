#include "judge/case_tests.h"

#include "base/list.h"
#include "judge/presentation.h"
#include "judge/whole_program.h"

static void run_further_case(void) {
    expect_recorded_output(rubric_name(criterion_current_test));
}

void add_further_tests(GPtrArray *tests, const SuitePlan *suite) {
    if (suite->further == NULL) {
        return;
    }
    g_ptr_array_set_size(tests, suite->further_use == FURTHER_CHECKED ? (int)tests->len : 0);
    FOR_EACH_TEXT (name, case_names(suite->further)) {
        const struct criterion_test_extra_data options = {.description = name};
        LIST_ADD(tests, struct criterion_test, g_strconcat(FURTHER_PREFIX, name, NULL), suite->name,
                 run_further_case, g_memdup2(&options, sizeof options));
    }
}

bool is_further(const Outcome *outcome) {
    return g_str_has_prefix(outcome->name, FURTHER_PREFIX);
}

char *without_reads(const char *printed) {
    GString *text = g_string_new(printed);
    g_string_replace(text, READ_SIGN, "", 0);
    return g_string_free(text, printed == NULL);
}

/* ---- Wording ---- */

/* What is known of the suite at hand. */
static struct {
    const SuitePlan *suite;
    Lexicon *lexicon;
    GHashTable *examples; /* By the name of the test. */
} known;

static Case *load(const SuitePlan *suite, const char *name) {
    g_autoptr(GError) error = NULL;
    Case *run = planned_case(suite, name, &error);
    if (run == NULL) {
        g_printerr("%s\n", error->message);
        exit(1);
    }
    return run;
}

/* What the program is given in files is data too. */
static char *typed_text(const Case *run) {
    enum { LONGEST_FILE = 1 << 14 };
    g_autofree char *arguments = g_strjoinv(" ", run->arguments);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n", arguments, run->input);
    FOR_EACH (const CaseFile, file, run->files) {
        gsize size = 0;
        const char *bytes = file->content != NULL ? g_bytes_get_data(file->content, &size) : NULL;
        g_string_append_len(text, size > 0 ? bytes : "", (gssize)MIN(size, LONGEST_FILE));
    }
    return comparable(text->str, text->len, COMPARE_SPACING);
}

static void study_suite(const SuitePlan *suite) {
    g_auto(GStrv) names = case_names(suite->cases);
    g_auto(GStrv) typed = g_new0(char *, g_strv_length(names) + 1);
    g_auto(GStrv) expected = g_new0(char *, g_strv_length(names) + 1);
    for (int i = 0; names[i] != NULL; i++) {
        g_autoptr(Case) run = load(suite, names[i]);
        typed[i] = typed_text(run);
        expected[i] = expected_text(run, IGNORE_COLOURS);
    }
    known.suite = suite;
    known.lexicon = lexicon_new(standard_of(suite), suite->literals, (const char *const *)typed,
                                (const char *const *)expected);
    known.examples = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Example, example, known.lexicon->examples) {
        g_hash_table_insert(known.examples, g_strdup(names[example_index]), example);
    }
}

static const Example *example_of(const SuitePlan *suite, const char *name) {
    if (known.suite != suite) {
        study_suite(suite);
    }
    if (!g_hash_table_contains(known.examples, name)) {
        g_autoptr(Case) run = load(suite, name);
        g_autofree char *typed = typed_text(run);
        g_autofree char *expected = expected_text(run, IGNORE_COLOURS);
        g_hash_table_insert(known.examples, g_strdup(name),
                            example_new(known.lexicon, typed, expected));
    }
    return g_hash_table_lookup(known.examples, name);
}

static bool may_be_misworded(const Take *take) {
    return take->suite->literals != NULL && take->only_text_differs &&
           take->outcome->printed != NULL;
}

/* Wording is the same in every case, so what is odd in a few is a fault. */
static bool may_all_be_wording(const GPtrArray *transcripts, guint given) {
    guint odd = 0;
    for (guint i = 0; i < given; i++) {
        const Transcript *transcript = transcripts->pdata[i];
        if (!transcript->is_right && !transcript->has_all_answers) {
            return false;
        }
        odd += !transcript->is_right;
    }
    return 2 * odd > given;
}

void pass_misworded(const GPtrArray *takes) {
    bool has_work = false;
    FOR_EACH (const Take, take, takes) {
        has_work |= may_be_misworded(take);
    }
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    g_autoptr(GPtrArray) transcripts = LIST_OF(g_free);
    guint given = 0;
    FOR_EACH (Take, take, takes) {
        const Outcome *outcome = take->outcome;
        if (has_work && outcome->printed != NULL) {
            LIST_ADD(transcripts, Transcript, example_of(take->suite, outcome->name),
                     outcome->printed,
                     .is_right = outcome->status == OUTCOME_PASSED && !outcome->is_misworded);
            g_ptr_array_add(read, take);
            given += !is_further(outcome);
        }
    }
    const bool is_doubtful =
        has_work && forgive_wording(known.lexicon, transcripts, given > 0 ? given : read->len);
    FOR_EACH (const Take, take, read) {
        Outcome *outcome = take->outcome;
        if (!may_be_misworded(take)) {
            continue;
        }
        const Transcript *transcript = transcripts->pdata[take_index];
        outcome->is_misworded = transcript->is_right;
        outcome->status = outcome->is_misworded ? OUTCOME_PASSED : OUTCOME_FAILED;
        if (outcome->is_misworded && take->plan->filter == NULL) {
            outcome->message =
                MESSAGE(is_doubtful ? MSG_SEEMS_WORDING : MSG_ONLY_WORDING, outcome->message->text);
        } else if (transcript->wrong_answer != NULL && take->plan->filter == NULL) {
            outcome->message =
                MESSAGE(MSG_WORDING_ASIDE, made_visible(transcript->wrong_answer),
                        made_visible(transcript->right_answer), outcome->message->text);
        }
        if (outcome->is_misworded && is_doubtful && outcome->review == NULL) {
            outcome->review = MESSAGE(MSG_WORDS_IN_DOUBT, take->suite->name);
        } else if (transcript->has_all_answers && outcome->review == NULL &&
                   take->plan->filter == NULL && may_all_be_wording(transcripts, given)) {
            outcome->review = MESSAGE(MSG_MAY_BE_WORDING, take->suite->name);
        }
    }
}
