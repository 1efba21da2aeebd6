/* Mutants: the reference with one small fault put in by machine. */
#pragma once

#include "csource/source.h"
#include "model/submission.h"

typedef struct {
    /* Names it without a line number: `sum.c, sum: i {< => <=} n`. The second of a kind in one
     * function ends in ` #2`. */
    char *key;
    const SourceFile *file;
    int line;
    int offset, end; /* The bytes of the file that it replaces. */
    char *replacement;
} Mutant;

/* An empty list that frees the Mutants put in it. */
GPtrArray *mutants_new(void);

/* Appends a Mutant. `scope` names the function or declaration, and may be NULL. Its key quotes the
 * file from `from` to `to`, on either side of the change. */
void add_mutant(GPtrArray *mutants, Mutant change, const char *scope, int from, int to);

/* Changes operators and constants, drops statements and swaps arguments. Some will not compile. */
void mutate_code(GPtrArray *mutants, const SourceFile *file);

/* Changes each number of a written answer that the template does not supply. */
void mutate_answers(GPtrArray *mutants, const SourceFile *file, const char *template);

/* The whole file with the fault in it, for the caller to free. */
char *mutant_text(const Mutant *mutant);
