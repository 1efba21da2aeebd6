#include "marking/proposing.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "marking/shrinking.h"
#include "model/decision.h"
#include "sandbox/pool.h"

enum {
    MOST_PROPOSALS = 3,
    MOST_ROUNDS = 3,
    FEWEST_VOTERS = 3,
    LONGEST_SHOWN = 1500,
    NAME_DIGITS = 6
};

void add_witness(GPtrArray *witnesses, const Submission *submission, const Record *record,
                 const Question *question) {
    const QuestionRecord *built = record_question(record, question->id);
    for (guint i = 0; built != NULL && i < built->runs->len; i++) {
        const TestRun *run = built->runs->pdata[i];
        if (run->further_inputs > 0 && run->slips->len == 0 &&
            count_passes(run) == run->outcomes->len) {
            LIST_ADD(witnesses, Witness, submission, run->with_stand_ins,
                     g_ptr_array_ref(run->differences), false);
            return;
        }
    }
}

void witness_free(Witness *witness) {
    g_clear_pointer(&witness->differences, g_ptr_array_unref);
    g_free(witness);
}

typedef struct {
    const Grader *grader;
    const Exam *exam;
    const Question *question;
    const GPtrArray *witnesses;
    ProposingOptions options;
    char *further;        /* The folder of the further cases. */
    const char *trying;   /* That of the cases at hand. */
    GPtrArray *tried;     /* The Witnesses that are being tried on those. */
    GPtrArray *failures;  /* For each Witness, an Exposure: what it fails there. */
    GPtrArray *picked;    /* Names: the further cases that have had their turn. */
    guint first_pick;     /* Of this round. */
    GPtrArray *shrunk_by; /* For each of those, a Witness that fails it. */
    bool *is_covered;     /* For each Witness: a case that is proposed or refused exposes it. */
    GPtrArray *exposures;
    int proposals;
} Proposing;

static const Witness *witness_at(const Proposing *proposing, guint index) {
    return proposing->witnesses->pdata[index];
}

/* ---- Trying programs ---- */

static char *shown_bytes(GBytes *bytes) {
    g_autofree char *text =
        bytes != NULL && g_bytes_get_size(bytes) > 0
            ? decode_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
            : g_strdup("");
    return shorten(text, LONGEST_SHOWN);
}

static GVariant *try_witness(int index, void *data, GError **error) {
    const Proposing *proposing = data;
    const Witness *witness = proposing->tried->pdata[index];
    g_autoptr(TestBed) bed =
        grader_test_bed(proposing->grader, witness->submission, proposing->question, false, error);
    g_autoptr(GPtrArray) outcomes =
        bed != NULL
            ? run_on_cases(&bed->context, record_question(bed->record, proposing->question->id),
                           witness->with_stand_ins, proposing->trying, error)
            : NULL;
    g_autoptr(GPtrArray) one = LIST_OF(exposure_free);
    const Exposure *exposure = list_add(one, exposure_new());
    for (guint i = 0; outcomes != NULL && i < outcomes->len; i++) {
        const Outcome *outcome = outcomes->pdata[i];
        g_autoptr(Case) run = outcome->status == OUTCOME_FAILED
                                  ? case_load(proposing->trying, outcome->name, NULL)
                                  : NULL;
        if (run != NULL) {
            LIST_ADD(exposure->proposals, Proposal, g_strdup(outcome->name), case_as_typed(run),
                     shown_bytes(run->output),
                     shorten(outcome->printed != NULL ? outcome->printed : "", LONGEST_SHOWN),
                     g_strndup(outcome->message->text, strcspn(outcome->message->text, "\n")));
        }
    }
    return outcomes != NULL ? g_variant_new_take_string(exposures_to_json(one)) : NULL;
}

static bool keep_failures(int index, GVariant *answer, const char *failure, void *data,
                          GError **error) {
    const Proposing *proposing = data;
    const Witness *witness = proposing->tried->pdata[index];
    g_autoptr(GPtrArray) one =
        answer != NULL ? exposures_from_json(g_variant_get_string(answer, NULL)) : NULL;
    if (one == NULL) {
        return set_error(error, "cannot try %s on further inputs: %s", witness->submission->student,
                         failure != NULL ? failure : "the answer is damaged");
    }
    guint place = 0;
    g_ptr_array_find((GPtrArray *)proposing->witnesses, witness, &place);
    exposure_free(proposing->failures->pdata[place]);
    proposing->failures->pdata[place] = g_ptr_array_steal_index(one, 0);
    return true;
}

static GPtrArray *blank_exposures(guint count) {
    GPtrArray *exposures = LIST_OF(exposure_free);
    while (exposures->len < count) {
        g_ptr_array_add(exposures, exposure_new());
    }
    return exposures;
}

/* Renews `failures`, for the witnesses that qualify. */
static bool try_witnesses(Proposing *proposing, const char *folder,
                          bool (*qualifies)(const Witness *witness), GError **error) {
    g_auto(GStrv) names = case_names(folder);
    g_ptr_array_set_size(proposing->tried, 0);
    FOR_EACH (Witness, witness, proposing->witnesses) {
        if (names[0] != NULL && (qualifies == NULL || qualifies(witness))) {
            g_ptr_array_add(proposing->tried, witness);
        }
    }
    g_ptr_array_unref(proposing->failures);
    proposing->failures = blank_exposures(proposing->witnesses->len);
    proposing->trying = folder;
    return pool_run((int)proposing->tried->len, proposing->options.workers, try_witness,
                    keep_failures, proposing, error);
}

static const Proposal *failure_of(const Proposing *proposing, guint witness, const char *name) {
    FOR_EACH (const Proposal, failure,
              ((const Exposure *)proposing->failures->pdata[witness])->proposals) {
        if (g_str_equal(failure->name, name)) {
            return failure;
        }
    }
    return NULL;
}

/* ---- Choosing ---- */

typedef bool Fails(const Proposing *proposing, guint witness, const char *name);

static bool differs_on(const Proposing *proposing, guint witness, const char *name) {
    return names_have(witness_at(proposing, witness)->differences, name);
}

static bool has_failed(const Proposing *proposing, guint witness, const char *name) {
    return failure_of(proposing, witness, name) != NULL;
}

/* How many witnesses a case exposes that none has yet; 0 if it seems outside the statement. */
static guint gain_of(const Proposing *proposing, Fails *fails, const bool *is_covered,
                     const char *name) {
    const guint voters = proposing->witnesses->len;
    guint failing = 0;
    guint gain = 0;
    for (guint i = 0; i < voters; i++) {
        if (fails(proposing, i, name)) {
            if (witness_at(proposing, i)->is_right) {
                return 0;
            }
            failing++;
            gain += !is_covered[i];
        }
    }
    return proposing->options.holds_vote && voters >= FEWEST_VOTERS && 2 * failing > voters ? 0
                                                                                            : gain;
}

/* Picks further cases for the places that are left. Of equals the first wins, and near ones come
 * first. */
static void pick_further_cases(Proposing *proposing) {
    const guint count = proposing->witnesses->len;
    g_autofree bool *is_covered = g_memdup2(proposing->is_covered, count * sizeof(bool));
    g_auto(GStrv) names = case_names(proposing->further);
    proposing->first_pick = proposing->picked->len;
    g_ptr_array_set_size(proposing->shrunk_by, 0);
    while (proposing->proposals + (int)proposing->shrunk_by->len < MOST_PROPOSALS) {
        const char *best = NULL;
        guint most = 0;
        FOR_EACH_TEXT (name, names) {
            const guint gain = names_have(proposing->picked, name)
                                   ? 0
                                   : gain_of(proposing, differs_on, is_covered, name);
            best = gain > most ? name : best;
            most = MAX(most, gain);
        }
        if (best == NULL) {
            return;
        }
        names_add(proposing->picked, best);
        const Witness *first = NULL;
        for (guint i = 0; i < count; i++) {
            const bool is_new = !is_covered[i] && differs_on(proposing, i, best);
            first = first == NULL && is_new ? witness_at(proposing, i) : first;
            is_covered[i] |= is_new;
        }
        g_ptr_array_add(proposing->shrunk_by, (Witness *)first);
    }
}

/* ---- Shrinking ---- */

/* Returns its name, which depends only on what the program is given. */
static char *save_candidate(const Proposing *proposing, const Case *run, GError **error) {
    g_autofree char *typed = case_as_typed(run);
    g_autofree char *digest =
        short_digest(TEXTS(proposing->exam->name, proposing->question->suite, typed));
    g_autofree char *name = g_strdup_printf(FOUND_PREFIX "%.*s", NAME_DIGITS, digest);
    return case_save(run, proposing->trying, name, error) ? g_steal_pointer(&name) : NULL;
}

/* The answer is two names: of the smallest case, and of the one that it came from. */
static GVariant *shrink_pick(int index, void *data, GError **error) {
    const Proposing *proposing = data;
    const Question *question = proposing->question;
    const Witness *witness = proposing->shrunk_by->pdata[index];
    g_autoptr(Submission) model = submission_of_exam(proposing->exam, "reference");
    g_autoptr(Case) start = case_load(
        proposing->further, proposing->picked->pdata[proposing->first_pick + index], error);
    g_autoptr(TestBed) reference =
        start != NULL ? grader_test_bed(proposing->grader, model, question, true, error) : NULL;
    g_autoptr(TestBed) program =
        reference ? grader_test_bed(proposing->grader, witness->submission, question, false, error)
                  : NULL;
    g_autoptr(Oracle) oracle =
        program ? oracle_new(&reference->context, record_question(reference->record, question->id),
                             error)
                : NULL;
    g_autoptr(Case) smallest = oracle ? shrink_case(oracle, &program->context,
                                                    record_question(program->record, question->id),
                                                    witness->with_stand_ins, start, error)
                                      : NULL;
    g_autofree char *small = smallest != NULL ? save_candidate(proposing, smallest, error) : NULL;
    g_autofree char *large = small != NULL ? save_candidate(proposing, start, error) : NULL;
    return large != NULL ? g_variant_new("(ss)", small, large) : NULL;
}

typedef struct {
    Proposing proposing; /* First, for the jobs. */
    char *names[MOST_PROPOSALS][2];
} Round;

static bool keep_names(int index, GVariant *answer, const char *failure, void *data,
                       GError **error) {
    Round *round = data;
    if (answer == NULL) {
        return set_error(error, "cannot shrink an input of %s: %s", round->proposing.question->id,
                         failure);
    }
    g_variant_get(answer, "(ss)", &round->names[index][0], &round->names[index][1]);
    return true;
}

/* ---- Proposing ---- */

static bool propose(Proposing *proposing, const char *name, GError **error) {
    for (guint i = 0; i < proposing->witnesses->len; i++) {
        const Proposal *failure = failure_of(proposing, i, name);
        if (failure != NULL) {
            g_ptr_array_add(((Exposure *)proposing->exposures->pdata[i])->proposals,
                            proposal_copy(failure));
            proposing->is_covered[i] = true;
        }
    }
    proposing->proposals++;
    g_autoptr(Case) run = case_load(proposing->trying, name, error);
    return run != NULL && case_save(run, proposing->options.folder, name, error);
}

/* Where the smallest case has slipped out of the statement, the one that it came from will do. */
static bool play_round(Proposing *proposing, const char *folder, GError **error) {
    remove_tree(folder);
    proposing->trying = folder;
    Round round = {*proposing, {{NULL}}};
    bool is_done = pool_run((int)proposing->shrunk_by->len, proposing->options.workers, shrink_pick,
                            keep_names, &round, error) &&
                   try_witnesses(proposing, folder, NULL, error);
    for (guint i = 0; i < proposing->shrunk_by->len; i++) {
        char **names = round.names[i];
        const bool is_void =
            is_done && gain_of(proposing, has_failed, proposing->is_covered, names[0]) == 0;
        if (is_done && gain_of(proposing, has_failed, proposing->is_covered, names[is_void]) > 0) {
            is_done = propose(proposing, names[is_void], error);
        }
        g_free(names[0]);
        g_free(names[1]);
    }
    return is_done;
}

static bool is_untried(const Witness *witness) {
    return witness->differences == NULL;
}

static bool has_differences(const Witness *witness) {
    return witness->differences->len > 0;
}

static bool find_differences(Proposing *proposing, GError **error) {
    if (!try_witnesses(proposing, proposing->further, is_untried, error)) {
        return false;
    }
    FOR_EACH (Witness, witness, proposing->witnesses) {
        const Exposure *failed = proposing->failures->pdata[witness_index];
        witness->differences = is_untried(witness) ? LIST_OF(g_free) : witness->differences;
        FOR_EACH (const Proposal, failure, failed->proposals) {
            names_add(witness->differences, failure->name);
        }
    }
    g_autofree char *cases = exam_cases_folder(proposing->exam, proposing->question);
    g_autofree char *refused = join_path(cases, REFUSED_FOLDER);
    const bool is_done = try_witnesses(proposing, refused, has_differences, error);
    FOR_EACH (const Exposure, failed, proposing->failures) {
        proposing->is_covered[failed_index] = failed->proposals->len > 0;
    }
    return is_done;
}

static void note_waiting(const Proposing *proposing) {
    FOR_EACH (Exposure, exposure, proposing->exposures) {
        FOR_EACH (const char, name, witness_at(proposing, exposure_index)->differences) {
            exposure->awaits_proposal |=
                proposing->proposals > 0 && !proposing->is_covered[exposure_index] &&
                !exposure->awaits_proposal &&
                gain_of(proposing, differs_on, proposing->is_covered, name) > 0;
        }
    }
}

GPtrArray *propose_cases(const Grader *grader, const Exam *exam, const Question *question,
                         const GPtrArray *witnesses, ProposingOptions options, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *further = further_folder(grader_exam(grader, exam), question);
    g_autofree char *candidates = scratch != NULL ? join_path(scratch->path, "cases") : NULL;
    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    g_autoptr(GPtrArray) picked = LIST_OF(g_free);
    g_autoptr(GPtrArray) shrunk_by = g_ptr_array_new();
    g_autoptr(GPtrArray) exposures = blank_exposures(witnesses->len);
    g_autofree bool *is_covered = g_new0(bool, witnesses->len + 1);
    Proposing proposing = {grader,
                           exam,
                           question,
                           witnesses,
                           options,
                           further,
                           .tried = tried,
                           .failures = blank_exposures(0),
                           .picked = picked,
                           .shrunk_by = shrunk_by,
                           .is_covered = is_covered,
                           .exposures = exposures};
    remove_tree(options.folder);
    bool is_done = scratch != NULL && find_differences(&proposing, error);
    for (int round = 0; is_done && round < MOST_ROUNDS; round++) {
        pick_further_cases(&proposing);
        is_done = shrunk_by->len == 0 || play_round(&proposing, candidates, error);
    }
    g_ptr_array_unref(proposing.failures);
    if (is_done) {
        note_waiting(&proposing);
    }
    return is_done ? g_steal_pointer(&exposures) : NULL;
}
