/* Reads what GCC and the assembler print. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *file;
    int line, column;
} Place;

typedef struct {
    bool is_error;
    char *message;
    char *subject; /* The first thing that the message quotes, or "". */
    /* Place, never empty. The most telling come first: where a macro was used, the message's own
     * place, those of its notes, then the #include lines that led there. */
    GPtrArray *places;
} Diagnostic;

/* The Diagnostics of a log: its errors and warnings, in order. */
GPtrArray *read_diagnostics(const char *log);

const Place *diagnostic_place(const Diagnostic *diagnostic);
bool diagnostic_says(const Diagnostic *diagnostic, const char *words);

/* NULL if there is no error. */
const Diagnostic *first_error(const GPtrArray *diagnostics);
