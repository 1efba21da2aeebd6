/* Finds the cases that a teacher forgot (see model/proposal.h). Of the further cases on which some
 * programs differ from the reference, it takes those that expose the most, shrinks them, and tries
 * every program on what is left. */
#pragma once

#include "marking/marking.h"

/* A program that passes all the cases of a question. */
typedef struct {
    const Submission *submission;
    bool with_stand_ins;
    GPtrArray *differences; /* As in its TestRun; or NULL if it has not been tried yet. */
    bool is_right;          /* The teacher vouches for it, so it fails no case that is proposed. */
} Witness;

/* Adds one to a LIST_OF(witness_free), if the record shows that it is one. */
void add_witness(GPtrArray *witnesses, const Submission *submission, const Record *record,
                 const Question *question);
void witness_free(Witness *witness);

typedef struct {
    const char *folder; /* Receives the cases, in place of those that it had. */
    int workers;
    bool holds_vote; /* An input on which most of them differ is outside the statement. */
} ProposingOptions;

/* Returns an Exposure for each Witness. One that fails a refused case exposes nothing more. */
GPtrArray *propose_cases(const Grader *grader, const Exam *exam, const Question *question,
                         const GPtrArray *witnesses, ProposingOptions options, GError **error);
