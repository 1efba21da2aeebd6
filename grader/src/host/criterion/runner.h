/* The life of one test of a plain suite. */
#pragma once

#include "host/criterion/order.h"

#include <criterion/types.h>

#define CONTENTS "examiner_contents"

typedef void (*ReportHookFunction)(const void *);

/* Where Test, TestSuite and ReportHook left their pointers. run/plain/packaging.c writes it, as
 * CONTENTS. */
typedef struct {
    const struct criterion_test **tests, **tests_end;
    const struct criterion_suite **suites, **suites_end;
    struct {
        const ReportHookFunction *first, *end;
    } hooks[4]; /* PRE_ALL, PRE_SUITE, PRE_INIT and PRE_TEST. The others can change no verdict. */
} Contents;

/* Carries out the judge's Order. Returns only if the test does. */
void run_plain_test(const Contents *contents);

/* Prints a line for each test of a library of suites: its suite, name, file, line, signal, exit
 * code, whether it is disabled, its timeout and its description, with tabs between. */
bool list_plain_tests(const char *path);
