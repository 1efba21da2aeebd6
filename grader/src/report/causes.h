/* The one cause for which an answer lost points, by which a class's failures are counted. */
#pragma once

#include "model/result.h"

typedef struct {
    char *key;   /* Equal for answers that share it. NULL if the tests took nothing. */
    char *words; /* For the teacher. */
} Cause;

Cause cause_of(const Mark *mark);
void cause_clear(Cause *cause);
