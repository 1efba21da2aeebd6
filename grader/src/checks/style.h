/* The check of style reads a submission as a teacher would, and runs nothing: does it build as
 * handed in, does the compiler warn, is it indented, is it commented? Its four checks are behind a
 * `quality` question and the style penalty. They judge only what the student wrote, by the rules
 * that docs/reference.md states. */
#pragma once

#include "csource/source.h"
#include "model/record.h"
#include "model/submission.h"

/* Fills in the `style` of a record in which the whole exam was built. */
void check_style(const Submission *submission, Record *record);

/* ---- Indentation ----
 *
 * The rule for indentation: the statements of a block start at one column, deeper than the line
 * that opens the block. Braces, labels, directives and continuation lines may stand anywhere.
 * A body of more than two statements takes more than one line. */

typedef struct {
    int line;       /* Of the first statement out of place, or 0 if there is none. */
    int other_line; /* The line that it should line up with, or be deeper than. */
    bool too_shallow;
    bool is_crammed; /* The whole body is on that line. */
} Misindentation;

/* A function passes if it looks right at some width of tab. */
Misindentation check_indentation(const Source *source, const Item *function);

/* ---- Comments ----
 *
 * Tells a student's own comments from the template's, and from commented-out code. */

/* The sentences and long phrases of the comments in these Sources, as a set. */
GHashTable *collect_phrases(const GPtrArray *templates);

/* Whether a comment above, inside or beside an item has two words that are not from `phrases`. */
bool has_own_comment(const Source *source, const Item *item, GHashTable *phrases);
