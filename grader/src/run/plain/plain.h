/* Plain Criterion suites, from their files to a library for the host. */
#pragma once

#include "compile/draft.h"
#include "csource/source.h"
#include "model/exam.h"
#include "model/plain_test.h"
#include "model/record.h"
#include "run/compiled_exam.h"
#include "sandbox/sandbox.h"

/* ---- test_files.c ----
 *
 * The C files of tests/<exam>/, sorted between the two kinds of suite. */

typedef struct {
    GPtrArray *all;    /* Copy: every .c and .h file. */
    GPtrArray *judged; /* Copy: the .c files to compile into the judge. */
    GPtrArray *plain;  /* Copy: those of the plain suites. A helper may be in both lists. */
} TestFiles;

/* A file that includes Criterion and not judge.h is plain, unless a judged one calls into it. */
TestFiles *test_files_read(const Exam *exam);
void test_files_free(TestFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFiles, test_files_free)

/* The last part of the name that an #include gives, for the caller to free; NULL for other tokens.
 */
char *included_file(const Token *token);

/* Whether any of them includes a file of this name. */
bool tests_include(const TestFiles *files, const char *name);

/* The item of the first token that is on a line or after it, or NULL. */
const Item *item_on_line(const Source *source, int line);

/* ---- study.c ----
 *
 * What a plain test's text shows, once it is followed through its helpers and its macros. */

/* Fills in its `calls`, `data` and `programs`, and sees whether it names an .exit_code. `texts`
 * lists Copies: the files of the tests, and the headers that they may include. */
void study_test(PlainTest *test, const Exam *exam, const GPtrArray *texts);

/* Adds the text of each string among some tokens, and each word of it, as a shell would cut it. */
void add_quoted_words(GPtrArray *words, const GPtrArray *tokens, int first, int last);

/* Whether such a word is a path by which a test may run a program. */
bool is_path_of_program(const char *word, const char *program);

/* If one of Criterion's macros is used at `index`, the index of the suite's name; or else -1. */
int find_suite_name(const GPtrArray *tokens, int index);

/* Whether an item is a test, or its parameters, as one of Criterion's macros starts them. */
bool is_part_of_test(const Source *source, const Item *item, const char *suite, const char *name);

/* ---- rewriting.c ----
 *
 * The changes that a plain suite's text undergoes before it is compiled. No line moves, and each
 * result is the caller's to free. */

/* An #include of one of these Copies loses its folders: all files lie side by side. */
char *with_flat_includes(const char *text, const GPtrArray *copies);

/* cr_assert(a == b) becomes cr_assert_eq(a, b), which shows both values when it fails. */
char *with_values_shown(const char *text);

/* The function around a line gets a body that reports `error`; any other item there is removed. */
Edit *set_aside_at(const Copy *copy, int line, const char *error);

/* Leaves of a function or a variable only its declaration, which is not static. */
Edit *declaration_edit(const Copy *copy, const Item *item);

/* A .c file's types and macros, with declarations in the place of its functions and variables. */
char *without_definitions(const Copy *copy);

/* ---- headers.c ----
 *
 * A plain suite includes the student's headers, which need not be the model's. The model is the
 * reference, or in a handout the template. Both lists below hold Copies of .c and .h files. */

/* Whether suites that were compiled with the model's headers mean the same with the student's:
 * whatever both declare, they declare alike. */
bool headers_agree(const GPtrArray *model, const Draft *draft);

/* The student's version of one of the model's headers, followed by what it leaves out. So a missing
 * prototype costs nothing. The caller frees it. */
char *completed_header(const Copy *header, const GPtrArray *model, const Draft *draft);

/* What a suite gets for one of the model's .c files that it includes: the same, without
 * definitions. `draft` is NULL for the model itself. The code stays in the student's library, where
 * it is checked and mended. */
char *interface_of(const Copy *file, const Draft *draft);

/* ---- packaging.c ----
 *
 * Compiles an exam's plain suites into one library, which the host loads after the student's. */

/* The library's name in a compiled exam, and in any folder where it is built. */
#define SUITES_LIBRARY "suites.so"

/* Copies of the reference's C files; or of the template's, if there is no reference. */
GPtrArray *model_files(const Exam *exam);

/* Builds it in `folder` with the model's headers. Fails, naming the place, if it does not compile.
 */
bool stage_for_model(const Exam *exam, const TestFiles *files, const char *folder, GError **error);

/* Builds it in the box `folder` with a student's headers, and sets aside the functions that do not
 * compile with those. If that is not enough there is no library, and `complaint` gets the reason,
 * for the caller to free. False means that the grader itself failed. */
bool stage_for_student(const Draft *draft, const Sandbox *sandbox, const char *folder,
                       char **complaint, GError **error);

/* ---- test_list.c ----
 *
 * This folder takes a teacher's plain Criterion suites: those that know nothing of judge.h, include
 * the student's header, and call its functions themselves. They run in the host, beside the
 * student's code (host/criterion/), and the judge gives the verdict (judge/plain.h).
 *
 * test_files.c finds them. packaging.c compiles them once for the compiled exam, and again for a
 * student whose headers differ (headers.c). This file keeps the list of the PlainTests that the
 * library turned out to have. The reference is then run once, to give each its Baseline. install.c
 * gets the library ready for a submission. */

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

/* ---- install.c ----
 *
 * Gets an exam's plain suites ready for one submission. */

/* Puts their library in the box: the compiled exam's, or one compiled with the student's headers.
 * Adds to the record what each question's tests call. False means that the grader itself failed. */
bool install_plain_suites(const CompiledExam *compiled, const Draft *draft, const Sandbox *sandbox,
                          const char *box, Record *record, GError **error);
