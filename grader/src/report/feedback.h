/* The view of a result, as text. It is safe to print on a terminal, ends with a line break unless
 * it is empty, and belongs to the caller. */
#pragma once

#include "model/result.h"

typedef struct {
    bool colour;
    bool raw;                /* Show every failure, and each finding as its tool reported it. */
    bool first_failure_only; /* Show one failed test of a question, cut to a screen. */
    bool hides_slips;        /* Say that a slip was found, but leave it to the student to find. */
    bool omits_points; /* From a question's heading, since a search for slips may yet raise them. */
} FeedbackStyle;

/* One line for each question, then the total; for status `error`, the cause. */
char *feedback_table(const ExamResult *result, FeedbackStyle style);

/* One of the result's marks: its heading, notes, findings and failed tests. */
char *feedback_question(const ExamResult *result, const Mark *mark, FeedbackStyle style);

/* A list of Findings, each with its line quoted from the result's sources. */
char *feedback_findings(const ExamResult *result, const GPtrArray *findings, FeedbackStyle style);

/* The whole feedback file. */
char *feedback_text(const ExamResult *result);
