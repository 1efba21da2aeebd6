#include "store/proposals.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "marking/proposing.h"
#include "model/cases.h"
#include "store/stored_class.h"

#include <unistd.h>

/* ---- Finding them ---- */

static char *proposed_folder(const char *exam_folder, const Question *question) {
    return join_path(exam_folder, PROPOSED_FOLDER, question->suite);
}

/* Each decision has the class marked again, which may replace a proposal that the teacher has read.
 * So those that make way for others are kept here. */
static char *shown_folder(const char *exam_folder, const Question *question) {
    return join_path(exam_folder, STORE_FOLDER, PROPOSED_FOLDER, question->suite);
}

static bool keep_shown(const char *folder, const char *exam_folder, const Question *question,
                       GError **error) {
    g_autofree char *shown = shown_folder(exam_folder, question);
    g_auto(GStrv) names = case_names(folder);
    FOR_EACH_TEXT (name, names) {
        g_autoptr(Case) run = case_load(folder, name, NULL);
        if (run != NULL && !case_save(run, shown, name, error)) {
            return false;
        }
    }
    return true;
}

/* Whose work it is does not matter, but the order does. */
static char *path_of_exposures(const Grader *grader, const Exam *exam, const Question *question,
                               const GPtrArray *witnesses, const char *folder) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree char *cases = exam_cases_folder(exam, question);
    g_autofree char *refused = join_path(cases, REFUSED_FOLDER);
    checksum_tree(sum, refused);
    FOR_EACH (const Witness, witness, witnesses) {
        g_autofree char *key = grader_key(grader, witness->submission);
        g_checksum_update(sum, (const guchar *)key, -1);
    }
    return g_strdup_printf("%s/.%s.json", folder, g_checksum_get_string(sum));
}

/* NULL if they were not kept, or one of their cases has gone. */
static GPtrArray *read_exposures(const char *path, const char *folder, guint count) {
    g_autofree char *json = NULL;
    g_autoptr(GPtrArray) exposures =
        g_file_get_contents(path, &json, NULL, NULL) ? exposures_from_json(json) : NULL;
    g_auto(GStrv) names = case_names(folder);
    bool is_whole = exposures != NULL && exposures->len == count;
    for (guint i = 0; is_whole && i < count; i++) {
        FOR_EACH (const Proposal, proposal, ((const Exposure *)exposures->pdata[i])->proposals) {
            is_whole &= list_contains(names, proposal->name);
        }
    }
    return is_whole ? g_steal_pointer(&exposures) : NULL;
}

static bool any_differs(const GPtrArray *witnesses) {
    FOR_EACH (const Witness, witness, witnesses) {
        if (witness->differences->len > 0) {
            return true;
        }
    }
    return false;
}

static GPtrArray *find_exposures(const Grader *grader, const Exam *exam, const Question *question,
                                 const GPtrArray *witnesses, const char *exam_folder,
                                 ClassOptions options, GError **error) {
    g_autofree char *folder = proposed_folder(exam_folder, question);
    g_autofree char *path = any_differs(witnesses)
                                ? path_of_exposures(grader, exam, question, witnesses, folder)
                                : NULL;
    g_autoptr(GPtrArray) exposures =
        path == NULL || options.force ? NULL : read_exposures(path, folder, witnesses->len);
    if (exposures != NULL) {
        return g_steal_pointer(&exposures);
    }
    if (!keep_shown(folder, exam_folder, question, error)) {
        return NULL;
    }
    if (path == NULL) {
        remove_tree(folder);
        return g_ptr_array_new();
    }
    exposures = propose_cases(grader, exam, question, witnesses,
                              (ProposingOptions){folder, options.workers, true}, error);
    g_autofree char *json = exposures != NULL ? exposures_to_json(exposures) : NULL;
    return json != NULL && write_file(path, json, -1, error) ? g_steal_pointer(&exposures) : NULL;
}

static GPtrArray *find_witnesses(const Records *records, const GPtrArray *submissions,
                                 const Exam *exam, const Question *question) {
    GPtrArray *witnesses = LIST_OF(witness_free);
    FOR_EACH (const Submission, submission, submissions) {
        g_autoptr(Record) record =
            submission->exam == exam ? records_get(records, submission, NULL) : NULL;
        if (record != NULL) {
            add_witness(witnesses, submission, record, question);
        }
    }
    return witnesses;
}

ClassExposures *expose_class(const Grader *grader, const Records *records,
                             const GPtrArray *submissions, const Exam *exam,
                             const char *exam_folder, ClassOptions options, GError **error) {
    g_autoptr(GHashTable) all =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_tree_unref);
    FOR_EACH (const Question, question, exam->questions) {
        if (!question_has_further_inputs(exam, question)) {
            continue;
        }
        g_autoptr(GPtrArray) witnesses = find_witnesses(records, submissions, exam, question);
        g_autoptr(GPtrArray) exposures =
            find_exposures(grader, exam, question, witnesses, exam_folder, options, error);
        if (exposures == NULL) {
            return NULL;
        }
        while (exposures->len > 0) {
            void *owner =
                (void *)((const Witness *)witnesses->pdata[exposures->len - 1])->submission;
            if (!g_hash_table_contains(all, owner)) {
                g_hash_table_insert(all, owner, tree_by_name((GDestroyNotify)exposure_free));
            }
            g_tree_insert(g_hash_table_lookup(all, owner), g_strdup(question->id),
                          g_ptr_array_steal_index(exposures, exposures->len - 1));
        }
    }
    g_autofree char *top = join_path(exam_folder, PROPOSED_FOLDER);
    rmdir(top);
    return g_steal_pointer(&all);
}

void add_exposures(Record *record, ClassExposures *exposures, const Submission *submission) {
    GTree *own = g_hash_table_lookup(exposures, submission);
    FOR_EACH (QuestionRecord, built, record->questions) {
        const Exposure *exposure = own != NULL ? g_tree_lookup(own, built->id) : NULL;
        for (guint i = 0; exposure != NULL && i < exposure->proposals->len; i++) {
            g_ptr_array_add(built->proposals, proposal_copy(exposure->proposals->pdata[i]));
        }
        built->awaits_proposal = exposure != NULL && exposure->awaits_proposal;
    }
}

/* ---- Deciding ---- */

static void found_case_free(FoundCase *found) {
    g_free(found->name);
    g_free(found->folder);
    g_free(found);
}

static char *folder_for(const Exam *exam, const Question *question, CaseStanding standing) {
    g_autofree char *cases = exam_cases_folder(exam, question);
    return join_path(cases, standing == CASE_ACCEPTED  ? NULL
                            : standing == CASE_REFUSED ? REFUSED_FOLDER
                                                       : PROPOSED_FOLDER);
}

/* Takes over `folder`. A case that was decided on may still be listed as proposed elsewhere. */
static void add_found_cases(GPtrArray *found, const Question *question, char *folder,
                            CaseStanding standing) {
    g_auto(GStrv) names = case_names(folder);
    FOR_EACH_TEXT (name, names) {
        bool is_new = g_str_has_prefix(name, FOUND_PREFIX);
        FOR_EACH (const FoundCase, known, found) {
            is_new &= !g_str_equal(known->name, name);
        }
        if (is_new) {
            LIST_ADD(found, FoundCase, question, g_strdup(name), g_strdup(folder), standing);
        }
    }
    g_free(folder);
}

GPtrArray *list_found_cases(const Exam *exam, const char *exam_folder) {
    GPtrArray *found = LIST_OF(found_case_free);
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_PROGRAM) {
            for (int standing = CASE_REFUSED; standing >= CASE_PROPOSED; standing--) {
                add_found_cases(found, question, folder_for(exam, question, standing), standing);
            }
            add_found_cases(found, question, proposed_folder(exam_folder, question), CASE_PROPOSED);
            add_found_cases(found, question, shown_folder(exam_folder, question), CASE_REPLACED);
        }
    }
    return found;
}

bool decide_case(const Exam *exam, const FoundCase *found, CaseStanding standing, GError **error) {
    if (found->standing == standing) {
        return true;
    }
    g_autofree char *folder = folder_for(exam, found->question, standing);
    g_autoptr(Case) run = case_load(found->folder, found->name, error);
    if (run == NULL || !case_save(run, folder, found->name, error)) {
        case_remove(folder, found->name);
        return false;
    }
    case_remove(found->folder, found->name);
    if (found->standing != CASE_ACCEPTED) {
        rmdir(found->folder);
    }
    return true;
}
