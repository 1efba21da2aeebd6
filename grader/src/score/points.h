/* What one question earns. These fill in a Mark's points and what explains them. */
#pragma once

#include "model/edit.h"
#include "model/finding.h"
#include "model/record.h"
#include "model/result.h"

/* A fault costs the first question that meets it, and no other. A Charge remembers one: a leak or a
 * memory error by its line, a mend, or the wording of the payer's program. */
typedef struct {
    const Question *payer;
    const Finding *finding;
    const Edit *mend;
    bool is_wording;
} Charge;

/* Copies into a mark what the rubric says of its question. */
void head_mark(Mark *mark, const Question *question);

/* Scores one run of a question's tests. `charged` holds the Charges of earlier questions. Returns
 * those that this run would add for leaks and memory errors, for the caller to free. */
GPtrArray *score_run(Mark *mark, const Exam *exam, const Question *question, const TestRun *run,
                     const GPtrArray *charged);

/* Whether the tests that a stub would pass too would otherwise have earned something. */
bool loses_by_idle_tests(const Question *question, const GPtrArray *outcomes);

/* Lists typos or slips among a mark's mends, and takes their price from its points. Returns how
 * many different mistakes they are. */
guint charge_mends(Mark *mark, const Question *question, const GPtrArray *edits,
                   const GPtrArray *charged);

/* Lists the style checks as a mark's outcomes and groups. */
void list_style_checks(Mark *mark, const Question *question, const GPtrArray *style);

/* Gives them their points. `progress` is the share of the other questions' points that was earned:
 * quality counts in full from one half, and in proportion below. */
void scale_quality(Mark *mark, double progress);

/* ---- Violations ----
 *
 * What breaking the rules of an exercise costs. */

/* Shows a question's violations (Finding) on its mark, and takes the cost of each rule from it
 * once. `charged` holds the Charges of earlier questions, and receives this one's. */
void charge_violations(Mark *mark, const Question *question, const GPtrArray *violations,
                       GPtrArray *charged);
