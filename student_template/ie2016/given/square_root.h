/* Exercise 2. This file is given: the grader uses its own copy. */
#pragma once

/* Yours to write, in square_root.c. */
double squareRoot(int a, double epsilon);
