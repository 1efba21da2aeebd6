/* Mutants: the reference with one small fault put in by machine. */
#pragma once

#include "csource/source.h"
#include "model/edit.h"
#include "model/submission.h"

typedef struct {
    /* Names it without a line number: `sum.c, sum: i {< => <=} n`. The second of a kind in one
     * function ends in ` #2`. */
    char *key;
    Edit *edit;
} Mutant;

/* An empty list that frees the Mutants put in it. */
GPtrArray *mutants_new(void);

/* Appends a Mutant that makes `edit` in `text`, and takes the edit over. `scope` names the function
 * or declaration, or is NULL. Its key quotes the text from `from` to `to`, around the change. */
void add_mutant(GPtrArray *mutants, Edit *edit, const char *text, const char *scope, int from,
                int to);

/* Changes operators and constants, drops statements and swaps arguments. Some will not compile. */
void mutate_code(GPtrArray *mutants, const SourceFile *file);

/* Changes each number of a written answer that the template does not supply. */
void mutate_answers(GPtrArray *mutants, const SourceFile *file, const char *template);
