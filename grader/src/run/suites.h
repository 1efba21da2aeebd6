/* An exam's Criterion suites, as the program `judge` in a compiled exam's folder. */
#pragma once

#include "model/exam.h"

#define TEST_LIST "tests.txt"

/* Compiles the .c files of tests/<exam>/, with a test for each .in file, and writes TEST_LIST. */
bool build_judge(const Exam *exam, const char *folder, GError **error);

/* Checks that the rubric lists every test, and only tests that exist. */
bool check_suites(const Exam *exam, const char *folder, GError **error);
