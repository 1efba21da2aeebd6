/* Points from the style checks. `style` is what check_style returned, or NULL. */
#pragma once

#include "base/json.h"
#include "model/exam.h"

/* As score_run. `progress` is the share of the other questions' points that was earned: quality
 * counts in full from one half, and in proportion below. With none it is `not_started`. */
json_t *score_quality(const Question *question, const json_t *style, double progress);

/* How far the checks fall short on average, from 0 to 1. */
double style_shortfall(const json_t *style);

/* Appends the checks' findings that are not there yet. */
void add_style_findings(const json_t *style, json_t *findings);
