/* What the text, the pages and the platforms' comments say alike. Nothing here is escaped yet. */
#pragma once

#include "base/template.h"
#include "model/result.h"

bool earned_everything(const Mark *mark);

/* "partly right", "to do", "does not compile"... */
const char *mark_label(const Mark *mark);

/* How many of a mark's mends are slips of logic. */
guint count_slips(const Mark *mark);

/* A mend's line as it was tested, or words that say that it was removed. */
const char *mended_line(const Mend *mend);

/* Where a mend is and what it costs, to go above its two lines. */
Message *mend_message(const Mark *mark, const Mend *mend);

/* Whether what the grader charged still bears on a mark. It does not once the teacher has set the
 * mark, raised it to the full or cancelled the question. */
bool costs_stand(const Mark *mark);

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

/* Whether an outcome's dialogue has lines that the test typed or clicked. */
bool has_input(const char *dialogue);

/* "Compile error", "Memory leak"...; and the style sheet's name for its kind. */
const char *finding_label(const Finding *finding);
const char *finding_style(const Finding *finding);

/* "file:line", "file" or "". The caller frees it. */
char *finding_place(const Finding *finding);

/* The line that a finding is about, without its indentation, or NULL. The caller frees it. */
char *finding_source_line(const ExamResult *result, const Finding *finding);

/* A new list of the `findings` that are not in `seen`, to which they are added: a fault that many
 * tests meet is told once. */
GPtrArray *unseen_findings(const GPtrArray *findings, GPtrArray *seen);

/* Whether tests ran without Valgrind. Where none ran, there was no memory to check. */
bool memory_went_unchecked(const ExamResult *result);

/* New lists of Messages: on how a question was marked (notes, costs, stand-ins, rulings), and on
 * the total (bonus, penalty, rulings, unchecked memory). */
GPtrArray *mark_messages(const Mark *mark);
GPtrArray *total_messages(const ExamResult *result);

/* "" for one, "s" otherwise. */
const char *plural(double count);

/* "" for NULL. */
const char *or_empty(const char *text);

/* Printable, on one line, and cut to `width` characters. The caller frees it. */
char *one_line(const char *text, glong width);
