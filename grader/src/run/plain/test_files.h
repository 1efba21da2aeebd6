/* The C files of tests/<exam>/, sorted between the two kinds of suite. */
#pragma once

#include "compile/draft.h"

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

/* The item of the first token that is on a line or after it, or NULL. */
const Item *item_on_line(const Source *source, int line);
