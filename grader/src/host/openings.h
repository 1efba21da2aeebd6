/* Makes a file that is never closed show as a leak, under Valgrind.
 *
 * A FILE or a DIR is a block already, and a bare descriptor gets one to stand for it. Valgrind thus
 * reports each with the line that opened it, and tells whether anything still points to it. */
#pragma once

#include <stddef.h>
#include <stdio.h>

/* Nothing is noted before this. */
void watch_openings(void);

/* Each returns its argument, which may be that of a failure. A stream takes its descriptor over. */
int note_descriptor(int fd);
FILE *note_stream(FILE *stream);

/* It was closed, or is not the code's to close. */
void forget_opening(int fd);

/* The test still has it, so it is not lost. */
void hold_descriptor(int fd);

/* Calls `act` for each int in this memory that is a bare descriptor which is still open. */
void for_descriptors_in(const void *start, size_t size, void (*act)(int fd));

/* For the end of the process. These drop libc's and the host's own pointers to what is open, and
 * free what is no leak. No stream may be used afterwards. */
void release_streams(void);
void release_descriptors(void);
