/* Proves that an exam's suites give right answers everything, and faults their due. */
#pragma once

#include "author/verify/ruling.h"

typedef struct {
    int workers;
    int sample;    /* How many constant answers and mutants to draw; 0 tries them all. */
    int seed;      /* It also picks the mutants that are marked whole. */
    GStrv matches; /* If not NULL, only the samples whose name has one of these are run. */
    void (*on_progress)(int done, int total);
    void (*on_failure)(const char *text); /* Several lines, about one sample or entry. */
} VerifyOptions;

typedef struct {
    int counts[SAMPLE_KINDS][RULINGS];
    int marked_whole; /* Of the mutants. */
    int failures;
} Tally;

/* False means that it could not be done; an exam that does not hold has `failures`. */
bool verify_exam(const Exam *exam, Markers markers, const VerifyOptions *options, Tally *tally,
                 GError **error);
