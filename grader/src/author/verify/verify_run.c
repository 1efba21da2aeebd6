#include "author/verify/verify_run.h"

#include "base/list.h"
#include "sandbox/pool.h"

enum { WHOLE_ONE_IN = 20 };

typedef struct {
    Markers markers;
    const VerifyOptions *options;
    const GPtrArray *excuses;
    const GPtrArray *specimens;
    Tally *tally;
    int done;
} Verifying;

static bool is_wanted(const Specimen *specimen, const VerifyOptions *options) {
    if (options->matches == NULL) {
        return true;
    }
    FOR_EACH_TEXT (match, options->matches) {
        if (strstr(specimen->submission->student, match) != NULL) {
            return true;
        }
    }
    return false;
}

/* Removes constant answers and mutants at random, until `size` of them remain. */
static void draw_sample(GPtrArray *specimens, guint size, GRand *random) {
    guint fixed = 0;
    FOR_EACH (const Specimen, specimen, specimens) {
        fixed += specimen->kind < SPECIMEN_CONSTANT;
    }
    while (specimens->len > fixed + size) {
        g_ptr_array_remove_index(specimens, g_rand_int_range(random, fixed, specimens->len));
    }
}

static GPtrArray *choose_specimens(const GPtrArray *all, const VerifyOptions *options) {
    g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (Specimen, specimen, all) {
        specimen->mark_whole = g_rand_int_range(random, 0, WHOLE_ONE_IN) == 0;
        if (is_wanted(specimen, options)) {
            g_ptr_array_add(chosen, specimen);
        }
    }
    if (options->sample > 0) {
        draw_sample(chosen, options->sample, random);
    }
    return chosen;
}

static void report_failure(const Verifying *verifying, const char *heading, const char *lines) {
    g_autoptr(GString) details = g_string_new(lines);
    g_string_replace(details, "\n", "\n    ", 0);
    g_autofree char *text = g_strdup_printf("%s\n    %s\n", heading, g_strchomp(details->str));
    verifying->tally->failures++;
    verifying->options->on_failure(text);
}

static void report_orphans(const Verifying *verifying, const GPtrArray *all, const char *path) {
    FOR_EACH (const Excuse, excuse, verifying->excuses) {
        bool exists = false;
        FOR_EACH (const Specimen, specimen, all) {
            exists |= keys_equal(specimen->submission->student, excuse->key);
        }
        if (!exists) {
            g_autofree char *complaint = g_strdup_printf(
                "%s:%d is stale: the reference has no such mutant. Remove it.", path, excuse->line);
            report_failure(verifying, excuse->key, complaint);
        }
    }
}

/* The ruling, whether the exam was marked whole, and the complaint. */
#define ANSWER "(ib^ay)"

static GVariant *run_specimen(int index, void *data, GError **error) {
    const Verifying *verifying = data;
    const Specimen *specimen = verifying->specimens->pdata[index];
    bool is_whole = false;
    g_autoptr(Result) result = mark_specimen(verifying->markers, specimen, &is_whole, error);
    if (result == NULL) {
        return NULL;
    }
    g_autoptr(GString) complaint = g_string_new(NULL);
    const Ruling ruling =
        rule_on_specimen(specimen, result,
                         find_excuse(verifying->excuses, specimen->submission->student), complaint);
    return g_variant_new(ANSWER, ruling, is_whole, complaint->str);
}

static bool finish_specimen(int index, GVariant *answer, const char *failure, void *data,
                            GError **error G_GNUC_UNUSED) {
    Verifying *verifying = data;
    const Specimen *specimen = verifying->specimens->pdata[index];
    const char *name = specimen->submission->student;
    g_autoptr(GString) complaint = g_string_new(NULL);
    Ruling ruling = RULING_WRONG;
    gboolean is_whole = FALSE;
    if (answer != NULL) {
        g_autofree char *words = NULL;
        g_variant_get(answer, ANSWER, &ruling, &is_whole, &words);
        g_string_assign(complaint, words);
    } else {
        g_string_printf(complaint, "It could not be marked: %s\n", failure);
    }
    if (ruling == RULING_WRONG) {
        if (specimen->file != NULL) {
            g_string_append_printf(complaint, "See %s:%d in the reference.", specimen->file,
                                   specimen->line);
        }
        report_failure(verifying, name, complaint->str);
    }
    verifying->tally->counts[specimen->kind][ruling]++;
    verifying->tally->marked_whole += specimen->kind == SPECIMEN_MUTANT && is_whole;
    verifying->options->on_progress(++verifying->done, verifying->specimens->len);
    return true;
}

bool verify_exam(const Exam *exam, Markers markers, const VerifyOptions *options, Tally *tally,
                 GError **error) {
    g_autofree char *path = exam_path(exam, "tests", EXCUSES_FILE);
    g_autoptr(GPtrArray) excuses = read_excuses(path, error);
    g_autoptr(GPtrArray) all = excuses != NULL ? list_specimens(exam, error) : NULL;
    if (all == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) chosen = choose_specimens(all, options);
    Verifying verifying = {markers, options, excuses, chosen, tally, 0};
    report_orphans(&verifying, all, path);
    return pool_run(chosen->len, options->workers, run_specimen, finish_specimen, &verifying,
                    error);
}
