/* Takes names out of what the desk shows. Students sign their files, and their folders turn up in
 * messages, so it is not enough to leave a name out of the heading. */
#pragma once

#include "model/result.h"

#define MASKED "▒▒▒"

typedef struct Anonymiser Anonymiser;

Anonymiser *anonymiser_new(void);
void anonymiser_free(Anonymiser *anonymiser);

/* Tells the anonymiser of one student of the class. */
void anonymiser_learn(Anonymiser *anonymiser, const ExamResult *result);

/* What a person wrote, without this student's names, a classmate's or an e-mail address.
 * `about` may be NULL. No line moves. The caller frees the result. */
char *anonymise_prose(const Anonymiser *anonymiser, const ExamResult *about, const char *text);

/* Does so to the sources of a result and to all that is said of them. Its `student` stays. */
void anonymise_result(const Anonymiser *anonymiser, ExamResult *result);
