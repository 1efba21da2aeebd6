/* The blocks of a function, as far as its indentation depends on them. */
#pragma once

#include "csource/source.h"

typedef struct {
    const Token *opener; /* It is on the line that opens the block. */
    GPtrArray *aligned;  /* Token: the statements that start a line and must share a column. */
    GPtrArray *loose;    /* Token: those that an #if or a macro may have pushed further in. */
} Block;

/* The Blocks of a function. The body of an if or a loop is one, with or without braces. Where the
 * function's braces do not balance, its statements are only held against its header. */
GPtrArray *find_blocks(const Source *source, const Item *function);
