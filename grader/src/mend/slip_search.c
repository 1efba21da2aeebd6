#include "mend/slip_search.h"

#include "base/files.h"
#include "base/list.h"
#include "compile/answer.h"
#include "compile/draft.h"
#include "mend/slips.h"

/* The budget of one question. All of it is counted, and none of it timed, so that a mark is the
 * same on a busy machine. Work is the VariantFilter's. */
enum {
    FIRST_BATCH = 60, /* Most mends are among these, which spares compiling the others. */
    LARGEST_BATCH = 300,
    MOST_FIRSTS = 2,   /* The slips that are tried as the first of two, */
    MOST_SECONDS = 80, /* and those that are tried after each. */
    WORK_FOR_EACH_FIRST = 150,
    MOST_VERDICTS = 4,
    WORK_FOR_WORDING = 150,
};

/* Further cases refute a change that only fits the tests, so with them the search is wider. It is
 * widest for a low mark, which would otherwise take a teacher's time. */
typedef struct {
    Likelihood rarest;
    guint singles;
    int work;
} Budget;

static const Budget WITHOUT_EVIDENCE = {SLIP_RARE, 300, 700};
static const Budget FOR_MEMORY_ALONE = {SLIP_REMOTE, 300, 700};
static const Budget WITH_EVIDENCE = {SLIP_REMOTE, 1200, 2500};
static const Budget FOR_A_LOW_MARK = {SLIP_BORROWED, 2400, 6000};

/* Tests that check fewer answers than this are no evidence for an unlikely edit. A program has few
 * further cases only if it has few possible inputs, and then fewer show as much. */
enum { CHECKS_OF_STRONG_TESTS = 12, CHECKS_WITH_FURTHER_CASES = 8 };

/* One that passes all tests but one is believed only if there are so many. */
enum { FEWEST_TESTS_TO_FORGIVE = 4 };

/* Two edits would be too large a part of an answer with fewer tokens. */
enum { FEWEST_TOKENS_FOR_TWO = 24 };

typedef enum {
    TRUST_FULL,
    TRUST_DOUBTED, /* It counts, but the program is still wrong on many further cases. */
    TRUST_OFFERED,
    TRUST_NONE,
} Trust;

/* Some edits, with what the variant filter found of them. */
typedef struct {
    GPtrArray *edits;
    Variant found;
    Trust trust;
} FittingEdits;

static void fit_free(FittingEdits *fit) {
    g_ptr_array_unref(fit->edits);
    g_free(fit);
}

typedef struct {
    const TestContext *context;
    const Question *question;
    QuestionRecord *built;
    GPtrArray *suspects;
    GPtrArray *slips;   /* Slip, the likeliest first. */
    int *progress;      /* For each, how much further it got than the code as written; or -1. */
    GPtrArray *watched; /* Names: the tests in which a memory error was seen. */
    GPtrArray *fits;    /* FittingEdits: those that nearly pass. */
    Budget budget;
    bool may_loop;
    bool has_evidence;
    bool forgives_one;
    bool fails_one;
    int verdicts;
    bool is_mended;      /* Nothing better can be found. */
    bool has_whole_mend; /* One counts, and leaves every test passed. */

    TestRun *misworded; /* That of a whole mend, if it leaves wording to pay for. */
    GError *error;
} SlipSearch;

static bool is_over(const SlipSearch *search) {
    return search->is_mended || search->verdicts == MOST_VERDICTS || search->error != NULL;
}

/* ---- Building ---- */

#define VARIANTS ".variants"
#define MENDED ".mended"

static bool rebuild(SlipSearch *search, const char *stem, Recompile *recompile,
                    GPtrArray *variants) {
    const void *data = recompile == compile_variants ? search->suspects : NULL;
    return rebuild_library(
        &(Rebuild){search->context, search->built, variants, recompile, data, &search->error},
        stem);
}

/* ---- The verdict ---- */

static bool run_falls_short(const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (falls_short(outcome)) {
            return true;
        }
    }
    return false;
}

/* Notes the first test whose failure the variant filter may miss without Valgrind: one with a
 * memory error, or one that a variant fails after it has passed the variant filter. */
static void watch_memory(const SlipSearch *search, const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        FOR_EACH (const Finding, finding, outcome->findings) {
            if (finding->kind == FINDING_MEMORY) {
                names_add(search->watched, outcome->name);
                return;
            }
        }
        if (outcome->status == OUTCOME_FAILED && search->verdicts > 0) {
            names_add(search->watched, outcome->name);
            return;
        }
    }
}

static bool misuses_memory_at(const TestRun *run, const GPtrArray *edits) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        FOR_EACH (const Finding, finding, outcome->findings) {
            FOR_EACH (const Edit, edit, edits) {
                if (finding->kind == FINDING_MEMORY && edit->line == finding->line &&
                    g_strcmp0(edit->file, finding->file) == 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Whether what a mended run still gets wrong was wrong before, and is no work of the mend's: one
 * test, where two or more were gained; or the use of memory, on other lines. */
static bool leaves_other_faults(const SlipSearch *search, const TestRun *run,
                                const FittingEdits *fit) {
    const TestRun *written = search->built->runs->pdata[0];
    const guint failures = run->outcomes->len - count_passes(run);
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        const Outcome *before = find_outcome(written->outcomes, outcome->name);
        if (falls_short(outcome) && (before == NULL || !falls_short(before))) {
            return false;
        }
    }
    const bool was_unsound = run_has(written, FINDING_MEMORY) || run_has(written, FINDING_CRASH);
    return failures <= (guint)fit->found.failures &&
           count_passes(run) > count_passes(written) + failures &&
           (!run_has(run, FINDING_MEMORY) || (was_unsound && !misuses_memory_at(run, fit->edits)));
}

static bool edits_share(const GPtrArray *some, const GPtrArray *others) {
    return g_ptr_array_find((GPtrArray *)others, some->pdata[0], NULL);
}

/* That of the least likely of the edits. One that needs evidence is no more than possible; and so
 * is one more or one less, where only one test fails, since some number will nearly always fit. */
static Likelihood likelihood_of(const SlipSearch *search, const GPtrArray *edits) {
    Likelihood least = SLIP_GLARING;
    FOR_EACH (const Slip, slip, search->slips) {
        if (edits_share(slip->edits, edits)) {
            const bool is_tuning =
                search->fails_one && !search->has_evidence &&
                ((const Edit *)slip->edits->pdata[0])->hint == MSG_HINT_SLIGHTLY_OFF;
            least =
                MAX(least, slip->is_likely && !is_tuning ? slip->likelihood
                                                         : MAX(slip->likelihood, SLIP_POSSIBLE));
        }
    }
    return least;
}

/* The less likely an edit, the more evidence it needs. A further case may lie outside the statement
 * or meet another fault, so an edit may miss a few of those that the code missed as written; and a
 * glaring fault is one in any case.
 */
static Trust trust_in(const SlipSearch *search, const GPtrArray *edits, const Variant *found,
                      const VariantFilter *filter) {
    const Likelihood likelihood = likelihood_of(search, edits);
    const bool is_likely = likelihood <= SLIP_COMMON;
    const int wide_cases = filter->cases - filter->near_cases;
    const int strong = filter->cases > 0 ? CHECKS_WITH_FURTHER_CASES : CHECKS_OF_STRONG_TESTS;
    if (likelihood == SLIP_BORROWED && (found->failures > 0 || found->near_misses > 0)) {
        return TRUST_NONE;
    }
    const int allowed = found->failures > 0 ? filter->base_misses / 3
                        : is_likely         ? filter->base_misses / 5
                                            : filter->base_misses / 10;
    if (found->near_misses <= allowed &&
        (is_likely ||
         (found->checks >= strong && 3 * (found->misses - found->near_misses) <= 2 * wide_cases))) {
        return TRUST_FULL;
    }
    return likelihood == SLIP_GLARING                                  ? TRUST_DOUBTED
           : is_likely || found->near_misses <= filter->near_cases / 4 ? TRUST_OFFERED
                                                                       : TRUST_NONE;
}

/* The other words may be the edit's own doing. So a mend that leaves some is not the end of the
 * search, and gives way to one that does not. */
static void weigh_wording(SlipSearch *search, TestRun *run) {
    bool is_misworded = false;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        is_misworded |= outcome->is_misworded;
    }
    if (search->misworded != NULL) {
        g_ptr_array_remove(search->built->runs, search->misworded);
    }
    search->is_mended = !is_misworded || search->misworded != NULL;
    search->misworded = search->is_mended ? NULL : run;
}

static bool changes_string(const GPtrArray *edits) {
    FOR_EACH (const Edit, edit, edits) {
        if (*edit->old_text == '"') {
            return true;
        }
    }
    return false;
}

/* Whether the search has a mend whose other words are probably the student's own. */
static bool is_nearly_done(const SlipSearch *search) {
    return search->misworded != NULL && !changes_string(search->misworded->slips);
}

/* Whether an edit of a string only turns a wrong message into one that nobody can judge. */
static bool hides_in_words(const TestRun *run, const GPtrArray *edits) {
    if (!changes_string(edits)) {
        return false;
    }
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->review != NULL && outcome->review->id == MSG_WORDS_IN_DOUBT) {
            return true;
        }
    }
    return false;
}

/* Builds the edited code on its own, and runs the usual tests. The run is kept if it is a mend. */
static void give_verdict(SlipSearch *search, const FittingEdits *fit) {
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, fit->edits);
    search->verdicts++;
    TestRun *run =
        rebuild(search, MENDED, compile_edited, only)
            ? judge_library(search->context->judging, search->built, MENDED ".so", &search->error)
            : NULL;
    if (run == NULL) {
        return;
    }
    const bool is_whole = !run_falls_short(run);
    if (!is_whole) {
        watch_memory(search, run);
    }
    if (hides_in_words(run, fit->edits) ||
        (!is_whole && (likelihood_of(search, fit->edits) == SLIP_BORROWED ||
                       !leaves_other_faults(search, run, fit)))) {
        g_ptr_array_remove(search->built->runs, run);
        return;
    }
    FOR_EACH (const Edit, edit, fit->edits) {
        g_ptr_array_add(run->slips, edit_copy(edit));
    }
    run->is_offered = fit->trust == TRUST_OFFERED;
    run->is_doubted = fit->trust == TRUST_DOUBTED;

    search->has_whole_mend |= !run->is_offered && is_whole;
    search->is_mended = is_whole && fit->found.misses == 0;
    if (search->is_mended && !run->is_offered) {
        weigh_wording(search, run);
    }
}

static int compare_fits(const void *first, const void *second) {
    const FittingEdits *a = *(const FittingEdits *const *)first;
    const FittingEdits *b = *(const FittingEdits *const *)second;
    const int gaps[] = {(int)a->trust - (int)b->trust, a->found.failures - b->found.failures,
                        a->found.near_misses - b->found.near_misses,
                        a->found.misses - b->found.misses};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(gaps) && gaps[i] == 0) {
        i++;
    }
    return gaps[i];
}

/* If the first passes the tests alone, a second that mends only some further cases is luck. */
static bool is_worth_two(const SlipSearch *search, const Slip *first, const FittingEdits *pair) {
    guint index = 0;
    g_ptr_array_find(search->slips, first, &index);
    return pair->trust == TRUST_FULL &&
           (search->progress[index] < G_MAXINT || pair->found.near_misses == 0);
}

/* Where nothing has passed outright, the best that came close gets its verdict. `first` is that of
 * some pairs, or NULL. */
static void try_best_fit(SlipSearch *search, const Slip *first) {
    g_ptr_array_sort(search->fits, compare_fits);
    const FittingEdits *best = search->fits->len > 0 ? search->fits->pdata[0] : NULL;
    if (best != NULL && !is_over(search) && !search->has_whole_mend &&
        (first == NULL || is_worth_two(search, first, best))) {
        give_verdict(search, best);
    }
    g_ptr_array_set_size(search->fits, 0);
}

/* ---- Sifting ---- */

static void free_variant(GPtrArray *edits) {
    g_clear_pointer(&edits, g_ptr_array_unref);
}

/* Returns whether the variant passed outright, and so had its verdict. */
static bool take_fit(SlipSearch *search, GPtrArray *edits, Variant *variant,
                     const VariantFilter *filter) {
    const FittingEdits fit = {edits, *variant, trust_in(search, edits, variant, filter)};
    variant->fits = variant->passes = false;
    if (fit.found.passes) {
        give_verdict(search, &fit);
    } else if (fit.trust != TRUST_NONE) {
        LIST_ADD(search->fits, FittingEdits, g_ptr_array_ref(edits), fit.found, fit.trust);
    }
    return fit.found.passes;
}

/* Tries the variants after `base` up to `last`, and gives a verdict on each that passes. */
static VariantFilter *sift(SlipSearch *search, const GPtrArray *variants, guint base, guint last,
                           int work) {
    VariantFilter *filter = variant_filter_new();
    filter->base = (int)base;
    filter->may_loop = search->may_loop;
    filter->work = work;
    filter->wants_evidence = search->has_evidence;
    filter->forgives_one = search->forgives_one && base == 0;
    for (guint number = base + 1; number <= last; number++) {
        if (variants->pdata[number - 1] != NULL) {
            LIST_ADD(filter->variants, Variant, .number = (int)number);
        }
    }
    for (bool has_passed = true; has_passed && !is_over(search);) {
        FOR_EACH (const char, name, search->watched) {
            names_add(filter->watched, name);
        }
        has_passed = false;
        filter->wants_wording = search->misworded != NULL;
        filter->work = MIN(filter->work, is_nearly_done(search) ? WORK_FOR_WORDING : work);
        sift_library(search->context->judging, search->built, search->built->runs->pdata[0], NULL,
                     VARIANTS ".so", &filter, &search->error);
        FOR_EACH (Variant, variant, filter->variants) {
            if (variant->fits) {
                has_passed |=
                    take_fit(search, variants->pdata[variant->number - 1], variant, filter);
            }
        }
    }
    search->is_mended |= is_nearly_done(search);
    return filter;
}

/* Tries the slips from `first` up to `end`, each alone. Returns the work that it took. */
static int try_batch(SlipSearch *search, guint first, guint end, int work) {
    g_autoptr(GPtrArray) variants = LIST_OF(free_variant);
    for (guint i = first; i < end; i++) {
        g_ptr_array_add(variants, g_ptr_array_ref(((Slip *)search->slips->pdata[i])->edits));
    }
    if (variants->len == 0 || is_over(search) ||
        !rebuild(search, VARIANTS, compile_variants, variants)) {
        return 0;
    }
    g_autoptr(VariantFilter) filter = sift(search, variants, 0, variants->len, work);
    FOR_EACH (const Variant, variant, filter->variants) {
        const guint index = first + variant->number - 1;
        const bool may_pair =
            ((const Slip *)search->slips->pdata[index])->likelihood < SLIP_BORROWED;
        search->progress[index] = variant->is_tried && may_pair ? variant->progress : -1;
    }
    return work - filter->work;
}

/* Each batch is as large as the work that is left allows, at the rate of those before. */
static void try_singles(SlipSearch *search, int work) {
    const guint count = MIN(search->slips->len, search->budget.singles);
    guint done = count < 2 * FIRST_BATCH ? count : FIRST_BATCH;
    int spent = 1 + try_batch(search, 0, done, work);
    while (spent < work && done < count && !is_over(search)) {
        const guint end = MIN(MIN(count, done + LARGEST_BATCH), done * work / spent + 1);
        spent += 1 + try_batch(search, done, end, work - spent);
        done = end;
    }
    try_best_fit(search, NULL);
}

/* A slip that may be one of two is glaring, or got further. Returns the best of those that are not
 * chosen yet, or NULL. */
static const Slip *choose_first(const SlipSearch *search, GPtrArray *chosen) {
    const Slip *best = NULL;
    gint64 best_promise = 0;
    FOR_EACH (const Slip, slip, search->slips) {
        const int progress = search->progress[slip_index];
        const bool is_glaring = slip->likelihood == SLIP_GLARING && progress >= 0;
        const gint64 promise = (gint64)progress + (is_glaring ? G_MAXINT : 0);
        bool is_rival = false;
        FOR_EACH (const Slip, other, chosen) {
            is_rival |= other == slip || (is_glaring && edits_overlap(other->edits, slip->edits));
        }
        if (promise > best_promise && !is_rival) {
            best = slip;
            best_promise = promise;
        }
    }
    return best != NULL ? list_add(chosen, (Slip *)best) : NULL;
}

/* The second of two has been tried alone, so that two are never charged where one would do. */
static void try_pairs(SlipSearch *search, const Slip *first) {
    g_autoptr(GPtrArray) variants = LIST_OF(free_variant);
    g_ptr_array_add(variants, g_ptr_array_ref(first->edits));
    for (int rank = 2; rank >= 0;
         rank--) { /* The same change comes first, then what got further. */
        FOR_EACH (const Slip, second, search->slips) {
            const int progress = search->progress[second_index];
            const bool is_twin = edits_are_alike(first->edits->pdata[0], second->edits->pdata[0]);
            if (progress >= 0 && (is_twin ? 2 : progress > 0) == rank &&
                variants->len <= MOST_SECONDS && !edits_overlap(first->edits, second->edits)) {
                GPtrArray *both = list_add(variants, g_ptr_array_new());
                g_ptr_array_extend(both, first->edits, NULL, NULL);
                g_ptr_array_extend(both, second->edits, NULL, NULL);
            }
        }
    }
    if (variants->len > 1 && rebuild(search, VARIANTS, compile_variants, variants)) {
        variant_filter_free(sift(search, variants, 1, variants->len, WORK_FOR_EACH_FIRST));
        try_best_fit(search, first);
    }
}

/* ---- One question ---- */

static GPtrArray *suspects_of(const Draft *draft, const QuestionRecord *built) {
    Library *library = library_of(draft, built);
    GPtrArray *suspects =
        find_suspects(draft, exam_question(draft->exam, built->id), library->units,
                      ((const TestRun *)built->runs->pdata[0])->with_stand_ins);
    library_free(library);
    return suspects;
}

static bool is_suspected(const GPtrArray *suspects, const Edit *edit) {
    FOR_EACH (const Suspect, suspect, suspects) {
        if (suspect_holds(suspect, edit)) {
            return true;
        }
    }
    return false;
}

/* The Edits that mended earlier questions in the same code. */
static GPtrArray *inherited_edits(const GPtrArray *suspects, const Record *record) {
    GPtrArray *edits = LIST_OF(edit_free);
    FOR_EACH (const QuestionRecord, earlier, record->questions) {
        FOR_EACH (const TestRun, run, earlier->runs) {
            FOR_EACH (const Edit, edit, run->slips) {
                g_autoptr(GPtrArray) one = g_ptr_array_new();
                g_ptr_array_add(one, (Edit *)edit);
                if (!run->is_offered && is_suspected(suspects, edit) &&
                    !edits_overlap(edits, one)) {
                    ((Edit *)list_add(edits, edit_copy(edit)))->mistake = 0;
                }
            }
        }
    }
    return edits;
}

/* They come first, as one slip: it is paid for. */
static void inherit_slips(const SlipSearch *search, const Record *record) {
    Slip *inherited = g_new(Slip, 1);
    *inherited = (Slip){SLIP_GLARING, inherited_edits(search->suspects, record), .is_likely = true};
    if (inherited->edits->len > 0) {
        g_ptr_array_insert(search->slips, 0, inherited);
    } else {
        slip_free(inherited);
    }
}

/* The mean of what the tests gave. */
static double share_earned(const TestRun *run) {
    double sum = 0;
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        sum += falls_short(outcome) ? outcome->share : 1;
    }
    return sum / run->outcomes->len;
}

/* The more an answer earns as it is, the less a mend can add: so the less work it gets, and two
 * slips are only looked for in one that earns at most half. */
static void try_slips(SlipSearch *search) {
    const double share = share_earned(search->built->runs->pdata[0]);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    guint tokens = 0;
    FOR_EACH (const Suspect, suspect, search->suspects) {
        tokens += suspect->tree->body->last - suspect->tree->body->first;
    }
    for (guint i = 0; i < search->slips->len; i++) {
        search->progress[i] = -1;
    }
    try_singles(search, (int)(search->budget.work *
                              CLAMP(2 * (1 - share), search->has_evidence ? 0.4 : 0.15, 1)));
    const guint most_firsts = share <= 0.5 && tokens >= FEWEST_TOKENS_FOR_TWO ? MOST_FIRSTS : 0;
    while (!is_over(search) && !search->has_whole_mend && firsts->len < most_firsts &&
           choose_first(search, firsts) != NULL) {
        try_pairs(search, firsts->pdata[firsts->len - 1]);
    }
}

static bool search_question(SlipSearch search, const Record *record, GError **error) {
    const TestRun *run = search.built->runs->pdata[0];
    g_autoptr(GString) complaints = g_string_new(NULL);
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        g_string_append_printf(complaints, "%s\n", outcome->message ? outcome->message->text : "");
        search.may_loop |= has_run_out_of_time(outcome);
    }
    g_autoptr(GPtrArray) suspects = suspects_of(search.context->draft, search.built);
    g_autofree char *further = further_folder(search.context->judging->compiled, search.question);
    const guint failures = run->outcomes->len - count_passes(run);
    search.has_evidence = is_folder(further) && failures > 0;
    search.fails_one = failures == 1 && run->outcomes->len >= FEWEST_TESTS_TO_FORGIVE;
    search.forgives_one = run->outcomes->len >= FEWEST_TESTS_TO_FORGIVE && failures > 2;
    search.budget = !is_folder(further)                 ? WITHOUT_EVIDENCE
                    : failures == 0                     ? FOR_MEMORY_ALONE
                    : 3 * failures < run->outcomes->len ? WITH_EVIDENCE
                                                        : FOR_A_LOW_MARK;
    g_autoptr(GPtrArray) slips = propose_slips(suspects, complaints->str, search.budget.rarest);
    g_autoptr(GPtrArray) fits = LIST_OF(fit_free);
    g_autoptr(GPtrArray) watched = LIST_OF(g_free);
    g_autofree int *progress = g_new(int, slips->len + 1);
    search.suspects = suspects;
    search.slips = slips;
    search.watched = watched;
    search.progress = progress;
    search.fits = fits;
    if (failures == 0) {
        watch_memory(&search, run);
    }
    inherit_slips(&search, record);
    try_slips(&search);
    if (search.error != NULL) {
        g_propagate_error(error, search.error);
    }
    return search.error == NULL;
}

/* The answer may be right, and a change that only goes round the sandbox is no mend. */
static bool was_refused(const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->review != NULL && (outcome->review->id == MSG_SANDBOX_STOPS ||
                                        outcome->review->id == MSG_SANDBOX_REFUSES)) {
            return true;
        }
    }
    return false;
}

/* No slip explains the failure of code that calls a stub, where nothing stands in for that. */
static bool needs_search(const Exam *exam, const QuestionRecord *built) {
    const Question *question = exam_question(exam, built->id);
    bool is_short = built->runs->len > 0 && (exam->has_reference || built->prerequisites->len == 0);
    FOR_EACH (const TestRun, run, built->runs) {
        is_short &= run_falls_short(run) && !was_refused(run);
    }
    return is_short && question_mends_slips(question) && built->library != NULL;
}

bool may_have_slips(const Exam *exam, const Record *record) {
    FOR_EACH (const QuestionRecord, built, record->questions) {
        if (needs_search(exam, built)) {
            return true;
        }
    }
    return false;
}

static char *name_inherited(const TestContext *context, const QuestionRecord *built,
                            const void *record) {
    g_autoptr(GPtrArray) suspects = suspects_of(context->draft, built);
    g_autoptr(GPtrArray) edits = inherited_edits(suspects, record);
    GString *text = g_string_new(NULL);
    FOR_EACH (const Edit, edit, edits) {
        g_string_append_printf(text, "%s:%d %d\f%s\f%s\f", edit->file, edit->offset, edit->hint,
                               edit->old_text, edit->new_text);
    }
    return g_string_free(text, FALSE);
}

static bool search_each(const TestContext *context, const GPtrArray *questions, const void *record,
                        GError **error) {
    FOR_EACH (QuestionRecord, built, questions) {
        const SlipSearch search = {context, exam_question(context->draft->exam, built->id),
                                   .built = built};
        if (!search_question(search, record, error)) {
            return false;
        }
    }
    return true;
}

/* Takes out those that share no suspect with an earlier one, whose mend they might inherit. */
static GPtrArray *take_independent(const Draft *draft, GPtrArray *waiting) {
    GPtrArray *taken = g_ptr_array_new();
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    FOR_EACH (QuestionRecord, built, waiting) {
        g_autoptr(GPtrArray) suspects = suspects_of(draft, built);
        bool is_alone = true;
        FOR_EACH (const Suspect, suspect, suspects) {
            is_alone &= !g_hash_table_contains(claimed, suspect->tree->function);
        }
        FOR_EACH (const Suspect, suspect, suspects) {
            g_hash_table_add(claimed, (void *)suspect->tree->function);
        }
        if (is_alone) {
            g_ptr_array_add(taken, built);
        }
    }
    FOR_EACH (QuestionRecord, built, taken) {
        g_ptr_array_remove(waiting, built);
    }
    return taken;
}

bool search_for_slips(const TestContext *context, Record *record, GError **error) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, record->questions) {
        if (needs_search(context->draft->exam, built)) {
            g_ptr_array_add(waiting, built);
        }
    }
    const Stage stage = {"slips", search_each, name_inherited, record, .is_long = true};
    while (waiting->len > 0) {
        g_autoptr(GPtrArray) batch = take_independent(context->draft, waiting);
        if (!run_stage(context, stage, batch, error)) {
            return false;
        }
    }
    return true;
}
