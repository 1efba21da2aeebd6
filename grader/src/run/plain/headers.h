/* A plain suite includes the student's headers, which need not be the model's. The model is the
 * reference, or in a handout the template. Both lists below hold Copies of .c and .h files. */
#pragma once

#include "compile/draft.h"

/* Whether suites that were compiled with the model's headers mean the same with the student's:
 * whatever both declare, they declare alike. */
bool headers_agree(const GPtrArray *model, const Draft *draft);

/* The student's version of one of the model's headers, followed by what it leaves out. So a missing
 * prototype costs nothing. The caller frees it. */
char *completed_header(const Copy *header, const GPtrArray *model, const Draft *draft);
