/* Recognises the mistakes that every beginner makes, in the code as it was handed in. A rule keeps
 * quiet where right code could look the same. */
#pragma once

#include "mend/mistakes.h"

/* A new list of Findings, the most telling first, with at most one for each kind of mistake. */
GPtrArray *find_classics(const Evidence *evidence, const GPtrArray *functions);

/* Adds a Finding for each #define that ends in a ; and that these ParsedFunctions use or `defined`
 * names.
 */
void find_faulty_defines(const Evidence *evidence, const GPtrArray *functions, GStrv defined,
                         GPtrArray *findings);
