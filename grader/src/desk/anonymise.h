/* Takes names out of what the desk shows. Students sign their files, and their folders turn up in
 * messages, so it is not enough to leave a name out of the heading. */
#pragma once

#include "model/result.h"

#define MASKED "▒▒▒"

typedef struct Mask Mask;

Mask *mask_new(void);
void mask_free(Mask *mask);

/* Tells the mask of one student of the class. */
void mask_learn(Mask *mask, const Result *result);

/* What a person wrote, without this student's names, a classmate's or an e-mail address.
 * `about` may be NULL. No line moves. The caller frees the result. */
char *mask_prose(const Mask *mask, const Result *about, const char *text);

/* Does so to the sources of a result and to all that is said of them. Its `student` stays. */
void mask_result(const Mask *mask, Result *result);
