#include "author/verify/verify.h"

#include "base/files.h"
#include "base/list.h"
#include "marking/proposing.h"
#include "model/cases.h"
#include "report/wording.h"

enum { WIDTH = 80 };

static void describe_case(GString *report, const Question *question, const GPtrArray *exposures,
                          const GPtrArray *witnesses, const char *name) {
    const Proposal *first = NULL;
    const char *mutant = NULL;
    int count = 0;
    FOR_EACH (const Exposure, exposure, exposures) {
        FOR_EACH (const Proposal, proposal, exposure->proposals) {
            if (g_str_equal(proposal->name, name) && count++ == 0) {
                first = proposal;
                mutant = ((const Witness *)witnesses->pdata[exposure_index])->submission->student;
            }
        }
    }
    if (first == NULL) {
        return;
    }
    g_autofree char *title = proposal_title(first);
    g_autofree char *expected = g_strchomp(one_line(first->expected, WIDTH));
    g_autofree char *fault = one_line(first->fault, 2 * WIDTH);
    g_string_append_printf(
        report,
        "%s: the input `%s` would catch %d of these mutants.\n"
        "    The reference prints: %s\n"
        "    With %s, %s\n"
        "    If it is within your statement: examiner cases --accept %s (or --refuse)\n",
        question->id, title, count, expected, mutant, fault, name);
}

static bool propose_for_question(const Grader *grader, const Exam *exam, const Question *question,
                                 const GPtrArray *samples, int workers, GString *report,
                                 GError **error) {
    g_autoptr(GPtrArray) witnesses = LIST_OF(witness_free);
    bool has_mutant = false;
    FOR_EACH (const Sample, sample, samples) {
        const bool is_right = sample->kind == SAMPLE_RIGHT;
        if (is_right || g_ptr_array_find(sample->owners, question, NULL)) {
            LIST_ADD(witnesses, Witness, sample->submission, .is_right = is_right);
            has_mutant |= !is_right;
        }
    }
    g_autofree char *cases = exam_cases_folder(exam, question);
    g_autofree char *folder = join_path(cases, PROPOSED_FOLDER);
    g_ptr_array_set_size(witnesses, has_mutant ? (int)witnesses->len : 0);
    g_autoptr(GPtrArray) exposures = propose_cases(
        grader, exam, question, witnesses, (ProposingOptions){folder, workers, false}, error);
    g_auto(GStrv) names = case_names(folder);
    for (GStrv name = names; exposures != NULL && *name != NULL; name++) {
        describe_case(report, question, exposures, witnesses, *name);
    }
    return exposures != NULL;
}

bool propose_for_survivors(const Grader *grader, const Exam *exam, const GPtrArray *samples,
                           int workers, GString *report, GError **error) {
    FOR_EACH (const Question, question, exam->questions) {
        if (question_has_further_inputs(exam, question) &&
            !propose_for_question(grader, exam, question, samples, workers, report, error)) {
            return false;
        }
    }
    return true;
}
