#include "author/verify/verify.h"

#include "base/list.h"
#include "sandbox/pool.h"

enum { WHOLE_ONE_IN = 20 };

typedef struct {
    Markers markers;
    const VerifyOptions *options;
    const GPtrArray *survivors;
    const GPtrArray *samples;
    Tally *tally;
    int done;
    bool *bears_witness; /* For each sample: it passes every test, and is not listed for that. */
} Verifying;

static bool is_wanted(const Sample *sample, const VerifyOptions *options) {
    if (options->matches == NULL) {
        return true;
    }
    FOR_EACH_TEXT (match, options->matches) {
        if (strstr(sample->submission->student, match) != NULL) {
            return true;
        }
    }
    return false;
}

/* Removes constant answers and mutants at random, until `size` of them remain. */
static void draw_sample(GPtrArray *samples, guint size, GRand *random) {
    guint fixed = 0;
    FOR_EACH (const Sample, sample, samples) {
        fixed += sample->kind < SAMPLE_CONSTANT;
    }
    while (samples->len > fixed + size) {
        g_ptr_array_remove_index(samples, g_rand_int_range(random, fixed, samples->len));
    }
}

static GPtrArray *choose_samples(const GPtrArray *all, const VerifyOptions *options) {
    g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (Sample, sample, all) {
        sample->mark_whole = g_rand_int_range(random, 0, WHOLE_ONE_IN) == 0;
        if (is_wanted(sample, options)) {
            g_ptr_array_add(chosen, sample);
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
    FOR_EACH (const AllowedSurvivor, allowed, verifying->survivors) {
        bool exists = false;
        FOR_EACH (const Sample, sample, all) {
            exists |= keys_equal(sample->submission->student, allowed->key);
        }
        if (!exists) {
            g_autofree char *complaint =
                g_strdup_printf("%s:%d is stale: the reference has no such mutant. Remove it.",
                                path, allowed->line);
            report_failure(verifying, allowed->key, complaint);
        }
    }
}

/* The ruling, whether the exam was marked whole, and the complaint. */
#define ANSWER "(ib^ay)"

static GVariant *run_sample(int index, void *data, GError **error) {
    const Verifying *verifying = data;
    const Sample *sample = verifying->samples->pdata[index];
    bool is_whole = false;
    g_autoptr(ExamResult) result = mark_sample(verifying->markers, sample, &is_whole, error);
    if (result == NULL) {
        return NULL;
    }
    g_autoptr(GString) complaint = g_string_new(NULL);
    const Ruling ruling = rule_on_sample(
        sample, result, find_allowed_survivor(verifying->survivors, sample->submission->student),
        complaint);
    return g_variant_new(ANSWER, ruling, is_whole, complaint->str);
}

static bool finish_sample(int index, GVariant *answer, const char *failure, void *data,
                          GError **error G_GNUC_UNUSED) {
    Verifying *verifying = data;
    const Sample *sample = verifying->samples->pdata[index];
    const char *name = sample->submission->student;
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
    verifying->bears_witness[index] =
        ruling == RULING_UNCAUGHT || (sample->kind == SAMPLE_RIGHT && ruling == RULING_AS_EXPECTED);
    ruling = ruling == RULING_UNCAUGHT ? RULING_WRONG : ruling;
    if (ruling == RULING_WRONG) {
        if (sample->file != NULL) {
            g_string_append_printf(complaint, "See %s:%d in the reference.", sample->file,
                                   sample->line);
        }
        report_failure(verifying, name, complaint->str);
    }
    verifying->tally->counts[sample->kind][ruling]++;
    verifying->tally->marked_whole += sample->kind == SAMPLE_MUTANT && is_whole;
    verifying->options->on_progress(++verifying->done, verifying->samples->len);
    return true;
}

static bool report_proposals(const Verifying *verifying, const Exam *exam, GError **error) {
    g_autoptr(GPtrArray) witnesses = g_ptr_array_new();
    FOR_EACH (Sample, sample, verifying->samples) {
        if (verifying->bears_witness[sample_index]) {
            g_ptr_array_add(witnesses, sample);
        }
    }
    g_autoptr(GString) report = g_string_new(NULL);
    const bool is_done = propose_for_survivors(verifying->markers.usual, exam, witnesses,
                                               verifying->options->workers, report, error);
    verifying->options->on_proposals(report->str);
    return is_done;
}

bool verify_exam(const Exam *exam, Markers markers, const VerifyOptions *options, Tally *tally,
                 GError **error) {
    g_autofree char *path = exam_path(exam, "tests", SURVIVORS_FILE);
    g_autoptr(GPtrArray) survivors = read_allowed_survivors(path, error);
    g_autoptr(GPtrArray) all = survivors != NULL ? list_samples(exam, error) : NULL;
    if (all == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) chosen = choose_samples(all, options);
    g_autofree bool *bears_witness = g_new0(bool, chosen->len + 1);
    Verifying verifying = {markers, options, survivors, chosen, tally, 0, bears_witness};
    report_orphans(&verifying, all, path);
    return pool_run(chosen->len, options->workers, run_sample, finish_sample, &verifying, error) &&
           report_proposals(&verifying, exam, error);
}
