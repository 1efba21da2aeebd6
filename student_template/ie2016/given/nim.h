/* Exercise 3, the game of Nim. This file is given: the grader uses its own copy. */
#pragma once

#include <stdbool.h>

/* A binary number is an array of NB_BITS cells, each 0 or 1. Cell 0 weighs 2^3. */
#define NB_BITS 4

/* ---- Given, in nim.c ---- */

/* Reads a whole number from the keyboard, and asks again after anything else.
 * Ends the program when the input ends. */
int readInteger(void);

/* Returns a random number in [0, 1). Each run draws other numbers, unless the
 * environment variable EXAM_SEED is set. */
double randomReal(void);

/* Returns n, from 0 to 15, as a binary number. The caller frees it. */
int *decInBinary(int n);

/* ---- Yours to write, in nim_version_1.c ---- */

int inputBetweenBounds(int bMin, int bMax);
void displayArray(const int *t, int n);
int *generateArrayInit(int k, int nbMax);
bool over(const int *tab, int n);

/* ---- Yours to write, in nim_version_2.c ---- */

int binToDecimal(const int *tab);
int *sumNim(const int *bi, const int *bj);
bool favorableState(const int *state, int n);
