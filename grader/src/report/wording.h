/* What the text, the pages and the platforms' comments say alike. Nothing here is escaped yet. */
#pragma once

#include "base/template.h"
#include "model/finding.h"
#include "model/record.h"
#include "model/result.h"

bool earned_everything(const Mark *mark);

/* "partly right", "to do", "does not compile"... */
const char *mark_label(const Mark *mark);

/* How many of a mark's mends are slips of logic, but for those that are only offered; and whether
 * its points are those of the code without one. */
guint count_slips(const Mark *mark);
bool is_marked_with_slip(const Mark *mark);

bool has_mended_typo(const Mark *mark);

/* Whether one of its tests failed. */
bool has_failure(const Mark *mark);

/* A mend's line as it was tested, or words that say that it was removed. */
const char *mended_line(const Mend *mend);

/* How a mark is coloured, and the style sheet's names for that. */
typedef enum { TONE_FULL, TONE_PART, TONE_NONE, TONE_TODO, TONE_COUNT } Tone;
extern const char *const TONE_NAMES[TONE_COUNT];
Tone mark_tone(const Mark *mark);

/* Sets a mark's `id`, `title`, `bonus`, `points`, `out_of`, `label` and `tone`. */
Content *content_set_mark(Content *content, const Mark *mark);

/* Makes a list with the `text` of each Message. */
void content_add_messages(Content *content, const char *list, const GPtrArray *messages);

/* Whether a mark's outcomes are worth showing: those of an untouched stub are not. */
bool shows_outcomes(const Mark *mark);

/* The test's title, or else its name. */
const char *outcome_title(const Outcome *outcome);

/* "Compile error", "Memory leak"...; and the style sheet's name for its kind. */
const char *finding_label(const Finding *finding);
const char *finding_style(const Finding *finding);

/* Whether tests ran without Valgrind. Where none ran, there was no memory to check. */
bool memory_went_unchecked(const ExamResult *result);

/* A new list of Messages on the total that are no line of its receipt. */
GPtrArray *total_messages(const ExamResult *result);

/* Makes the list `receipt`, with the `text` and the `figure` of each line. One line alone would say
 * no more than the mark, so the list is then empty. */
void content_add_receipt(Content *content, const GPtrArray *receipt);

/* "" for one, "s" otherwise. */
const char *plural(double count);

/* "" for NULL. */
const char *or_empty(const char *text);

/* Printable, on one line, and cut to `width` characters. The caller frees it. */
char *one_line(const char *text, glong width);

/* Whether a mend only drops a statement that does not compile. */
bool is_left_out(const ExamResult *result, const Mend *mend);

/* The compile error on a typo's line, or NULL. */
Finding *error_behind(const ExamResult *result, const Mend *mend);
