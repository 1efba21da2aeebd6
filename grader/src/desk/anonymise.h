/* Takes names out of what the desk shows. Students sign their files, and their folders turn up in
 * messages, so it is not enough to leave a name out of the heading.
 *
 * There is one rule, for every text that a person wrote: a word is masked if it names anyone of the
 * class. Only a variable is spared, and the grader's own words. */
#pragma once

#include "model/result.h"

#define MASKED "▒▒▒"

typedef struct Anonymiser Anonymiser;

Anonymiser *anonymiser_new(void);
void anonymiser_free(Anonymiser *anonymiser);

/* Tells the anonymiser of one student of the class. */
void anonymiser_learn(Anonymiser *anonymiser, const ExamResult *result);

/* What a person wrote, without any name of the class or an e-mail address. No line moves. The
 * caller frees the result. */
char *anonymise_prose(const Anonymiser *anonymiser, const char *text);

/* Does so to the sources of a result and to all that is said of them. Its `student` stays. */
void anonymise_result(const Anonymiser *anonymiser, ExamResult *result);
