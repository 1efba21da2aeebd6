/* What a plain test's text shows, once it is followed through its helpers and its macros. */
#pragma once

#include "csource/source.h"
#include "model/exam.h"
#include "model/plain_test.h"

/* Fills in its `calls` and `data`, and sees whether it names an .exit_code. `texts` lists Copies:
 * the files of the tests, and the headers that they may include. */
void study_test(PlainTest *test, const Exam *exam, const GPtrArray *texts);

/* If one of Criterion's macros is used at `index`, the index of the suite's name; or else -1. */
int find_suite_name(const GPtrArray *tokens, int index);

/* Whether an item is a test, or its parameters, as one of Criterion's macros starts them. */
bool is_part_of_test(const Source *source, const Item *item, const char *suite, const char *name);
