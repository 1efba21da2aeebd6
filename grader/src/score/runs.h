/* The points that one run of one question earns. */
#pragma once

#include "base/json.h"
#include "model/exam.h"

/* `paid` maps the site of each fault that has already cost points to the question that paid.
 * Returns the question's `points`, `leak_penalty`, `groups`, `cases`, `findings` and `notes`, and
 * `pays`: what it would add to `paid`. */
json_t *score_run(const Exam *exam, const Question *question, const json_t *run,
                  const json_t *paid);

/* Adds `groups` to `scored`, and returns the share of the question that they earn. `shares` gives
 * each test's, from 0 to 1; a group earns that of its worst test. */
double score_groups(const Question *question, const json_t *shares, json_t *scored);
