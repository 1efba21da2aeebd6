/* What is compiled once for an exam, and kept until its fingerprint changes:
 *
 *   judge                  the suites
 *   tests.txt              their tests: suite, name and place
 *   suites.so, plain*.json the plain suites, and their tests: see plain/plain.h
 *   given.so               the given code, or its replacement from tests/<exam>/given/
 *   .main-<program>.so     a given main, where tests may run the program
 *   .retrying.so           for the commands that tests start: see host/protocol.h
 *   kept/                  what `make check` found last: see kept_runs.h
 *   fixtures/<name>.so
 *   stand-ins/<suite>.so
 *   further/<suite>/       more cases for a program, which the check of the exam makes */
#pragma once

#include "compile/draft.h"
#include "model/exam.h"
#include "model/submission.h"
#include "sandbox/sandbox.h"

#define KEPT_FOLDER "kept"
#define KEPT_RUNS_FILE "runs"

typedef struct {
    const Exam *exam;
    char *fingerprint;
    char *folder;
    GPtrArray *plain_tests;            /* PlainTest: those of all its plain suites. */
    GPtrArray *allowances;             /* Allowance */
    GPtrArray *supplied;               /* Names: see Compiler. */
    GHashTable *question_fingerprints; /* By id; NULL until they are taken. */
} CompiledExam;

/* Builds the compiled exam if need be, in `fallback` if no cache can be written. Fails, naming the
 * place, if the suites do not compile. */
CompiledExam *compiled_exam_prepare(const Exam *exam, const char *fallback, GError **error);

/* Reads the two lists, as the check of the exam has left them, or else as they were built. Fails,
 * naming the place, if the suites disagree with the rubric. */
bool compiled_exam_read(CompiledExam *compiled, GError **error);

void compiled_exam_free(CompiledExam *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompiledExam, compiled_exam_free)

/* Where a question's further cases are, if it has any. The caller frees the path. */
char *further_folder(const CompiledExam *compiled, const Question *question);

/* A script that compiles an exam's own code, but for its files. */
GString *start_exam_code(const Exam *exam, const char *output);

/* ---- Fingerprints ----
 *
 * Digests of everything that can change what a submission does under test. The caller frees them.
 */

/* Covers the grader, the toolchain and the exam, but not its points, penalties, titles or hints. */
char *exam_fingerprint(const Exam *exam);

/* The same for each question, less the tests that are only other questions'. Until they are taken,
 * for an exam that has been checked, each has the exam's. That is borrowed. */
void take_question_fingerprints(CompiledExam *compiled);
const char *question_fingerprint(const CompiledExam *compiled, const char *id);

/* Covers `context` and the submission's files, but not whose they are. */
char *submission_fingerprint(const Submission *submission, const char *context);

/* ---- Suites ----
 *
 * An exam's Criterion suites, as the program `judge` in a compiled exam's folder. */

#define TEST_LIST "tests.txt"

/* In the home of a handout, which has no library to build a judge with: its judge, the digest of
 * what that was built from, and the script that starts a prebuilt program. */
#define PREBUILT_JUDGE "build/judge"
#define PREBUILT_DIGEST "build/judge.digest"
#define STARTER "start.sh"
#define BROUGHT_HEADERS "include" /* Criterion's and Valgrind's. */

/* The judge of a compiled exam's folder, and the digest. The caller frees them. */
char *judge_path(const char *folder);
char *judge_digest(const Exam *exam);

/* Runs it in the folder `desk`, and returns what it printed. That and `option` may be NULL. */
char *run_judge(const char *folder, const char *option, const char *desk, GError **error);

/* Compiles the .c files of tests/<exam>/, with a test for each .in file, and writes TEST_LIST. */
bool build_judge(const Exam *exam, const char *folder, GError **error);

/* Checks that the rubric lists every test, and only tests that exist. */
bool check_suites(const Exam *exam, const char *folder, GError **error);

/* ---- Stand-ins ----
 *
 * Builds the reference's versions of what each question may use. The other answers are removed from
 * the text, so that a stand-in calls the student's, and holds no trace of the one being marked. */

/* Writes <folder>/<suite>.so for each question that has `uses`: the reference's versions of those
 * names and of no other question's, with no debug information. */
bool build_stand_ins(const Exam *exam, const char *folder, GError **error);

/* The same for one question, with these names `replaced`. The stand-ins call the student's versions
 * of the names in `own`. Returns the path, for the caller to free. */
char *build_stand_in(const Exam *exam, const Question *question, GStrv replaced, GStrv own,
                     const char *folder, GError **error);

/* A plain suite passes structures between stand-ins and the student's code. If the student's
 * headers are not the reference's, this builds the stand-ins again with those, as far as they
 * compile. */
bool refit_stand_ins(const Draft *draft, const Sandbox *sandbox, const char *box, GError **error);
