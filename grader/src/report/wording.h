/* What the text and the pages say alike. Nothing here is escaped yet. */
#pragma once

#include "base/json.h"

bool earned_everything(const json_t *question);

/* "partly right", "to do", "does not compile"... */
const char *state_label(const json_t *question);

/* "Compile error", "Memory leak"... */
const char *finding_label(const json_t *finding);

/* "file:line", "file" or "". The caller frees it. */
char *finding_place(const json_t *finding);

/* The line that a finding is about, without its indentation, or NULL. The caller frees it. */
char *finding_source_line(const json_t *result, const json_t *finding);

/* A new list of the `findings` that are not in `seen`, a set in an object, to which they are added:
 * a fault that many cases meet is told once. */
json_t *unseen_findings(const json_t *findings, json_t *seen);

/* The case's title, or else its name. */
const char *case_title(const json_t *test);

/* Whether the question's cases are worth showing: those of an untouched stub are not. */
bool shows_cases(const json_t *question);

/* A new list of sentences on how a question was marked: its notes, leak and stand-ins. */
json_t *question_remarks(const json_t *question);

/* A new list of sentences on the whole mark: bonus, penalty, unchecked memory. */
json_t *total_remarks(const json_t *result);

/* "" for one, "s" otherwise. */
const char *plural(double count);

/* Printable, on one line, and cut to `width` characters. The caller frees it. */
char *one_line(const char *text, glong width);
