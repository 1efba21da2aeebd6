/* Runs one test of a plain suite in one process of the host, and gathers what happened. */
#pragma once

#include "host/criterion/order.h"
#include "judge/memcheck.h"
#include "judge/verdict.h"

typedef enum { STAGE_SETUP, STAGE_BODY, STAGE_TEARDOWN } Stage;

#define THE_TEST fixed_words(MSG_THE_TEST)

/* A test is a short-lived process, so nothing in here needs to be freed. */
typedef struct {
    Stage stage;         /* The last that it began. */
    unsigned parameters; /* How many the test has. */
    bool was_refused;    /* The doomed allocation came. */
    News last;           /* Its kind is below NEWS_END if the process ended without a word. */
    const char *text;    /* Of that news. */
    const char *stopped; /* Why, if it had to be stopped. */
    bool timed_out;
    int status; /* As wait() gives it. */
    bool was_watched;
    GPtrArray *reports; /* MemcheckReport */
    GPtrArray *bounds;  /* Finding: indexes that left their array. */
} PlainRun;

/* Works for the current take, and brings its counts up to date. */
PlainRun run_plain_process(const PlainTest *test, Order order);
