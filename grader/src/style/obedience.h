/* Holds each answer against the rules of its exercise, which docs/rules.md describes.
 *
 * An answer is the functions that its question defines, with the student's helpers that they lead
 * to. It stops at the answers of other questions, which have rules of their own. */
#pragma once

#include "model/draft.h"
#include "model/record.h"

/* Whether a question of the record is ready, and has a rule. */
bool has_rules_to_check(const Exam *exam, const Record *record);

/* Fills in each question's `breaches`. `expanded` is the draft's code, from expand_units. */
void check_rules(const Draft *draft, const GPtrArray *expanded, Record *record);
