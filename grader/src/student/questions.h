/* What may be typed after Q=. */
#pragma once

#include "model/exam.h"

/* `typed` lists, between commas, any of: an id; the start that several share, "part1"; the end of
 * one, "q4"; a name that questions define; their file. Returns those Questions in the order of
 * their exam, which goes to `owner`. The error suggests what was probably meant. */
GPtrArray *choose_questions(const GPtrArray *exams, const char *typed, const Exam **owner,
                            GError **error);

/* A list of strings as "a, b and c", with `last` for the "and". The caller frees it. */
char *in_words(const GPtrArray *names, const char *last);
