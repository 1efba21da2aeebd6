/* A program may give each verdict in words of its own: "divisible" for yes. What they mean is not
 * known, but they must part the cases just as the expected ones do. */
#pragma once

#include "judge/lexicon.h"

/* The words of one case, but for prompts and for those that were typed. */
typedef struct {
    char *expected;
    char *printed; /* NULL if they cannot be the expected verdict, whatever the others mean. */
    Transcript *transcript;
    bool is_given;
} Verdict;

void verdict_free(Verdict *verdict);

/* Whether a given case has its words with another verdict, or other words with the same. */
bool clashes(const Verdict *verdict, const GPtrArray *verdicts);

/* Whether it says no, where that is expected of other cases and not of this one. */
bool denies_wrongly(const Lexicon *lexicon, const Example *example, const GArray *printed);

/* Where no case expects a number, but a verdict, or one on each line. Does nothing unless that
 * makes the rest of the first `given` Transcripts right. Returns whether it did: a reader must then
 * see that the words mean the same.
 */
bool forgive_other_words(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
