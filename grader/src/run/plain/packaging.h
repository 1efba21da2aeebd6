/* Compiles an exam's plain suites into one library, which the host loads after the student's. */
#pragma once

#include "run/plain/test_files.h"
#include "sandbox/sandbox.h"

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
