/* A decision on a proposed case changes the exam, so the class has to be marked again. The desk
 * runs no student's code: it starts `examiner cases`, and goes on serving meanwhile. */
#pragma once

#include "desk/class_index.h"
#include "desk/request.h"

typedef struct {
    GPid pid;      /* 0 while none is running. */
    int log;       /* Receives what it says of an error. */
    char *failure; /* Of the last one, until another starts; or NULL. */
} Remarking;

/* The form has the name of the `case`, and whether to accept or refuse it under `do`. */
bool remarking_start(Remarking *remarking, const char *results_folder, const ClassIndex *index,
                     const Request *request, GError **error);

/* Whether it has ended since the last call. */
bool remarking_has_ended(Remarking *remarking);

/* Waits for it. */
void remarking_clear(Remarking *remarking);
