/* Cuts out of an exam's tests all that is there for the hidden ones alone. The files are read as
 * pieces, each of which declares names and uses others. A piece goes if a hidden test leads to it
 * and nothing that stays does. */
#pragma once

#include "compile/draft.h"

typedef struct {
    GPtrArray *suites;       /* Copy: what is left of the sources in tests/<exam>/ itself. */
    GPtrArray *public_words; /* The parts, between slashes, of the strings in what is left; */
    GPtrArray *hidden_words; /* and of those in what was cut. */
} Pruned;

Pruned *prune_tests(const Exam *exam);
void pruned_free(Pruned *pruned);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pruned, pruned_free)

/* How surely some words mean a file or folder. */
typedef enum {
    NAMED_NOWHERE,
    NAMED_BY_FORMAT, /* "case%d.txt" */
    NAMED_OUTRIGHT,  /* With its ending or without. */
} Naming;

Naming naming_of(const GPtrArray *words, const char *name);

/* Whether the hidden tests name a file or folder more surely than the others do. */
bool is_withheld(const Pruned *pruned, const char *name);
