/* A result (docs/results.md) as text for the student. It is safe to print on a terminal, ends with
 * a line break unless it is empty, and belongs to the caller. */
#pragma once

#include "base/json.h"

typedef struct {
    bool colour;
    bool raw;                /* Also show each finding as its tool reported it. */
    bool first_failure_only; /* Show one failed case of a question, and count the others. */
} FeedbackStyle;

/* One line for each question, then the total; for status `error`, the cause. */
char *feedback_table(const json_t *result, FeedbackStyle style);

/* One of the result's questions: its heading, notes, findings and failed cases. */
char *feedback_question(const json_t *result, const json_t *question, FeedbackStyle style);

/* A list of findings, each with its line quoted from the result's sources. */
char *feedback_findings(const json_t *result, const json_t *findings, FeedbackStyle style);

/* The whole feedback file. */
char *feedback_text(const json_t *result);
