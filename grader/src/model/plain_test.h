/* A test of a plain Criterion suite, and what the reference does in it. See
 * run/plain/plain.h. */
#pragma once

#include "model/codec.h"

/* The name of the test that `failing_malloc` adds to a question. */
#define FAILING_MALLOC "failing_malloc"

/* What is still allocated when a test ends. */
typedef struct {
    int blocks;
    int files;   /* Streams and descriptors that are still open. */
    int lost;    /* Those of either that nothing points to. */
    int handles; /* Those, and the ones that the suite's variables point to: the calls to a freeing
                  * function that are missing, however many blocks each would free. */
} Leftover;

/* How the reference stands an allocation that fails. */
typedef enum {
    STURDY,
    BREAKS_LATER, /* The suite goes on with a NULL, and hands it to a function that crashes. */
    BREAKS_AT_ONCE,
} Sturdiness;

/* No student pays for what the reference does too. A parameterised test has the most of each. */
typedef struct {
    bool is_skipped;
    bool has_errors;  /* Valgrind finds memory errors. */
    bool is_heavy;    /* It runs out of time under Valgrind. */
    bool is_measured; /* Otherwise there is no telling what a leak is. */
    Leftover left;
    Leftover left_failing; /* When an allocation fails. */
    Sturdiness sturdiness;
} Baseline;

typedef struct {
    char *suite;
    char *name;
    char *title; /* Its .description, or NULL. */
    char *file;  /* A name in tests/<exam>/. */
    int line;
    int signal;
    int exit_code;
    bool expects_exit; /* It names an .exit_code, even if that is 0. */
    bool is_disabled;
    double timeout;
    GPtrArray *calls; /* Names: those of the questions' answers that its text leads to. */
    GPtrArray *data;  /* Paths by which it opens files or folders of tests/<exam>/: the last part of
                       * each is the name there. */
    GPtrArray *programs; /* Paths by which it runs the exam's programs. */
    Baseline baseline;
    /* In a plan: */
    char *label; /* The name that the rubric knows it by. */
} PlainTest;

GPtrArray *plain_tests_new(void);
PlainTest *plain_tests_add(GPtrArray *tests);
PlainTest *plain_tests_add_copy(GPtrArray *tests, const PlainTest *test);

/* NULL if there is none. */
PlainTest *find_plain_test(const GPtrArray *tests, const char *suite, const char *name);

void code_plain_tests(Codec *codec, GPtrArray *tests);

/* As one line of JSON, for the caller to free, and back; NULL if the text is not whole. */
char *plain_tests_to_json(const GPtrArray *tests);
GPtrArray *plain_tests_from_json(const char *json);
