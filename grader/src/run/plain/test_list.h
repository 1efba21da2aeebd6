/* This folder takes a teacher's plain Criterion suites: those that know nothing of judge.h, include
 * the student's header, and call its functions themselves. They run in the host, beside the
 * student's code (host/criterion/), and the judge gives the verdict (judge/plain_suite.h).
 *
 * test_files.c finds them. packaging.c compiles them once for the compiled exam, and again for a
 * student whose headers differ (headers.c). This file keeps the roll: the PlainTests that the
 * library turned out to have. The reference is then run once, to give each its Baseline. install.c
 * gets the library ready for a submission. */
#pragma once

#include "model/exam.h"
#include "model/plain_test.h"
#include "run/plain/test_files.h"

/* In a compiled exam: the list of plain tests; and the same once the reference has been run. A
 * handout has no reference, and brings the second in tests/<exam>/. */
#define PLAIN_TESTS_FILE "plain.json"
#define BASELINES_FILE "plain-tests.json"

/* Writes the library and the list of tests in a compiled exam's folder, which has given.so already.
 */
bool build_plain_suites(const Exam *exam, const char *folder, GError **error);

/* Builds the library there from other `files` than the exam's own, and returns its PlainTests. */
GPtrArray *list_plain_tests(const Exam *exam, const TestFiles *files, const char *folder,
                            GError **error);

/* The PlainTests of a compiled exam's folder, with baselines if it has them. NULL if it is damaged.
 */
GPtrArray *read_plain_tests(const char *folder, GError **error);

bool takes_suite(const Question *question, const char *suite);

/* Copies of those that count for a question, with their labels. */
GPtrArray *plain_tests_of(const GPtrArray *plain_tests, const Question *question);

/* Checks that each test has a question, and each setting a test. */
bool check_plain_tests(const Exam *exam, const GPtrArray *plain_tests, GError **error);
