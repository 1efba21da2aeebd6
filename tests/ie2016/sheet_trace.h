/* Runs the program of exercise 1, and marks a table against it cell by cell. */
#pragma once

#include "answer_sheet.h"

typedef struct {
    int values[SHEET_VARIABLES]; /* u, v, x, y */
} TraceState;

/* The variables once the first `length` characters of `word` are read. */
TraceState trace_state(const char *word, size_t length);

typedef struct {
    double share;  /* Of the whole table, from 0 to 1. */
    bool is_blank; /* No row has a value. */
    char *faults;  /* A line for each row that falls short; empty if none does. */
    char *doubt;   /* Why a person should read the table, or NULL. */
} TraceMark;

/* `word` has a character for each row after init. Unless `may_reveal`, `faults` gives nothing away.
 * A value counts if it is right, or follows from the student's own earlier ones. */
TraceMark mark_trace(const AnswerSheet *sheet, const char *word, bool may_reveal);
void trace_mark_clear(TraceMark *mark);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TraceMark, trace_mark_clear)
