/* A test that met a fault is run again, on a copy of the student's code in which a runtime check
 * watches each access, division and call: see diagnosis/runtime_checks.h. At the first fault, the
 * runtime check ends the test with a complaint that is its fault report:
 *
 *   <mark> site trouble index room size <tab> the values of the variables on that line
 *
 * No mark rests on a fault report. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define FAULT_REPORT_MARK "<fault>"

/* `room` counts bytes, and `size` those of one cell. */
typedef enum {
    TROUBLE_UNSET,  /* What is read has no value. */
    TROUBLE_INDEX,  /* The index is outside an array, whose size is `room`. */
    TROUBLE_ROOM,   /* A pointer has too little `room` after it. */
    TROUBLE_NULL,   /* A pointer is NULL. */
    TROUBLE_ASTRAY, /* What it points to cannot be used. */
    TROUBLE_ZERO,   /* A divisor is 0. */
    TROUBLE_MISUSE, /* Memory was misused during a call. */
    TROUBLE_CRASH,  /* The program crashed during a call. */
    TROUBLE_COUNT,
} Trouble;

/* What the watched code calls. A `sort` is a letter: b, c, i, u or f for a bool, a char, a signed
 * or unsigned integer or a real number; s for a pointer to char, p for any other, S for an array of
 * char; or else 0. */

/* These two return whether there is a fault. `extent` is the size of the array, if one is known. */
bool __check_access(const char *base, const char *place, size_t size, long index, size_t extent,
                    int sort_read);
bool __check_divisor(bool is_zero);

/* A site is entered to testify, or to make a call; then it shows its variables. */
void __check_enter(int site);
void __check_see(const char *name, const void *place, size_t size, int sort);
void __check_leave(const int *unused);
_Noreturn void __check_report(void);

/* Testifies, if a watched call is under way. */
void report_misuse(void);
