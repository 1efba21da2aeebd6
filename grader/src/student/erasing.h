/* Takes some questions' answers out of a file that also holds other work. */
#pragma once

#include "model/submission.h"

/* The names that a question answers for in one file, for the caller to free. Its main may be in
 * another file than its other names. */
GPtrArray *names_in_file(const Question *question, const char *file);

/* `text` with the definitions of `names` as `blank` has them, and all else as it is; for the caller
 * to free. Fails if one of them cannot be parted from a definition of one of `others`. */
char *erase_answers(const char *text, const char *blank, const GPtrArray *names,
                    const GPtrArray *others, GError **error);

/* The same for an answer sheet, whose parts each start at a line such as "# Question 2". The lists
 * hold its Questions. Fails unless each has one such line, in `text` and in `blank`. */
char *erase_written(const char *text, const char *blank, const GPtrArray *chosen,
                    const GPtrArray *others, GError **error);

/* Whether a file defines something besides `names` that is another question's, or that another of
 * the submission's files mentions. */
bool serves_others(const Submission *submission, const char *file, const GPtrArray *names);
