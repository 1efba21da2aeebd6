/* The suites' own arithmetic on the numbers from 0 to 15, worked from their written forms. */
#pragma once

enum { BITS = 4, NUMBERS = 16 };

/* The BITS cells of a number. */
const int *bits_of(int number);

/* The number that has a 1 in each column where an odd count of the heaps have one. */
int odd_columns(const int *heaps, int count);
