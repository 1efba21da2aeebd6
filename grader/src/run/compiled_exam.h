/* What is compiled once for an exam, and kept until its fingerprint changes:
 *
 *   judge                  the suites
 *   tests.txt              their tests: suite, name and place
 *   suites.so, plain*.json the plain suites, and their tests: see plain/test_roll.h
 *   given.so               the given code, or its replacement from tests/<exam>/given/
 *   fixtures/<name>.so
 *   stand-ins/<suite>.so */
#pragma once

#include "model/exam.h"

typedef struct {
    const Exam *exam;
    char *fingerprint;
    char *folder;
    GPtrArray *plain_tests; /* PlainTest: those of all its plain suites. */
    GPtrArray *allowances;  /* Allowance */
} CompiledExam;

/* Builds the compiled exam if need be, in `fallback` if no cache can be written. Fails, naming the
 * place, if the suites do not compile. */
CompiledExam *compiled_exam_prepare(const Exam *exam, const char *fallback, GError **error);

/* Reads the two lists, as the check of the exam has left them, or else as they were built. Fails,
 * naming the place, if the suites disagree with the rubric. */
bool compiled_exam_read(CompiledExam *compiled, GError **error);

void compiled_exam_free(CompiledExam *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompiledExam, compiled_exam_free)

/* A script that compiles an exam's own code, but for its files. */
GString *start_exam_code(const Exam *exam, const char *output);
