#include "mend/slip_search.h"

#include "base/list.h"
#include "compile/answer.h"
#include "compile/draft.h"
#include "mend/slips.h"

/* ---- Where to look ----
 *
 * Chooses the code in which a question's slips are looked for. */

static bool is_templates(const Draft *draft, const Copy *copy, const Item *item) {
    const Copy *template = find_copy(draft->templates, copy->name);
    const Item *blank = template ? source_definition(template->source, item_name(item)) : NULL;
    return blank != NULL && items_equal(copy->source, item, template->source, blank);
}

/* The Sources whose names a copy can use. */
static GPtrArray *sources_seen_by(const Draft *draft, const Copy *copy) {
    GPtrArray *sources = g_ptr_array_new();
    g_ptr_array_add(sources, copy->source);
    FOR_EACH (const Source, source, sources) {
        FOR_EACH (const Token, token, source->tokens) {
            g_autofree char *name = included_name(token);
            const Copy *own = name != NULL ? find_copy(draft->copies, name) : NULL;
            const Copy *header = own != NULL || name == NULL ? own : find_copy(draft->given, name);
            if (header != NULL && !g_ptr_array_find(sources, header->source, NULL)) {
                g_ptr_array_add(sources, header->source);
            }
        }
    }
    return sources;
}

/* Returns NULL if the item cannot be searched. */
static Suspect *add_suspect(GPtrArray *suspects, const Draft *draft, const Copy *copy,
                            const Item *item) {
    if (item->kind != ITEM_FUNCTION || is_set_aside(item) || is_templates(draft, copy, item) ||
        find_unit(draft, copy) == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) visible = sources_seen_by(draft, copy);
    Suspect *suspect = suspect_new(copy->name, copy->source, item, visible);
    return suspect != NULL ? list_add(suspects, suspect) : NULL;
}

/* Returns whether it is an attempt. */
static bool add_answer(GPtrArray *suspects, const Draft *draft, const Answer *answer) {
    const Item *item = answer_item(answer, answer->home);
    if (item == NULL || answer->is_stub || !is_usable(draft, answer)) {
        return false;
    }
    const Suspect *suspect = add_suspect(suspects, draft, answer->home, item);
    return suspect == NULL || is_an_attempt(suspect);
}

static CallGraph *graph_of_units(const Draft *draft, const GPtrArray *units) {
    CallGraph *graph = call_graph_new(EDGES_MENTIONED);
    FOR_EACH (const Copy, copy, draft->copies) {
        if (is_header(copy) || g_ptr_array_find((GPtrArray *)units, find_unit(draft, copy), NULL)) {
            call_graph_add(graph, copy->name, copy->source);
        }
    }
    return graph;
}

/* The Suspects of a question: its functions and those that they reach in these Units, but for the
 * template's and those that stand-ins replace. There are none unless each of its functions is an
 * attempt at an answer. */
static GPtrArray *find_suspects(const Draft *draft, const Question *question,
                                const GPtrArray *units, bool with_stand_ins) {
    GPtrArray *suspects = LIST_OF(suspect_free);
    g_autoptr(GPtrArray) answers = answers_of(draft, question);
    FOR_EACH (const Answer, answer, answers) {
        if (!add_answer(suspects, draft, answer)) {
            g_ptr_array_set_size(suspects, 0);
            return suspects;
        }
    }
    g_autoptr(GPtrArray) replaced = LIST_OF(g_free);
    FOR_EACH_TEXT (name, question->uses) {
        if (with_stand_ins) {
            names_add(replaced, name);
        }
    }
    g_autoptr(CallGraph) graph = graph_of_units(draft, units);
    g_auto(GraphWalk) own = walk_new(graph, stop_at_answers, draft->exam);
    g_auto(GraphWalk) all = walk_new(graph, stop_at_names, replaced);
    walk_enter_question(&own, draft, question);
    walk_enter_question(&all, draft, question);
    const guint roots = all.reached->len;
    walk_finish(&own);
    walk_finish(&all);
    for (guint i = roots; i < all.reached->len; i++) {
        const Definition *helper = all.reached->pdata[i];
        Suspect *suspect =
            add_suspect(suspects, draft, find_copy(draft->copies, helper->file), helper->item);
        if (suspect != NULL) {
            suspect->is_borrowed = !walk_has_item(&own, helper->item);
        }
    }
    return suspects;
}

/* ---- The search ---- */

/* The budget of one question. All of it is counted, and none of it timed, so that a mark is the
 * same on a busy machine. Work is the VariantFilter's. */
enum {
    FIRST_BATCH = 60, /* Most mends are among these, which spares compiling the others. */
    MOST_SINGLES = 300,
    MOST_FIRSTS = 2,   /* The slips that are tried as the first of two, */
    MOST_SECONDS = 80, /* and those that are tried after each. */
    WORK_FOR_SINGLES = 700,
    WORK_FOR_EACH_FIRST = 150,
    MOST_VERDICTS = 4,
};

/* Two edits would be too large a part of an answer with fewer tokens. */
enum { FEWEST_TOKENS_FOR_TWO = 24 };

typedef struct {
    const TestContext *context;
    const Question *question;
    QuestionRecord *built;
    GPtrArray *suspects;
    GPtrArray *slips;   /* Slip, the likeliest first. */
    int *progress;      /* For each, how much further it got than the code as written; or -1. */
    GPtrArray *watched; /* Names: the tests in which a memory error was seen. */
    bool may_loop;
    int verdicts;
    bool is_mended;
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

/* Builds the edited code on its own, and runs the usual tests. The run is kept if they all pass. */
static void give_verdict(SlipSearch *search, GPtrArray *edits) {
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, edits);
    search->verdicts++;
    TestRun *run =
        rebuild(search, MENDED, compile_edited, only)
            ? judge_library(search->context->judging, search->built, MENDED ".so", &search->error)
            : NULL;
    search->is_mended = run != NULL && !run_falls_short(run);
    if (search->is_mended) {
        FOR_EACH (const Edit, edit, edits) {
            g_ptr_array_add(run->slips, edit_copy(edit));
        }
    } else if (run != NULL) {
        watch_memory(search, run);
        g_ptr_array_remove(search->built->runs, run);
    }
}

/* ---- Sifting ---- */

static void free_variant(GPtrArray *edits) {
    g_clear_pointer(&edits, g_ptr_array_unref);
}

/* Tries the variants after `base` up to `last`, and gives a verdict on each that passes. */
static VariantFilter *sift(SlipSearch *search, const GPtrArray *variants, guint base, guint last,
                           int work) {
    VariantFilter *filter = variant_filter_new();
    filter->base = (int)base;
    filter->may_loop = search->may_loop || base > 0;
    filter->work = work;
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
        sift_library(search->context->judging, search->built, search->built->runs->pdata[0], NULL,
                     VARIANTS ".so", &filter, &search->error);
        FOR_EACH (Variant, variant, filter->variants) {
            if (variant->passes) {
                *variant = (Variant){variant->number, .is_tried = true, .progress = G_MAXINT};
                has_passed = true;
                give_verdict(search, variants->pdata[variant->number - 1]);
            }
        }
    }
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
        search->progress[first + variant->number - 1] = variant->is_tried ? variant->progress : -1;
    }
    return work - filter->work;
}

/* The second batch is as large as the work that is left allows, at the rate of the first. */
static void try_singles(SlipSearch *search, int work) {
    const guint count = MIN(search->slips->len, MOST_SINGLES);
    const guint batch = count < 2 * FIRST_BATCH ? count : FIRST_BATCH;
    const int spent = try_batch(search, 0, batch, work);
    if (spent > 0 && spent < work) {
        try_batch(search, batch, MIN(count, batch * work / spent), work - spent);
    }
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
    for (int round = 0; round < 2; round++) { /* Those that got further come first. */
        FOR_EACH (const Slip, second, search->slips) {
            const int progress = search->progress[second_index];
            if ((round == 0 ? progress > 0 : progress == 0) && variants->len <= MOST_SECONDS &&
                !edits_overlap(first->edits, second->edits)) {
                GPtrArray *both = list_add(variants, g_ptr_array_new());
                g_ptr_array_extend(both, first->edits, NULL, NULL);
                g_ptr_array_extend(both, second->edits, NULL, NULL);
            }
        }
    }
    if (variants->len > 1 && rebuild(search, VARIANTS, compile_variants, variants)) {
        variant_filter_free(sift(search, variants, 1, variants->len, WORK_FOR_EACH_FIRST));
    }
}

/* ---- One question ---- */

static bool is_suspected(const SlipSearch *search, const Edit *edit) {
    FOR_EACH (const Suspect, suspect, search->suspects) {
        if (suspect_holds(suspect, edit)) {
            return true;
        }
    }
    return false;
}

/* What mended earlier questions in the same code comes first, as one slip: it is paid for. */
static void inherit_slips(const SlipSearch *search, const Record *record) {
    Slip *inherited = g_new(Slip, 1);
    *inherited = (Slip){SLIP_GLARING, LIST_OF(edit_free), .rule = NULL};
    FOR_EACH (const QuestionRecord, earlier, record->questions) {
        FOR_EACH (const TestRun, run, earlier->runs) {
            FOR_EACH (const Edit, edit, run->slips) {
                g_autoptr(GPtrArray) one = g_ptr_array_new();
                g_ptr_array_add(one, (Edit *)edit);
                if (is_suspected(search, edit) && !edits_overlap(inherited->edits, one)) {
                    g_ptr_array_add(inherited->edits, edit_copy(edit));
                }
            }
        }
    }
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
    try_singles(search, (int)(WORK_FOR_SINGLES * CLAMP(2 * (1 - share), 0.15, 1)));
    const guint most_firsts = share <= 0.5 && tokens >= FEWEST_TOKENS_FOR_TWO ? MOST_FIRSTS : 0;
    while (!is_over(search) && firsts->len < most_firsts && choose_first(search, firsts) != NULL) {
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
    Library *library = library_of(search.context->draft, search.built);
    g_autoptr(GPtrArray) suspects =
        find_suspects(search.context->draft, search.question, library->units, run->with_stand_ins);
    library_free(library);
    g_autoptr(GPtrArray) slips = propose_slips(suspects, complaints->str);
    g_autoptr(GPtrArray) watched = LIST_OF(g_free);
    g_autofree int *progress = g_new(int, slips->len + 1);
    search.suspects = suspects;
    search.slips = slips;
    search.watched = watched;
    search.progress = progress;
    watch_memory(&search, run);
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

bool search_for_slips(const TestContext *context, Record *record, GError **error) {
    const Exam *exam = context->draft->exam;
    FOR_EACH (QuestionRecord, built, record->questions) {
        const SlipSearch search = {context, exam_question(exam, built->id), .built = built};
        if (needs_search(exam, built) && !search_question(search, record, error)) {
            return false;
        }
    }
    return true;
}
