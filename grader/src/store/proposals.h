/* The cases that are proposed for a class (model/proposal.h), and the teacher's decision on one. */
#pragma once

#include "store/records.h"

/* By Submission, and then by the id of a question: its Exposure. */
typedef GHashTable ClassExposures;

/* Writes the cases in `exam_folder`. They are looked for again only if the class or the exam has
 * changed. The records must all have been made. */
ClassExposures *expose_class(const Grader *grader, const Records *records,
                             const GPtrArray *submissions, const Exam *exam,
                             const char *exam_folder, ClassOptions options, GError **error);

void add_exposures(Record *record, ClassExposures *exposures, const Submission *submission);

typedef enum {
    CASE_PROPOSED,
    CASE_ACCEPTED,
    CASE_REFUSED,
    CASE_REPLACED, /* It is no longer proposed, but may still be accepted or refused. */
} CaseStanding;

typedef struct {
    const Question *question;
    char *name;
    char *folder;
    CaseStanding standing;
} FoundCase;

/* The FoundCases of an exam. `exam_folder` holds its marked class, if there is one. */
GPtrArray *list_found_cases(const Exam *exam, const char *exam_folder);

/* Moves one to where those of this standing are. */
bool decide_case(const Exam *exam, const FoundCase *found, CaseStanding standing, GError **error);
