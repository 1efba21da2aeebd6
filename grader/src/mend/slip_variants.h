/* Writes many variants of a file's functions into one text, so that one run of the compiler serves
 * them all. Only the condition, value or statement that a variant changes is written again:
 *
 *     while (__variant == 1 ? (i <= n) : __variant == 2 ? (i > n) : (i < n))
 *
 * The host says which variant a process is to be, and counts its steps: each turn of a loop and
 * each call is one. Variant 0 is the code as it was written. */
#pragma once

#include "compile/draft.h"
#include "mend/slips.h"

/* The compiler places each variant's own code in a file of this name, followed by its number. */
#define VARIANT_FILE "variant "

/* `variants` holds a list of Edits in the Suspects for each number from 1, or NULL to leave that
 * number out. The text keeps the copy's insertions, and is the caller's to free. */
char *write_variants(const Copy *copy, const GPtrArray *suspects, const GPtrArray *variants);
