/* Which questions each part of the reference bears on. */
#pragma once

#include "csource/source.h"
#include "model/submission.h"

typedef struct Reach Reach;

Reach *reach_new(const Submission *reference);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

/* The Questions that should pay for a fault at this byte of a file: those that define what is
 * there, or else those that use it as their helper. The caller frees the list. */
GPtrArray *find_owners(const Reach *reach, const char *file, int offset);

/* The owners, and the Questions whose code leads there other than through a stand-in. Any other
 * question runs the same code as it does for the reference. */
GPtrArray *find_exposed(const Reach *reach, const char *file, int offset);

/* Whether this item of the reference is the question's own answer. */
bool is_answer_of(const Question *question, const char *file, const Item *item);
