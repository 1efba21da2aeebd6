/* The rule for indentation: the statements of a block start at one column, deeper than the line
 * that opens the block. Braces, labels, directives and continuation lines may stand anywhere.
 * A body of more than two statements takes more than one line. */
#pragma once

#include "csource/source.h"

typedef struct {
    int line;       /* Of the first statement out of place, or 0 if there is none. */
    int other_line; /* The line that it should line up with, or be deeper than. */
    bool too_shallow;
    bool is_crammed; /* The whole body is on that line. */
} Misindentation;

/* A function passes if it looks right at some width of tab. */
Misindentation check_indentation(const Source *source, const Item *function);
