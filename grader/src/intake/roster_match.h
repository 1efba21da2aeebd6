/* Holds the submissions against a list of people (intake/pairing.h), to learn who shares each one,
 * when it came, and who handed in nothing. */
#pragma once

#include "intake/pairing.h"
#include "model/submission.h"

/* A new list of the submissions' entries, whose work is their Submission. */
GPtrArray *entries_of_class(const GPtrArray *submissions);

/* Takes back what an earlier roll call added: the absentees, and the members that a list named. */
void forget_roster_match(GPtrArray *submissions);

/* From a worksheet's participants, once paired: the members of groups, and the times. */
void note_worksheet(const GPtrArray *participants, const GPtrArray *entries);

/* From a class list's, once paired: who is who, and an empty submission for each who has none. Any
 * doubt becomes a review. With `shares_work`, one member may hand in for their group. */
void note_class_list(GPtrArray *submissions, const GPtrArray *participants,
                     const GPtrArray *entries, bool shares_work, GPtrArray *notices);
