/* This folder is Criterion, as a plain suite needs it: the host defines the functions that its
 * macros call. The real library starts the whole program anew for each test, which under Valgrind
 * takes a second. Here a test runs in the case process, beside the student's code.
 *
 * runner.c takes a test through its stages. assertions.c and values.h put a failure into words,
 * redirection.c serves the standard streams, and heap.c makes allocations fail.
 *
 * The judge sends any data files, then one Order as a PACKET_CALL. News comes back, each as a
 * PACKET_TELL. */
#pragma once

#include "host/protocol.h"

/* The compiled suites, as a name in the box. No student's file starts with a dot. */
#define PLAIN_LIBRARY ".plain.so"

/* A suite calls an answer that has a name of the C library's, such as strlen, by this alias. */
#define ALIAS_PREFIX "examiner_own_"

/* What ld's --wrap puts before a name. */
#define WRAP_PREFIX "__wrap_"

/* Suites that define malloc itself export this name: strdup then uses theirs too. */
#define ALLOCATES_ALL "examiner_allocates_all"

/* The function from which Valgrind is made to report the allocation that fails. */
#define REFUSER "refuse_allocation"

enum { TEST_NAME_SIZE = 512 };

typedef struct {
    char test[TEST_NAME_SIZE]; /* suite/name */
    uint32_t parameter;        /* Which one, of a parameterised test. */
    uint32_t doomed;           /* Which allocation fails, from 1; or 0. */
    uint32_t counts_held;      /* Whether NEWS_END is to count. */
} Order;

typedef enum {
    NEWS_BODY,     /* The set-up is over. The number is that of the test's parameters. */
    NEWS_TEARDOWN, /* The body has returned. */
    NEWS_REFUSAL,  /* The doomed allocation has failed. */
    /* Each of the others is the last. */
    NEWS_END,      /* The number is that of the blocks which the suite's variables point to. */
    NEWS_FAILURE,  /* The number is a line. The text is its file, a newline, and what was seen. */
    NEWS_SKIP,     /* The text is the reason. */
    NEWS_TOO_LONG, /* It has slept past its .timeout. */
    NEWS_UNFIT,    /* It does not compile with the student's headers. The text is the error. */
} NewsKind;

/* A text follows, padded with zeros to a whole number of ints. */
typedef struct {
    uint32_t kind;
    uint32_t number;
    uint32_t assertions; /* How many have passed so far. */
} News;
